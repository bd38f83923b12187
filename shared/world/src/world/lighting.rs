//! The path that every change takes: voxels into the light engine, and changed rows out.

use std::collections::BTreeSet;

use hexfall_light::{ChunkVoxels, LightEngine, Optics, SECTION_SIZE, Section, SectionCoordinates};

use super::World;
use crate::layers::{Canvas, Fill, Layers};
use crate::relief::Relief;
use crate::shape::Stroke;
use crate::{Catalog, Changes, SectionChange, SectionEdits, WorldError};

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

    /// What a section's voxels do to light.
    pub(super) fn section_voxels(
        &mut self,
        section: SectionCoordinates,
        relief: &Relief,
    ) -> Result<ChunkVoxels, WorldError> {
        let bottom = section.bottom();
        let mut canvas = SectionOptics {
            catalog: self.catalog,
            bottom,
            voxels: ChunkVoxels::filled(Optics::AIR),
        };
        let layers = Layers {
            heights: bottom..bottom + SECTION_SIZE,
            relief,
            shapes: &self.shapes(section.chunk),
            edits: &[(section, self.edits(section)?)],
        };
        layers.paint(&mut canvas);
        Ok(canvas.voxels)
    }
}

/// One section as the light engine takes it.
struct SectionOptics<'a> {
    catalog: &'a Catalog,
    bottom: i32,
    voxels: ChunkVoxels,
}

impl SectionOptics<'_> {
    fn optics(&self, fill: Fill) -> Optics {
        match fill {
            Fill::Water => self.catalog.optics(self.catalog.water()),
            // A catalog allows no other kind of ground.
            Fill::Ground => Optics::ROCK,
        }
    }
}

impl Canvas for SectionOptics<'_> {
    fn cover(&mut self, fill: Fill) {
        self.voxels = ChunkVoxels::filled(self.optics(fill));
    }

    fn fill(&mut self, fill: Fill, tops: &[i16]) {
        let heights = tops.iter().map(|&top| i32::from(top) - self.bottom);
        self.voxels.fill_columns(heights, self.optics(fill));
    }

    #[inline]
    fn stroke(&mut self, stroke: Stroke) {
        let y = (stroke.y - self.bottom) as usize;
        self.voxels
            .set_row(y, stroke.row, stroke.cols, stroke.optics);
    }

    fn edits(&mut self, _: SectionCoordinates, edits: &SectionEdits) {
        for (index, block) in edits.iter() {
            self.voxels.set(index, self.catalog.optics(block));
        }
    }
}
