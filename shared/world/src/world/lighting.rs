//! The path that every change takes: voxels into the light engine, and changed rows out.

use std::collections::BTreeSet;

use hexfall_light::{ChunkVoxels, LightEngine, Optics, SECTION_SIZE, Section, SectionCoordinates};

use super::World;
use crate::relief::Relief;
use crate::shape::Tier;
use crate::{Changes, SectionChange, WorldError};

impl World<'_> {
    /// Makes `change` to what this world has read, which alters voxels only in `sections`. Returns
    /// an engine that has yet to relight them.
    pub(super) fn reshape(
        &mut self,
        sections: &BTreeSet<SectionCoordinates>,
        change: impl FnOnce(&mut Self),
    ) -> Result<LightEngine, WorldError> {
        let mut engine = LightEngine::new();
        for &section in sections {
            if let Some(stored) = self.stored_section(section)? {
                engine.insert(section, stored);
            }
        }
        change(self);
        for &section in sections {
            if let (Some(_), Some(relief)) = (engine.section(section), self.relief(section.chunk)?)
            {
                engine.set_voxels(section, self.section_voxels(section, &relief)?);
            }
        }
        Ok(engine)
    }

    /// Runs `engine`, and adds the rows of light that differ to `changes`.
    pub(super) fn relight(
        mut self,
        mut engine: LightEngine,
        mut changes: Changes,
    ) -> Result<Changes, WorldError> {
        for section in engine.relight_with(|section| self.stored_section(section))? {
            let (Some(lit), Some(relief)) = (engine.section(section), self.relief(section.chunk)?)
            else {
                continue;
            };
            let needs_row = !lit.light.is_filled_with(relief.unstored_light(section.y));
            let data = needs_row.then(|| lit.light.to_bytes());
            if data.as_ref() != self.light_rows(section.chunk).get(&section.y) {
                changes.stale.insert(section.chunk);
                changes.light.push(SectionChange { section, data });
            }
        }
        Ok(changes)
    }

    pub(super) fn stored_section(
        &mut self,
        section: SectionCoordinates,
    ) -> Result<Option<Section>, WorldError> {
        let Some(relief) = self.relief(section.chunk)? else {
            return Ok(None);
        };
        Ok(Some(Section {
            voxels: self.section_voxels(section, &relief)?,
            light: self.stored_light(section, &relief)?,
        }))
    }

    /// A section's voxels, painted from the weakest source to the strongest.
    pub(super) fn section_voxels(
        &mut self,
        section: SectionCoordinates,
        relief: &Relief,
    ) -> Result<ChunkVoxels, WorldError> {
        let (catalog, terrain) = (self.catalog, &relief.terrain);
        let (bottom, top) = (section.bottom(), section.bottom() + SECTION_SIZE);
        let in_section = |height: &i16| i32::from(*height) - bottom;
        let shapes = self.shapes(section.chunk);
        let paint_shapes = |tier, voxels: &mut ChunkVoxels| {
            shapes.paint(tier, bottom..top, |stroke| {
                let layer = (stroke.y - bottom) as usize;
                voxels.set_row(layer, stroke.row, stroke.cols, stroke.optics);
            });
        };

        let mut voxels = ChunkVoxels::filled(Optics::ROCK);
        if top > relief.lowest_ground {
            voxels = ChunkVoxels::filled(Optics::AIR);
            if relief.has_water && bottom < relief.highest_surface {
                let water = catalog.optics(catalog.water());
                voxels.fill_columns(terrain.water_level.iter().map(in_section), water);
            }
            paint_shapes(Tier::BeforeGround, &mut voxels);
            if bottom < relief.highest_ground {
                voxels.fill_columns(terrain.elevation.iter().map(in_section), Optics::ROCK);
            }
        }
        paint_shapes(Tier::AfterGround, &mut voxels);
        for (index, block) in self.edits(section)?.iter() {
            voxels.set(index, catalog.optics(block));
        }
        Ok(voxels)
    }
}
