//! References from the later parts of a definition to its blocks, biomes and resources.

use super::strata::{can_be_ground, read_ground_block};
use super::{Block, Names, Resource, ResourceType, Result, Table, Value, limits};

/// What caves, veins, places and settlements refer to.
pub(super) struct Known<'a> {
    pub blocks: &'a [Block],
    pub biomes: &'a Names,
    pub resources: &'a [Resource],
}

impl Known<'_> {
    /// Reads `biomes`. `None` if a preset listed some, and all of them are gone.
    pub fn read_biomes(&self, table: &mut Table) -> Result<Option<Vec<u16>>> {
        let (listed, mut ids) = (table.list("biomes", limits::BIOMES)?, Vec::new());
        for value in &listed {
            ids.extend(unless_discarded(value, self.biomes.resolve(value))?);
        }
        Ok((listed.is_empty() || !ids.is_empty()).then_some(ids))
    }

    pub fn read_rock(&self, table: &mut Table, key: &'static str) -> Result<Option<u16>> {
        let read = |value: &Value| unless_discarded(value, read_ground_block(value, self.blocks));
        Ok(table.optional(key, read)?.flatten())
    }

    /// The id of the structure that `reference` means.
    pub fn structure(&self, reference: &Value) -> Result<u16> {
        let resource = Resource::find(self.resources, reference)?;
        match resource.kind {
            ResourceType::Structure => Ok(resource.id),
            _ => Err(reference.error(format!(
                "\"{}\" needs `type = \"structure\"` to be placed",
                resource.name
            ))),
        }
    }

    /// Reads `block`, which paves a road or a square. It is gravel, or else the first that can be ground.
    pub fn read_paving(&self, table: &mut Table) -> Result<u16> {
        let grounds = self.blocks.iter().filter(|block| can_be_ground(block));
        let usual = grounds
            .min_by_key(|block| block.name != "gravel")
            .map_or(0, |block| block.id);
        Ok(self.read_rock(table, "block")?.unwrap_or(usual))
    }
}

/// A preset's reference goes with the thing that the file has discarded or changed.
pub(super) fn unless_discarded<T>(reference: &Value, found: Result<T>) -> Result<Option<T>> {
    match found {
        Err(_) if reference.is_inherited() => Ok(None),
        found => found.map(Some),
    }
}

/// Reads the `name` of an entry of a list that has no ids.
pub(super) fn read_new_name(
    table: &mut Table,
    kind: &str,
    taken: &mut Vec<String>,
) -> Result<String> {
    let name = table.required("name")?.name()?;
    if taken.contains(&name) {
        return Err(table.error(
            "name",
            format!("there is already a {kind} named \"{name}\""),
        ));
    }
    taken.push(name.clone());
    Ok(name)
}
