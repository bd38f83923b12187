//! Reads one value of the document as a checked type.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::document::{Content, Node};
use super::error::{alternatives, printable};
use super::{DefinitionError, Interval, Result, Table, limits};

/// A number type that a key can hold.
pub(super) trait Number: Copy + PartialOrd + Display {
    const KIND: &str;
    fn from_content(content: &Content) -> Option<Self>;
}

impl Number for f64 {
    const KIND: &str = "number";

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
}

impl<'a> Value<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self {
            node,
            path: String::new(),
        }
    }

    pub fn child(&self, key: &str, node: &'a Node) -> Self {
        let separator = if self.path.is_empty() { "" } else { "." };
        Self {
            node,
            path: format!("{}{separator}{}", self.path, printable(key)),
        }
    }

    /// Whether this comes from a preset, untouched by the user's text.
    pub fn is_inherited(&self) -> bool {
        self.node.line.is_none()
    }

    pub fn is_number(&self) -> bool {
        matches!(self.node.content, Content::Integer(_) | Content::Float(_))
    }

    pub fn error(&self, message: impl Into<String>) -> DefinitionError {
        DefinitionError::at(self.node.line, &self.path, message)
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
        match self.node.content {
            Content::Boolean(boolean) => Ok(boolean),
            _ => Err(self.must_be("true or false")),
        }
    }

    /// A number within `allowed`, which NaN and the infinities never are.
    pub fn number<T: Number>(&self, allowed: RangeInclusive<T>) -> Result<T> {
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
            })),
            _ => Err(self.must_be(format!("a pair {form}"))),
        }
    }

    /// `[min, max]`, or one number that is both.
    pub fn interval<T: Number>(&self, allowed: RangeInclusive<T>) -> Result<Interval<T>> {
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
        let item = |(index, node): (usize, &'a Node)| match node.label() {
            Some(label) => self.child(label, node),
            None => Self {
                node,
                path: format!("{}[{index}]", self.path),
            },
        };
        Ok(items.iter().enumerate().map(item).collect())
    }

    /// The entries of a table whose keys are the user's own.
    pub fn entries(&self) -> Result<Vec<(&'a str, Value<'a>)>> {
        let Content::Table(entries) = &self.node.content else {
            return Err(self.must_be("a table"));
        };
        Ok(entries
            .iter()
            .map(|(key, node)| (key.as_str(), self.child(key, node)))
            .collect())
    }

    /// Reads a table with `read`, then refuses any key that `read` did not ask for.
    pub fn table<T>(&self, read: impl FnOnce(&mut Table<'a>) -> Result<T>) -> Result<T> {
        if !matches!(self.node.content, Content::Table(_)) {
            return Err(self.must_be("a table"));
        }
        let mut table = Table::new(self.clone());
        let result = read(&mut table)?;
        table.refuse_unknown_keys()?;
        Ok(result)
    }
}
