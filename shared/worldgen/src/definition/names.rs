//! The ids and names of biomes, resources and blocks, and references to them.

use std::collections::BTreeSet;

use super::error::{alternatives, nearest, printable};
use super::schema::Kind;
use super::{Biome, Result, Table, Value};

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
            let names: Vec<_> = self.entries.iter().map(|entry| entry.1.as_str()).collect();
            if let Some(known) = nearest(&name, &names) {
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

    /// Gives the latest entry so many ids in all.
    pub fn widen(&mut self, count: u8) {
        if let Some((first, name)) = self.entries.last().cloned() {
            let ids = (1..count).filter_map(|step| first.checked_add(step.into()));
            self.entries.extend(ids.map(|id| (id, name.clone())));
        }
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

    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.1 == name)
    }

    pub fn name_of(&self, id: u16) -> Option<&str> {
        let entry = self.entries.iter().find(|entry| entry.0 == id)?;
        Some(&entry.1)
    }

    /// The id that `reference` means.
    pub fn resolve(&self, reference: &Value) -> Result<u16> {
        find(
            self.kind,
            &self.entries,
            |(id, name)| (*id, name),
            reference,
        )
        .map(|entry| entry.0)
    }
}

/// The highest id that is free, for something that the reader adds by itself.
pub(super) fn spare_id(taken: impl Iterator<Item = u16>) -> u16 {
    let taken = BTreeSet::from_iter(taken);
    (0..=u16::MAX).rfind(|id| !taken.contains(id)).unwrap_or(0)
}

/// The entry that `reference` means. It is a name or an id.
pub(super) fn find<'a, T>(
    kind: &str,
    entries: &'a [T],
    id_and_name: impl Fn(&'a T) -> (u16, &'a str),
    reference: &Value,
) -> Result<&'a T> {
    reference.form.allow(Kind::String);
    if reference.is_number() {
        let id = reference.number(0..=u16::MAX)?;
        let found = entries.iter().find(|entry| id_and_name(entry).0 == id);
        return found.ok_or_else(|| reference.error(format!("no {kind} has id {id}")));
    }
    let name = reference.text()?.trim();
    entries
        .iter()
        .find(|entry| id_and_name(entry).1 == name)
        .ok_or_else(|| {
            let names: Vec<_> = entries.iter().map(|entry| id_and_name(entry).1).collect();
            let advice = alternatives(name, &names);
            reference.error(format!(
                "no {kind} is named \"{}\"; {advice}",
                printable(name)
            ))
        })
}
