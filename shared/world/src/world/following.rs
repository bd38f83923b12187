//! The light that follows from changes which a server has made.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::ChunkCoordinates;
use hexfall_light::LightEngine;

use super::{World, decode_edits};
use crate::shape::PlacedShape;
use crate::{Changes, Resource, SectionChange, SectionRow, WorldError};

impl World<'_> {
    /// Gives a stored chunk these `resources` and `edits` in place of its own, and relights what
    /// that alters. It moves no water, since the edits have their own. Store the resources too.
    pub fn follow(
        mut self,
        chunk: ChunkCoordinates,
        resources: &[Resource],
        edits: &[SectionRow],
    ) -> Result<Changes, WorldError> {
        let mut rows = BTreeMap::from_iter(
            edits
                .iter()
                .map(|row| (row.section, Some(row.data.clone()))),
        );
        for old in self.store.chunk_edits(chunk) {
            if rows.entry(old.section).or_default().as_ref() == Some(&old.data) {
                rows.remove(&old.section);
            }
        }
        let (mut changes, mut edited) = (Changes::default(), BTreeMap::new());
        for (section, data) in rows {
            let decoded = data.as_ref().map(|bytes| decode_edits(section, bytes));
            edited.insert(section, decoded.transpose()?.unwrap_or_default());
            changes.edits.push(SectionChange { section, data });
        }

        let mut sections = BTreeSet::from_iter(edited.keys().copied());
        let (catalog, old) = (self.catalog, self.resources(chunk).clone());
        let gone = old.iter().filter(|old| !resources.contains(old));
        let differing = gone.chain(resources.iter().filter(|new| !old.contains(new)));
        for shape in differing.filter_map(|&resource| PlacedShape::new(catalog, resource)) {
            sections.extend(
                shape
                    .chunks(chunk.dimension)
                    .flat_map(|chunk| shape.sections_in(chunk)),
            );
        }
        let mut engine = LightEngine::new();
        self.reshape(&mut engine, &sections, |world| {
            world.shapes.clear();
            world.resources.insert(chunk, resources.to_vec());
            world.edits.append(&mut edited);
        })?;
        self.relight(engine, changes)
    }
}
