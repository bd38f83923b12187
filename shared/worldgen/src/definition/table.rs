//! Reads the keys of one table: each call gives a key's name, its default and what it allows.

use std::ops::RangeInclusive;

use super::document::Content;
use super::error::{alternatives, nearest};
use super::schema::{Form, Kind};
use super::value::Number;
use super::{DefinitionError, Interval, Result, Value};

/// A table being read. The keys that were asked for are the valid ones.
pub(super) struct Table<'a> {
    value: Value<'a>,
    known_keys: Vec<&'static str>,
}

impl<'a> Table<'a> {
    pub fn new(value: Value<'a>) -> Self {
        Self {
            value,
            known_keys: Vec::new(),
        }
    }

    pub fn get(&mut self, key: &'static str) -> Option<Value<'a>> {
        if !self.known_keys.contains(&key) {
            self.known_keys.push(key);
        }
        let node = self.value.node.get(key);
        // The schema lists the key even if it is absent.
        self.form(key);
        node.map(|node| self.value.child(key, node))
    }

    /// What the schema says of `key`.
    pub fn form(&self, key: &str) -> Form {
        self.value.form.key(key)
    }

    pub fn required(&mut self, key: &'static str) -> Result<Value<'a>> {
        self.get(key)
            .ok_or_else(|| self.missing(key, "this key is required"))
    }

    /// The error for an absent key: its misspelling if the table has one, or else `message`.
    pub fn missing(&self, key: &str, message: &str) -> DefinitionError {
        self.misspelling_of(key)
            .unwrap_or_else(|| self.error(key, message))
    }

    pub fn misspelling_of(&self, key: &str) -> Option<DefinitionError> {
        let (_, value) = self
            .unknown_keys()
            .find(|(written, _)| nearest(written, &[key]).is_some())?;
        Some(value.error(format!("unknown key; did you mean `{key}`?")))
    }

    /// An error about `key`, on its line or else on the table's.
    pub fn error(&self, key: &str, message: impl Into<String>) -> DefinitionError {
        let written = self.value.node.get(key).filter(|node| node.line.is_some());
        written
            .unwrap_or(self.value.node)
            .error(&self.value.path_to(key), message)
    }

    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(|value| read(&value)).transpose()
    }

    pub fn boolean(&mut self, key: &'static str, default: bool) -> Result<bool> {
        self.form(key).allow(Kind::Boolean);
        self.form(key).default_to(|| default.into());
        Ok(self.optional(key, Value::boolean)?.unwrap_or(default))
    }

    pub fn number<T: Number>(
        &mut self,
        key: &'static str,
        default: T,
        allowed: RangeInclusive<T>,
    ) -> Result<T> {
        self.form(key).allow_numbers(&allowed);
        self.form(key).default_to(|| default.to_toml());
        Ok(self
            .optional(key, |value| value.number(allowed))?
            .unwrap_or(default))
    }

    pub fn interval<T: Number>(
        &mut self,
        key: &'static str,
        default: [T; 2],
        allowed: RangeInclusive<T>,
    ) -> Result<Interval<T>> {
        self.form(key).allow_intervals(&allowed);
        self.form(key)
            .default_to(|| default.map(T::to_toml).to_vec().into());
        let interval = self.optional(key, |value| value.interval(allowed))?;
        Ok(interval.unwrap_or(Interval::new(default[0], default[1])))
    }

    /// One of `options`. The first is the default.
    pub fn choice<T: Copy>(&mut self, key: &'static str, options: &[(&str, T)]) -> Result<T> {
        self.form(key).allow_words(options);
        self.form(key).default_to(|| options[0].0.into());
        Ok(self
            .optional(key, |value| value.choice(options))?
            .unwrap_or(options[0].1))
    }

    /// A table inside this one. An absent one reads as empty, which gives its defaults.
    pub fn table<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Table) -> Result<T>,
    ) -> Result<T> {
        let empty = self.value.node.emptied();
        self.get(key)
            .unwrap_or_else(|| self.value.child(key, &empty))
            .table(read)
    }

    /// A table that is off when absent or `false`, and has its defaults when `true`.
    pub fn optional_table<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Table) -> Result<T>,
    ) -> Result<Option<T>> {
        self.form(key).allow(Kind::Boolean);
        let Some(value) = self.get(key) else {
            return Ok(None);
        };
        match value.node.content {
            Content::Boolean(false) => Ok(None),
            Content::Boolean(true) => {
                let empty = value.node.emptied();
                Value {
                    node: &empty,
                    ..value
                }
                .table(read)
                .map(Some)
            }
            _ => value.table(read).map(Some),
        }
    }

    /// The items of a list of at most `limit`. An absent list is empty.
    pub fn list(&mut self, key: &'static str, limit: usize) -> Result<Vec<Value<'a>>> {
        Ok(self
            .optional(key, |value| value.list(limit))?
            .unwrap_or_default())
    }

    /// A list of at most `limit` tables.
    pub fn tables<T>(
        &mut self,
        key: &'static str,
        limit: usize,
        mut read: impl FnMut(&mut Table<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.list(key, limit)?
            .iter()
            .map(|item| item.table(&mut read))
            .collect()
    }

    pub fn refuse_unknown_keys(&self) -> Result<()> {
        match self.unknown_keys().next() {
            Some((key, value)) => Err(value.error(format!(
                "unknown key; {}",
                alternatives(key, &self.known_keys)
            ))),
            None => Ok(()),
        }
    }

    fn unknown_keys(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        let entries = self.value.unheard().entries().unwrap_or_default();
        entries
            .into_iter()
            .filter(|(key, _)| !self.known_keys.contains(key))
    }
}
