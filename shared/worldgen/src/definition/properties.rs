//! Free-form values that pass through to a game's own code.

use serde::Serialize;

use super::document::Content;
use super::{Result, Table, Value};

/// The `properties` table of the rules, or of an entry of a list. Generation takes no notice of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Properties(toml::Table);

impl Properties {
    /// The value under `key`: text as it is, and anything else in TOML notation.
    pub fn get(&self, key: &str) -> Option<String> {
        self.0.get(key).map(as_text)
    }

    /// Each key with its value as [`Self::get`] gives it, in order of key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, String)> {
        self.0
            .iter()
            .map(|(key, value)| (key.as_str(), as_text(value)))
    }

    pub(super) fn read(table: &mut Table) -> Result<Self> {
        table.form("properties").allow_any_table();
        let read = |value: &Value| read_table(&value.unheard());
        Ok(Self(
            table.optional("properties", read)?.unwrap_or_default(),
        ))
    }
}

fn as_text(value: &toml::Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn read_table(value: &Value) -> Result<toml::Table> {
    let mut entries = value.entries()?;
    entries.sort_by_key(|entry| entry.0);
    entries
        .iter()
        .map(|(key, value)| Ok((key.to_string(), read_value(value)?)))
        .collect()
}

fn read_value(value: &Value) -> Result<toml::Value> {
    Ok(match &value.node.content {
        Content::Boolean(boolean) => (*boolean).into(),
        Content::Integer(integer) => i64::try_from(*integer)
            .map_err(|_| value.must_be("a 64-bit whole number"))?
            .into(),
        Content::Float(float) if float.is_finite() => (*float).into(),
        Content::Float(_) => return Err(value.must_be("a finite number")),
        Content::Text(text) => text.as_str().into(),
        Content::List(_) => value
            .list(usize::MAX)?
            .iter()
            .map(read_value)
            .collect::<Result<Vec<_>>>()?
            .into(),
        Content::Table(_) => read_table(value)?.into(),
    })
}
