//! Light made again from the blocks alone.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::ChunkCoordinates;
use hexfall_light::{LightEngine, Section, SectionCoordinates};

use super::World;
use crate::{Changes, SectionChange, WorldError};

impl World<'_> {
    /// The rows that give the stored chunks among `chunks` their true light. It trusts no stored
    /// light, so it lights the chunks round them too: light never crosses a whole chunk.
    pub fn relight_chunks(mut self, chunks: &[ChunkCoordinates]) -> Result<Changes, WorldError> {
        let round = |chunks: &BTreeSet<ChunkCoordinates>| {
            BTreeSet::from_iter(chunks.iter().flat_map(|chunk| chunk.surrounding()))
        };
        let area = round(&chunks.iter().copied().collect());
        for &beyond in round(&area).difference(&area) {
            self.reliefs.insert(beyond, None);
        }

        let mut stored = Vec::new();
        for &chunk in &area {
            if let Some(relief) = self.relief(chunk)? {
                self.light_rows.insert(chunk, BTreeMap::new());
                let (mut lowest, mut highest) = self.natural_sections(chunk, &relief);
                for row in self.store.chunk_edits(chunk) {
                    (lowest, highest) = (lowest.min(row.section.y), highest.max(row.section.y));
                }
                stored.push((chunk, relief, lowest..=highest));
            }
        }
        let top = stored.iter().map(|(_, _, heights)| *heights.end()).max();
        let mut engine = LightEngine::new();
        for (chunk, relief, heights) in stored {
            for y in *heights.start()..=top.unwrap_or(i32::MIN) {
                let at = SectionCoordinates::new(chunk, y);
                let section = match heights.contains(&y) {
                    true => Section::dark(self.section_voxels(at, &relief)?),
                    false => Section::open_sky(),
                };
                engine.insert_new(at, section);
            }
        }

        let store = self.store;
        let Changes { light, effort, .. } = self.relight(engine, Changes::default())?;
        let lit = light.into_iter();
        let mut rows: BTreeMap<_, _> = lit.map(|row| (row.section, row.data)).collect();
        rows.retain(|section, _| chunks.contains(&section.chunk));
        for old in chunks.iter().flat_map(|&chunk| store.light(chunk)) {
            if rows.entry(old.section).or_default().as_ref() == Some(&old.data) {
                rows.remove(&old.section);
            }
        }
        let change = |(section, data)| SectionChange { section, data };
        Ok(Changes {
            stale: rows.keys().map(|section| section.chunk).collect(),
            light: rows.into_iter().map(change).collect(),
            effort,
            ..Changes::default()
        })
    }
}
