//! Which block is where: one ordered stack of layers.
//!
//! Single voxels, the light engine's sections and the views of chunks all come from [`STACK`]. A
//! voxel is read from the top layer down, and anything larger is painted from the bottom up.

use std::ops::Range;

use hexfall_hex::CellIndex;
use hexfall_light::SectionCoordinates;
use hexfall_terrain::{Filling, Run, Sample, Terrain};

use crate::relief::Relief;
use crate::shape::{ChunkShapes, ShapeKind, Stroke};
use crate::{AIR, BlockId, Catalog, SectionEdits};

/// The layers from the bottom up. Each hides those before it, and under them all is air.
pub(crate) const STACK: [Layer; 6] = [
    Layer::Fill(Fill::Water),
    Layer::Shapes(ShapeKind::Resource),
    Layer::Fill(Fill::Ground),
    Layer::Shapes(ShapeKind::Structure),
    Layer::Edits,
    Layer::Flow,
];

/// One source of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Fill(Fill),
    /// The shapes of this kind that are standing.
    Shapes(ShapeKind),
    /// What has been dug or built.
    Edits,
    /// Water that has flowed into air.
    Flow,
}

/// A layer that the terrain gives. Ground has caves and ore in it, and water their pools too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Water,
    Ground,
}

impl Fill {
    /// Whether it is all that the chunk has below `height`, with nothing that glows.
    fn is_solid_below(self, relief: &Relief, height: i32) -> bool {
        self == Self::Ground && height <= relief.lowest_ground
    }

    /// Whether it can show anywhere in the chunk at `heights`.
    fn shows_at(self, relief: &Relief, heights: &Range<i32>) -> bool {
        match self {
            Self::Water => relief.has_water_at(heights),
            Self::Ground => heights.start < relief.highest_ground,
        }
    }

    /// Whether it begins or ends where a run of this `filling` does.
    #[inline]
    pub fn is_bounded_by(self, filling: Filling) -> bool {
        match filling {
            Filling::Air { .. } => self == Self::Ground,
            Filling::Water => true,
            Filling::Rock(_) => false,
        }
    }
}

/// The fields of a cell that decide its fills.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainColumn<'a> {
    pub elevation: i16,
    pub water_level: i16,
    biome_id: u16,
    pub runs: &'a [Run],
}

impl<'a> TerrainColumn<'a> {
    #[inline]
    pub fn new(terrain: &'a Terrain, cell: CellIndex) -> Self {
        Self {
            elevation: terrain.elevation[cell.get()],
            water_level: terrain.water_level[cell.get()],
            biome_id: terrain.biome_id[cell.get()],
            runs: terrain.underground.runs(cell),
        }
    }

    /// The first height above both ground and water.
    #[inline]
    pub fn surface(self) -> i32 {
        self.elevation.max(self.water_level).into()
    }

    /// The fill that has the voxel at `y`, with its block. No voxel is in both.
    #[inline]
    pub fn fill_at(self, catalog: &Catalog, y: i32) -> Option<(Fill, BlockId)> {
        if y >= self.elevation.into() {
            return (y < self.water_level.into()).then(|| (Fill::Water, catalog.water()));
        }
        match self.filling(y) {
            Some(Filling::Air { .. }) => None,
            Some(Filling::Water) => Some((Fill::Water, catalog.water())),
            Some(Filling::Rock(block)) => Some((Fill::Ground, block)),
            None => Some((Fill::Ground, self.stratum(catalog, y))),
        }
    }

    /// The block at `y` where there are no shapes or edits.
    #[inline]
    pub fn block(self, catalog: &Catalog, y: i32) -> BlockId {
        self.fill_at(catalog, y).map_or(AIR, |(_, block)| block)
    }

    /// The block at `y`, as if its caves were solid.
    #[inline]
    pub fn uncut_block(self, catalog: &Catalog, y: i32) -> BlockId {
        match self.is_in_cave(y) {
            true => self.stratum(catalog, y),
            false => self.block(catalog, y),
        }
    }

    #[inline]
    pub fn is_in_cave(self, y: i32) -> bool {
        self.filling(y)
            .is_some_and(|filling| Fill::Ground.is_bounded_by(filling))
    }

    #[inline]
    fn filling(self, y: i32) -> Option<Filling> {
        let run = self.runs.iter().find(|run| y < run.top.into())?;
        (y >= run.bottom.into()).then_some(run.filling)
    }

    #[inline]
    fn stratum(self, catalog: &Catalog, y: i32) -> BlockId {
        let biome = catalog.biome(self.biome_id);
        let biome = biome.unwrap_or(&catalog.rows().biomes[0]);
        biome.ground_block(self.elevation, self.water_level > self.elevation, y)
    }
}

impl Catalog {
    /// The highest block of the ground at a sample of the overview.
    pub fn sampled_ground(&self, sample: Sample) -> BlockId {
        let column = TerrainColumn {
            elevation: sample.elevation,
            water_level: sample.water_level,
            biome_id: sample.biome_id,
            runs: &[],
        };
        (sample.paving).unwrap_or_else(|| column.stratum(self, i32::from(sample.elevation) - 1))
    }

    /// The highest block of a cell's ground as it was generated, or would be but for a cave's mouth.
    pub fn top_ground(&self, terrain: &Terrain, cell: CellIndex) -> BlockId {
        let column = TerrainColumn::new(terrain, cell);
        column.uncut_block(self, i32::from(column.elevation) - 1)
    }
}

/// What layers are painted on. It starts as air, and each call covers what is there.
pub(crate) trait Canvas {
    /// Paints all of the canvas with `fill`.
    fn cover(&mut self, fill: Fill);

    /// Paints the voxels that `fill` has in a chunk.
    fn fill(&mut self, fill: Fill, relief: &Relief);

    /// Paints one row of a shape.
    fn stroke(&mut self, stroke: Stroke);

    /// Paints the edited voxels of a section.
    fn edits(&mut self, section: SectionCoordinates, edits: &SectionEdits);

    /// Paints the water that has flowed into a section.
    fn flows(&mut self, section: SectionCoordinates, edits: &SectionEdits);
}

/// What the layers hold in some heights of one chunk.
pub(crate) struct Layers<'a> {
    pub heights: Range<i32>,
    pub relief: &'a Relief,
    pub shapes: &'a ChunkShapes<'a>,
    pub edits: &'a [(SectionCoordinates, &'a SectionEdits)],
}

impl Layers<'_> {
    /// Paints the stack, leaving out the layers that cannot show.
    pub fn paint(&self, canvas: &mut impl Canvas) {
        let (relief, Range { start, end }) = (self.relief, self.heights.clone());
        let hides_all_below =
            |layer: &Layer| matches!(layer, Layer::Fill(fill) if fill.is_solid_below(relief, end));
        let lowest = STACK.iter().rposition(hides_all_below).unwrap_or(0);
        for layer in &STACK[lowest..] {
            match *layer {
                Layer::Fill(fill) if hides_all_below(layer) => canvas.cover(fill),
                Layer::Fill(fill) if fill.shows_at(relief, &self.heights) => {
                    canvas.fill(fill, relief);
                }
                Layer::Fill(_) => {}
                Layer::Shapes(kind) => {
                    self.shapes
                        .paint(kind, start..end, |stroke| canvas.stroke(stroke));
                }
                Layer::Edits => {
                    for &(section, edits) in self.edits {
                        canvas.edits(section, edits);
                    }
                }
                Layer::Flow => {
                    for &(section, edits) in self.edits {
                        canvas.flows(section, edits);
                    }
                }
            }
        }
    }
}
