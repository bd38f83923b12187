//! TOML text as a tree that remembers the line of every value.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use super::error::printable;
use super::{DefinitionError, Result, limits};

/// One value, and its line in the user's text. A preset's values have no line.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub line: Option<u32>,
    /// The file that it comes from, if that is one which the definition extends.
    pub file: Option<Arc<str>>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Boolean(bool),
    Integer(i128),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    /// Entries in the order of the text.
    Table(Vec<(String, Node)>),
}

impl Node {
    pub const EMPTY_TABLE: Self = Self {
        line: None,
        file: None,
        content: Content::Table(Vec::new()),
    };

    /// An empty table in this one's place.
    pub fn emptied(&self) -> Self {
        Self {
            line: self.line,
            file: self.file.clone(),
            ..Self::EMPTY_TABLE
        }
    }

    pub fn error(&self, key: &str, message: impl Into<String>) -> DefinitionError {
        DefinitionError::at(self.line, key, message).in_file(self.file.as_deref())
    }

    /// The value under `key`, if this is a table that has one.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.content {
            Content::Table(entries) => entries.iter().find(|entry| entry.0 == key).map(|e| &e.1),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// What an entry of a list is known by: its name or, for a spawn, its biome.
    pub fn label(&self) -> Option<&str> {
        self.get("name").or_else(|| self.get("biome"))?.as_text()
    }

    /// Changes every node of the tree.
    pub fn visit(&mut self, change: &impl Fn(&mut Self)) {
        change(self);
        match &mut self.content {
            Content::List(items) => items.iter_mut().for_each(|item| item.visit(change)),
            Content::Table(entries) => entries.iter_mut().for_each(|entry| entry.1.visit(change)),
            _ => {}
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Node> {
    if text.len() > limits::TEXT_BYTES {
        let message = format!(
            "the definition is {} bytes long; the limit is 1 MiB",
            text.len()
        );
        return Err(DefinitionError::new(message));
    }
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let source = Source::new(&text);
    let table = DeTable::parse(&text).map_err(|error| source.syntax_error(&error))?;
    Ok(Node {
        content: source.table(table.get_ref(), 0)?,
        ..Node::EMPTY_TABLE
    })
}

struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(),
        }
    }

    fn line_at(&self, offset: usize) -> u32 {
        self.line_ends.partition_point(|&end| end < offset) as u32 + 1
    }

    fn syntax_error(&self, error: &toml::de::Error) -> DefinitionError {
        let line = error.span().map(|span| self.line_at(span.start));
        let cause = error.message().replace(char::is_control, " ");
        if cause.contains("recursion") || cause.contains("recurse") {
            return too_deep(line);
        }
        let written = line.and_then(|line| self.text.lines().nth(line as usize - 1));
        let message = match written.map(str::trim).filter(|written| !written.is_empty()) {
            Some(written) => format!("not valid TOML: {cause}, in `{}`", printable(written)),
            None => format!("not valid TOML: {cause}"),
        };
        DefinitionError::at(line, "", message)
    }

    fn table(&self, table: &DeTable, depth: usize) -> Result<Content> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut keys = BTreeSet::new();
        let entry = |(key, value): (&Spanned<DeString>, _)| {
            let (key, node) = (composed(key.get_ref()), self.node(value, depth + 1)?);
            // The parser refuses only those repeats whose accents are encoded alike.
            if !key.is_ascii() && !keys.insert(key.clone()) {
                let message = format!("the key `{}` is given twice", printable(&key));
                return Err(DefinitionError::at(node.line, "", message));
            }
            Ok((key, node))
        };
        entries
            .into_iter()
            .map(entry)
            .collect::<Result<_>>()
            .map(Content::Table)
    }

    fn node(&self, value: &Spanned<DeValue>, depth: usize) -> Result<Node> {
        let line = Some(self.line_at(value.span().start));
        if depth > limits::NESTING {
            return Err(too_deep(line));
        }
        let unreadable = |number: &str| {
            DefinitionError::at(
                line,
                "",
                format!("cannot read the number {}", printable(number)),
            )
        };
        let content = match value.get_ref() {
            DeValue::Boolean(boolean) => Content::Boolean(*boolean),
            DeValue::Integer(integer) => Content::Integer(
                i128::from_str_radix(integer.as_str(), integer.radix())
                    .map_err(|_| unreadable(integer.as_str()))?,
            ),
            DeValue::Float(float) => Content::Float(
                float
                    .as_str()
                    .parse()
                    .map_err(|_| unreadable(float.as_str()))?,
            ),
            DeValue::String(text) => Content::Text(composed(text)),
            DeValue::Datetime(datetime) => Content::Text(datetime.to_string()),
            DeValue::Array(items) => Content::List(
                items
                    .iter()
                    .map(|item| self.node(item, depth + 1))
                    .collect::<Result<_>>()?,
            ),
            DeValue::Table(table) => self.table(table, depth)?,
        };
        Ok(Node {
            line,
            file: None,
            content,
        })
    }
}

/// An accented letter can be saved as one character or as two. Both must mean the same name.
fn composed(text: &str) -> String {
    if text.is_ascii() {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

fn too_deep(line: Option<u32>) -> DefinitionError {
    let message = format!(
        "values are nested too deeply; the limit is {} levels",
        limits::NESTING
    );
    DefinitionError::at(line, "", message)
}
