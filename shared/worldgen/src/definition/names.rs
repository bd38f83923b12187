//! The ids and names of biomes, resources and blocks, and references to them.

use super::document::Content;
use super::error::{alternatives, nearest, printable};
use super::{Biome, Block, Result, Table, Value};

/// The ids and names that one list has given out.
pub(super) struct Names {
    kind: &'static str,
    entries: Vec<(u16, String)>,
}

impl Names {
    pub fn new(kind: &'static str) -> Self {
        Self {
            kind,
            entries: Vec::new(),
        }
    }

    pub fn of_blocks(blocks: &[Block]) -> Self {
        let entries = blocks
            .iter()
            .map(|block| (block.id, block.name.clone()))
            .collect();
        Self {
            kind: "block",
            entries,
        }
    }

    pub fn of_biomes(biomes: &[Biome]) -> Self {
        let entries = biomes
            .iter()
            .map(|biome| (biome.id, biome.name.clone()))
            .collect();
        Self {
            kind: "biome",
            entries,
        }
    }

    /// Reads the `id` and `name` of a new entry, neither of which may be taken.
    pub fn declare(&mut self, table: &mut Table, max_id: u16) -> Result<(u16, String)> {
        let kind = self.kind;
        let name = table.required("name")?.name()?;
        if self.entries.iter().any(|entry| entry.1 == name) {
            return Err(table.error(
                "name",
                format!("there is already a {kind} named \"{name}\""),
            ));
        }
        let Some(id) = table.optional("id", |id| id.number(0..=max_id))? else {
            let mut message = format!("a new {kind} needs an id{}", self.free_id_advice(max_id));
            if let Some(known) = nearest(&name, &self.all()) {
                message += &format!(", or did you mean `{known}`?");
            }
            return Err(table.missing("id", &message));
        };
        if let Some((_, owner)) = self.entries.iter().find(|entry| entry.0 == id) {
            let advice = self.free_id_advice(max_id);
            return Err(table.error("id", format!("the {kind} \"{owner}\" has id {id}{advice}")));
        }
        self.entries.push((id, name.clone()));
        Ok((id, name))
    }

    fn free_id_advice(&self, max_id: u16) -> String {
        let next = self
            .entries
            .iter()
            .map(|entry| u32::from(entry.0) + 1)
            .max()
            .unwrap_or(0);
        if next <= max_id.into() {
            format!("; try {next}")
        } else {
            String::new()
        }
    }

    fn all(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| entry.1.as_str()).collect()
    }

    pub fn has(&self, name: Option<&str>) -> bool {
        self.entries
            .iter()
            .any(|entry| Some(entry.1.as_str()) == name)
    }

    /// The id that `reference` means. It is a name or an id.
    pub fn resolve(&self, reference: &Value) -> Result<u16> {
        let kind = self.kind;
        if let Content::Integer(_) | Content::Float(_) = reference.node.content {
            let id = reference.number(0..=u16::MAX)?;
            let known = self.entries.iter().any(|entry| entry.0 == id);
            let unknown = || reference.error(format!("no {kind} has id {id}"));
            return known.then_some(id).ok_or_else(unknown);
        }
        let name = reference.text()?.trim();
        self.entries
            .iter()
            .find(|entry| entry.1 == name)
            .map(|entry| entry.0)
            .ok_or_else(|| {
                let advice = alternatives(name, &self.all());
                reference.error(format!(
                    "no {kind} is named \"{}\"; {advice}",
                    printable(name)
                ))
            })
    }
}
