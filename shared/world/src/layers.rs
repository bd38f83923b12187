//! Which block is where: one ordered stack of layers.
//!
//! Single voxels, the light engine's sections and the views of chunks all come from [`STACK`]. A
//! voxel is read from the top layer down, and anything larger is painted from the bottom up.

use std::ops::Range;

use hexfall_hex::CellIndex;
use hexfall_light::SectionCoordinates;
use hexfall_worldgen::Terrain;

use crate::relief::Relief;
use crate::shape::{ChunkShapes, ShapeKind, Stroke};
use crate::{AIR, BlockId, Catalog, SectionEdits};

/// The layers from the bottom up. Each hides those before it, and under them all is air.
pub(crate) const STACK: [Layer; 5] = [
    Layer::Fill(Fill::Water),
    Layer::Shapes(ShapeKind::Resource),
    Layer::Fill(Fill::Ground),
    Layer::Shapes(ShapeKind::Structure),
    Layer::Edits,
];

/// One source of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Fill(Fill),
    /// The shapes of this kind that are standing.
    Shapes(ShapeKind),
    /// What has been dug or built.
    Edits,
}

/// A layer that takes every voxel of a column below a height which the terrain gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Water,
    Ground,
}

impl Fill {
    /// For each cell, the first height that it leaves free.
    #[inline]
    pub fn tops(self, terrain: &Terrain) -> &[i16] {
        match self {
            Self::Water => &terrain.water_level,
            Self::Ground => &terrain.elevation,
        }
    }

    /// Whether it takes every voxel of the chunk that lies below `height`.
    fn is_solid_below(self, relief: &Relief, height: i32) -> bool {
        self == Self::Ground && height <= relief.lowest_ground
    }

    /// Whether it can show anywhere in the chunk from `height` up.
    fn shows_from(self, relief: &Relief, height: i32) -> bool {
        match self {
            Self::Water => relief.has_water && height < relief.highest_surface,
            Self::Ground => height < relief.highest_ground,
        }
    }
}

/// The fields of a cell that decide its fills.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainColumn {
    pub elevation: i16,
    pub water_level: i16,
    biome_id: u16,
}

impl TerrainColumn {
    pub fn new(terrain: &Terrain, cell: CellIndex) -> Self {
        Self {
            elevation: terrain.elevation[cell.get()],
            water_level: terrain.water_level[cell.get()],
            biome_id: terrain.biome_id[cell.get()],
        }
    }

    /// The first height above both ground and water.
    #[inline]
    pub fn surface(self) -> i32 {
        self.elevation.max(self.water_level).into()
    }

    /// The block that `fill` has at `y`, if it reaches so high.
    #[inline]
    pub fn fill_block(self, catalog: &Catalog, fill: Fill, y: i32) -> Option<BlockId> {
        match fill {
            Fill::Water => (y < self.water_level.into()).then(|| catalog.water()),
            Fill::Ground => (y < self.elevation.into()).then(|| {
                let biome = catalog.biome(self.biome_id);
                let biome = biome.unwrap_or(&catalog.rows().biomes[0]);
                biome.ground_block(self.elevation, self.water_level > self.elevation, y)
            }),
        }
    }

    /// The block at `y` where there are no shapes or edits.
    #[inline]
    pub fn block(self, catalog: &Catalog, y: i32) -> BlockId {
        let block_of = |layer: &Layer| match *layer {
            Layer::Fill(fill) => self.fill_block(catalog, fill, y),
            Layer::Shapes(_) | Layer::Edits => None,
        };
        STACK.iter().rev().find_map(block_of).unwrap_or(AIR)
    }
}

impl Catalog {
    /// The highest block of a cell's ground as it was generated.
    pub fn top_ground(&self, terrain: &Terrain, cell: CellIndex) -> BlockId {
        let column = TerrainColumn::new(terrain, cell);
        column.block(self, i32::from(column.elevation) - 1)
    }
}

/// What layers are painted on. It starts as air, and each call covers what is there.
pub(crate) trait Canvas {
    /// Paints all of the canvas with `fill`.
    fn cover(&mut self, fill: Fill);

    /// Paints each column with `fill`, below its entry in `tops`.
    fn fill(&mut self, fill: Fill, tops: &[i16]);

    /// Paints one row of a shape.
    fn stroke(&mut self, stroke: Stroke);

    /// Paints the edited voxels of a section.
    fn edits(&mut self, section: SectionCoordinates, edits: &SectionEdits);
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
                Layer::Fill(fill) if fill.shows_from(relief, start) => {
                    canvas.fill(fill, fill.tops(&relief.terrain));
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
            }
        }
    }
}
