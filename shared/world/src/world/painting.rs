//! Whole sections, painted from the layers as light or water meets them.

use std::ops::Range;

use hexfall_hex::CellIndex;
use hexfall_light::{ChunkVoxels, Opacity, Optics, SECTION_SIZE, SectionCoordinates, VoxelIndex};
use hexfall_terrain::limits::GLOWING_DEPTH;

use super::World;
use crate::layers::{Canvas, Fill, Layers, TerrainColumn};
use crate::relief::{Relief, glows};
use crate::shape::Stroke;
use crate::{AIR, BlockId, Catalog, SectionEdits, WorldError, effort};

/// What a voxel is to flowing water, before any has flowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Matter {
    Air,
    /// A block that is not solid, such as a plant or a torch.
    Prop,
    Water,
    Solid,
}

/// The [`Matter`] of a section. It is kept in the light engine's bit planes, which paint quickly.
pub(super) struct SectionMatter(ChunkVoxels);

const PROP: Optics = Optics::new(Opacity::Clear, 1);

impl SectionMatter {
    #[inline]
    pub fn get(&self, index: VoxelIndex) -> Matter {
        let optics = self.0.get(index);
        match optics.opacity() {
            Opacity::Opaque => Matter::Solid,
            Opacity::Translucent => Matter::Water,
            Opacity::Clear if optics == PROP => Matter::Prop,
            Opacity::Clear => Matter::Air,
        }
    }
}

impl World<'_> {
    /// What a section's voxels do to light.
    pub(super) fn section_voxels(
        &mut self,
        section: SectionCoordinates,
        relief: &Relief,
    ) -> Result<ChunkVoxels, WorldError> {
        self.paint(section, relief, Purpose::Light)
    }

    pub(super) fn section_matter(
        &mut self,
        section: SectionCoordinates,
        relief: &Relief,
    ) -> Result<SectionMatter, WorldError> {
        self.paint(section, relief, Purpose::Water)
            .map(SectionMatter)
    }

    fn paint(
        &mut self,
        section: SectionCoordinates,
        relief: &Relief,
        purpose: Purpose,
    ) -> Result<ChunkVoxels, WorldError> {
        let heights = section.bottom()..section.bottom() + SECTION_SIZE;
        let marks = effort::MARKS * self.edits(section)?.sets();
        self.effort += effort::SECTION;
        self.effort += marks;
        let (catalog, shapes) = (self.catalog, self.shapes(section.chunk));
        let canvas = |voxels| SectionCanvas {
            catalog,
            purpose,
            heights: heights.clone(),
            voxels,
        };
        let unedited = || {
            let mut canvas = canvas(ChunkVoxels::filled(Optics::AIR));
            let layers = Layers {
                heights: heights.clone(),
                relief,
                shapes: &shapes,
                edits: &[],
            };
            layers.paint(&mut canvas);
            canvas.voxels
        };
        let inside = shapes
            .iter()
            .filter(|shape| shape.sections().contains(&section.y));
        let sources = || {
            (
                &relief.terrain,
                inside.map(|shape| shape.resource).collect(),
            )
        };
        let mut canvas = canvas(match self.decoded {
            Some(decoded) => decoded.painted((section, purpose), sources(), unedited),
            None => unedited(),
        });
        // These are the top two layers.
        let edits = self.edits(section)?;
        canvas.edits(section, edits);
        canvas.flows(section, edits);
        Ok(canvas.voxels)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Light,
    Water,
}

struct SectionCanvas<'a> {
    catalog: &'a Catalog,
    purpose: Purpose,
    heights: Range<i32>,
    voxels: ChunkVoxels,
}

impl SectionCanvas<'_> {
    fn optics(&self, block: BlockId) -> Optics {
        match self.purpose {
            Purpose::Water if self.catalog.is_solid(block) => Optics::ROCK,
            Purpose::Water if block != AIR && block != self.catalog.water() => PROP,
            _ => self.catalog.optics(block),
        }
    }

    fn fill_optics(&self, fill: Fill) -> Optics {
        match fill {
            Fill::Water => self.optics(self.catalog.water()),
            // A catalog allows no other kind of ground, but for its glow.
            Fill::Ground => Optics::ROCK,
        }
    }

    fn add_glow(&mut self, relief: &Relief) {
        let (catalog, terrain) = (self.catalog, &*relief.terrain);
        let has_glowing_runs = relief.has_filling(&self.heights, |filling| glows(catalog, filling));
        let mut paint = |cell, heights: Range<i32>| {
            for y in heights.start.max(self.heights.start)..heights.end.min(self.heights.end) {
                let optics = catalog.optics(TerrainColumn::new(terrain, cell).block(catalog, y));
                if optics.emission() > 0 {
                    self.voxels.set(VoxelIndex::from_cell(cell, y), optics);
                }
            }
        };
        if catalog.has_glowing_strata() {
            for (cell, &surface) in CellIndex::all().zip(&terrain.elevation) {
                paint(cell, i32::from(surface) - GLOWING_DEPTH..surface.into());
            }
        }
        if has_glowing_runs {
            let spans = terrain
                .underground
                .fillings()
                .iter()
                .map(|span| span.filling);
            let glowing = Vec::from_iter(spans.filter(|&filling| glows(catalog, filling)));
            let runs = terrain
                .underground
                .iter()
                .filter(|(_, run)| glowing.contains(&run.filling));
            runs.for_each(|(cell, run)| paint(cell, run.heights()));
        }
    }
}

impl Canvas for SectionCanvas<'_> {
    fn cover(&mut self, fill: Fill) {
        self.voxels = ChunkVoxels::filled(self.fill_optics(fill));
    }

    fn fill(&mut self, fill: Fill, relief: &Relief) {
        let (terrain, bottom) = (&*relief.terrain, self.heights.start);
        let edge = |(cell, y): (CellIndex, i16)| (cell, i32::from(y) - bottom);
        let ground = CellIndex::all().zip(terrain.elevation.iter().copied());
        // Water lies between the ground and its own level, where that is higher.
        let wet_cells = if fill == Fill::Water {
            &terrain.water_level[..]
        } else {
            &[]
        };
        let water = (ground.clone().zip(wet_cells)).map(|((cell, y), &level)| (cell, y.max(level)));

        let has_caves = relief.has_filling(&self.heights, |filling| fill.is_bounded_by(filling));
        let runs = (terrain.underground.iter()).take(if has_caves { usize::MAX } else { 0 });
        let caves = runs.filter(|(_, run)| {
            // Both edges of a run that lies wholly above or below the section come to nothing.
            let (heights, section) = (run.heights(), &self.heights);
            heights.start < section.end
                && heights.end > section.start
                && fill.is_bounded_by(run.filling)
        });
        let caves = caves.flat_map(|(cell, run)| [(cell, run.bottom), (cell, run.top)]);
        let optics = self.fill_optics(fill);
        (self.voxels).fill_between(ground.chain(water).chain(caves).map(edge), optics);
        if (fill, self.purpose) == (Fill::Ground, Purpose::Light) {
            self.add_glow(relief);
        }
    }

    #[inline]
    fn stroke(&mut self, stroke: Stroke) {
        let optics = match self.purpose {
            Purpose::Light => stroke.optics,
            Purpose::Water => self.optics(stroke.block),
        };
        let y = (stroke.y - self.heights.start) as usize;
        self.voxels.set_row(y, stroke.row, stroke.cols, optics);
    }

    fn edits(&mut self, _: SectionCoordinates, edits: &SectionEdits) {
        edits.block_rows().for_each(|(at, block)| {
            (self.voxels).set_row(at.y, at.row, at.cols, self.optics(block));
        });
    }

    fn flows(&mut self, _: SectionCoordinates, edits: &SectionEdits) {
        if self.purpose == Purpose::Light {
            let water = self.fill_optics(Fill::Water);
            let flows = edits.flow_rows().filter(|(_, flow)| !flow.is_shared);
            flows.for_each(|(at, _)| self.voxels.set_row(at.y, at.row, at.cols, water));
        }
    }
}
