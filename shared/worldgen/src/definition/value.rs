//! Reads one value of the document as a checked type.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::document::{Content, Node};
use super::error::{alternatives, printable};
use super::schema::{Form, Kind};
use super::{DefinitionError, Interval, Result, Table, limits};

/// A number type that a key can hold.
pub(super) trait Number: Copy + PartialOrd + Display + Into<f64> {
    const KIND: &str;
    const FORM: Kind;
    fn from_content(content: &Content) -> Option<Self>;

    fn to_toml(self) -> toml::Value {
        let number: f64 = self.into();
        if number.fract() == 0.0 {
            (number as i64).into()
        } else {
            number.into()
        }
    }
}

impl Number for f64 {
    const KIND: &str = "number";
    const FORM: Kind = Kind::Number;

    fn from_content(content: &Content) -> Option<Self> {
        match *content {
            Content::Integer(integer) => Some(integer as f64),
            // Adding zero turns -0.0 into 0.0, so that equal definitions have equal text.
            Content::Float(float) => Some(float + 0.0),
            _ => None,
        }
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            const KIND: &str = "whole number";
            const FORM: Kind = Kind::Integer;

            fn from_content(content: &Content) -> Option<Self> {
                match *content {
                    Content::Integer(integer) => integer.try_into().ok(),
                    Content::Float(float) if float.fract() == 0.0 => (float as i128).try_into().ok(),
                    _ => None,
                }
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, i16, i32);

/// A node of the document and the path of keys that leads to it.
#[derive(Clone)]
pub(super) struct Value<'a> {
    pub node: &'a Node,
    pub path: String,
    /// Hears what the reader would allow here.
    pub form: Form,
}

impl<'a> Value<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self {
            node,
            path: String::new(),
            form: Form::default(),
        }
    }

    pub fn child(&self, key: &str, node: &'a Node) -> Self {
        Self {
            node,
            path: self.path_to(key),
            form: self.form.key(key),
        }
    }

    pub fn path_to(&self, key: &str) -> String {
        let separator = if self.path.is_empty() { "" } else { "." };
        format!("{}{separator}{}", self.path, printable(key))
    }

    /// The same value, with no say in the schema.
    pub fn unheard(&self) -> Self {
        Self {
            form: Form::default(),
            ..self.clone()
        }
    }

    pub fn is_list(&self) -> bool {
        self.form.allow(Kind::Array);
        matches!(self.node.content, Content::List(_))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.node.content, Content::Table(_))
    }

    /// Whether this comes from a preset, untouched by the user's text.
    pub fn is_inherited(&self) -> bool {
        self.node.line.is_none()
    }

    pub fn is_number(&self) -> bool {
        self.form.allow(Kind::Integer);
        matches!(self.node.content, Content::Integer(_) | Content::Float(_))
    }

    pub fn error(&self, message: impl Into<String>) -> DefinitionError {
        self.node.error(&self.path, message)
    }

    /// The error "must be `allowed`, not" what was written.
    pub fn must_be(&self, allowed: impl Display) -> DefinitionError {
        let found = match &self.node.content {
            Content::Boolean(boolean) => boolean.to_string(),
            Content::Integer(integer) => integer.to_string(),
            Content::Float(float) => format!("{float:?}"),
            Content::Text(text) => format!("\"{}\"", printable(text)),
            Content::List(items) => format!("a list of {}", items.len()),
            Content::Table(_) => "a table".to_owned(),
        };
        self.error(format!("must be {allowed}, not {found}"))
    }

    pub fn boolean(&self) -> Result<bool> {
        self.form.allow(Kind::Boolean);
        match self.node.content {
            Content::Boolean(boolean) => Ok(boolean),
            _ => Err(self.must_be("true or false")),
        }
    }

    /// A number within `allowed`, which NaN and the infinities never are.
    pub fn number<T: Number>(&self, allowed: RangeInclusive<T>) -> Result<T> {
        self.form.allow_numbers(&allowed);
        T::from_content(&self.node.content)
            .filter(|number| allowed.contains(number))
            .ok_or_else(|| {
                self.must_be(format!(
                    "a {} from {} to {}",
                    T::KIND,
                    allowed.start(),
                    allowed.end()
                ))
            })
    }

    /// A list of exactly two values. `form` shows it, as in `[x, z]`.
    pub fn pair(&self, form: &str) -> Result<[Value<'a>; 2]> {
        match &self.node.content {
            Content::List(items) if items.len() == 2 => Ok([0, 1].map(|index| Self {
                node: &items[index],
                path: self.path.clone(),
                form: self.form.items(),
            })),
            _ => Err(self.must_be(format!("a pair {form}"))),
        }
    }

    /// `[min, max]`, or one number that is both.
    pub fn interval<T: Number>(&self, allowed: RangeInclusive<T>) -> Result<Interval<T>> {
        self.form.allow_intervals(&allowed);
        if self.is_number() {
            return self
                .number(allowed)
                .map(|number| Interval::new(number, number));
        }
        let [min, max] = self.pair("[min, max]")?;
        let (min, max) = (min.number(allowed.clone())?, max.number(allowed)?);
        if min > max {
            return Err(self.error(format!("the range is reversed; write [{max}, {min}]")));
        }
        Ok(Interval::new(min, max))
    }

    pub fn text(&self) -> Result<&'a str> {
        self.form.allow(Kind::String);
        self.node
            .as_text()
            .ok_or_else(|| self.must_be("text in quotes"))
    }

    /// The name of a biome, resource, block or item.
    pub fn name(&self) -> Result<String> {
        self.check_name(self.text()?)
    }

    pub fn check_name(&self, name: &str) -> Result<String> {
        let name = name.trim();
        let length = name.chars().count();
        if !(1..=limits::NAME_LENGTH).contains(&length) || name.contains(char::is_control) {
            let limit = limits::NAME_LENGTH;
            let name = printable(name);
            return Err(self.error(format!(
                "a name must be 1 to {limit} printable characters, not \"{name}\""
            )));
        }
        Ok(name.to_owned())
    }

    /// One of `options`, in any letter case, with spaces or hyphens for underscores.
    pub fn choice<T: Copy>(&self, options: &[(&str, T)]) -> Result<T> {
        self.form.allow_words(options);
        let word = self.text()?;
        let letters = |word: &str| word.to_lowercase().replace([' ', '-', '_'], "");
        let chosen = options
            .iter()
            .find(|option| letters(option.0) == letters(word));
        chosen.map(|option| option.1).ok_or_else(|| {
            let names: Vec<_> = options.iter().map(|option| option.0).collect();
            let advice = alternatives(word, &names);
            self.error(format!("unknown value \"{}\"; {advice}", printable(word)))
        })
    }

    /// The items of a list of at most `limit`.
    pub fn list(&self, limit: usize) -> Result<Vec<Value<'a>>> {
        let Content::List(items) = &self.node.content else {
            return Err(self.must_be("a list"));
        };
        if items.len() > limit {
            return Err(self.error(format!("has {} entries; the limit is {limit}", items.len())));
        }
        let form = self.form.items();
        let item = |(index, node): (usize, &'a Node)| Self {
            node,
            path: node.label().map_or_else(
                || format!("{}[{index}]", self.path),
                |label| self.path_to(label),
            ),
            form: form.clone(),
        };
        Ok(items.iter().enumerate().map(item).collect())
    }

    /// The entries of a table whose keys are the user's own.
    pub fn entries(&self) -> Result<Vec<(&'a str, Value<'a>)>> {
        let Content::Table(entries) = &self.node.content else {
            return Err(self.must_be("a table"));
        };
        let form = self.form.others();
        let value = |key: &str, node| Self {
            node,
            path: self.path_to(key),
            form: form.clone(),
        };
        Ok(entries
            .iter()
            .map(|(key, node)| (key.as_str(), value(key, node)))
            .collect())
    }

    /// Reads a table with `read`, then refuses any key that `read` did not ask for.
    pub fn table<T>(&self, read: impl FnOnce(&mut Table<'a>) -> Result<T>) -> Result<T> {
        if !self.is_table() {
            return Err(self.must_be("a table"));
        }
        self.form.allow(Kind::Object);
        let mut table = Table::new(self.clone());
        let result = read(&mut table)?;
        table.refuse_unknown_keys()?;
        Ok(result)
    }
}
