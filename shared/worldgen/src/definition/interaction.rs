//! What it takes to dig or harvest a thing, and what using it is called.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Result, Table, Value, limits};

/// The keys that blocks and resources share.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interaction {
    /// The items of which a player must hold one. With none, bare hands will do.
    #[serde(rename = "tool", skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<String>,
    /// How long one dig or one harvest takes.
    #[serde(skip_serializing_if = "is_instant")]
    pub seconds: f64,
    /// The items that speed that up, each by so many times. The best that a player holds counts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub faster: BTreeMap<String, f64>,
    /// What clients call using it, such as `open`.
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub verb: Option<String>,
}

fn is_instant(seconds: &f64) -> bool {
    *seconds == 0.0
}

impl Interaction {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        let tools = |value: &Value| match value.text() {
            Ok(_) => Ok(vec![value.name()?]),
            Err(_) => value
                .list(limits::ITEM_KINDS)?
                .iter()
                .map(Value::name)
                .collect(),
        };
        let faster = |value: &Value| {
            let entries = value.entries();
            let entries = entries.map_err(|_| value.must_be("items, such as { pickaxe = 2 }"))?;
            if entries.len() > limits::ITEM_KINDS {
                return Err(value.must_be(format!("at most {} items", limits::ITEM_KINDS)));
            }
            let read = |(item, times): (_, Value)| {
                Ok((times.check_name(item)?, times.number(1.0..=100.0)?))
            };
            entries.into_iter().map(read).collect()
        };
        Ok(Self {
            tools: table.optional("tool", tools)?.unwrap_or_default(),
            seconds: table.number("seconds", 0.0, 0.0..=600.0)?,
            faster: table.optional("faster", faster)?.unwrap_or_default(),
            verb: table.optional("use", Value::name)?,
        })
    }
}
