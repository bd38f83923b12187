//! What it takes to dig or harvest a thing, and what using it is called.

use serde::Serialize;

use super::{Result, Table, Value, limits};

/// The keys that blocks and resources share.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Handling {
    /// The items of which a player must hold one. With none, bare hands will do.
    #[serde(rename = "tool", skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<String>,
    /// How long one dig or one harvest takes.
    #[serde(skip_serializing_if = "is_instant")]
    pub seconds: f64,
    /// What clients call using it, such as `open`.
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub verb: Option<String>,
}

fn is_instant(seconds: &f64) -> bool {
    *seconds == 0.0
}

impl Handling {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        let tools = |value: &Value| match value.text() {
            Ok(_) => Ok(vec![value.name()?]),
            Err(_) => value
                .list(limits::ITEM_KINDS)?
                .iter()
                .map(Value::name)
                .collect(),
        };
        Ok(Self {
            tools: table.optional("tool", tools)?.unwrap_or_default(),
            seconds: table.number("seconds", 0.0, 0.0..=600.0)?,
            verb: table.optional("use", Value::name)?,
        })
    }
}
