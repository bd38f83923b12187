//! The terrain of a chunk and the eight round it, read by cell.

use std::ops::Range;
use std::sync::Arc;

use hexfall_hex::{
    CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, OffsetCoordinates, WorldSize,
};

use crate::definition::limits::REACH;
use crate::{Terrain, ZoningType};

// A rival stands up to two reaches away, and its footprint's slope is read a reach and a cell
// beyond that. All of it must lie in the chunks next door.
const _: () = assert!(3 * REACH < CHUNK_SIZE);

/// Where each of three chunks in a line starts, from the middle one.
const CHUNK_STARTS: [i32; 3] = [-CHUNK_SIZE, 0, CHUNK_SIZE];

pub(super) struct Neighborhood {
    /// The first cell of the middle chunk.
    corner: OffsetCoordinates,
    /// Row by row. `None` is outside the world.
    chunks: [[Option<Arc<Terrain>>; 3]; 3],
    pub sea_level: i16,
    pub has_start_zone: bool,
}

/// Cells counted from the first of the middle chunk.
pub(super) struct Rectangle {
    rows: Range<i32>,
    cols: Range<i32>,
}

/// One cell of the world. Its fields are read only when asked for.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub hex: HexCoordinates,
    terrain: &'a Terrain,
    index: usize,
}

impl Neighborhood {
    pub fn new(
        middle: ChunkCoordinates,
        size: WorldSize,
        sea_level: i16,
        terrain: &mut impl FnMut(ChunkCoordinates) -> Arc<Terrain>,
    ) -> Self {
        let chunks = [-1, 0, 1].map(|dz| {
            let row = [-1, 0, 1].map(|dx| middle.shifted(dx, dz));
            row.map(|chunk| size.contains_chunk(chunk).then(|| terrain(chunk)))
        });
        let start = ZoningType::Start.to_code();
        let has_start_zone = chunks
            .iter()
            .flatten()
            .flatten()
            .any(|terrain| terrain.zoning_type.contains(&start));
        Self {
            corner: middle.offset_at(CellIndex::default()),
            chunks,
            sea_level,
            has_start_zone,
        }
    }

    /// The cell at `hex`, unless it is outside the world.
    #[inline]
    pub fn site(&self, hex: HexCoordinates) -> Option<Site<'_>> {
        let offset = hex.to_offset();
        let slot = |from_corner: i32| (from_corner.div_euclid(CHUNK_SIZE) + 1) as usize;
        let row = self.chunks.get(slot(offset.row - self.corner.row))?;
        let terrain = row.get(slot(offset.col - self.corner.col))?.as_deref()?;
        Some(Site {
            hex,
            terrain,
            index: offset.cell_index().get(),
        })
    }

    /// Visits the cells of `area` that lie in the world, a chunk at a time.
    #[inline]
    pub fn for_each_site(&self, area: Rectangle, mut visit: impl FnMut(Site)) {
        for (chunks, top) in self.chunks.iter().zip(CHUNK_STARTS) {
            for (terrain, left) in chunks.iter().zip(CHUNK_STARTS) {
                let Some(terrain) = terrain.as_deref() else {
                    continue;
                };
                let cols = area.cols.start.max(left)..area.cols.end.min(left + CHUNK_SIZE);
                for row in area.rows.start.max(top)..area.rows.end.min(top + CHUNK_SIZE) {
                    let first =
                        OffsetCoordinates::new(self.corner.row + row, self.corner.col + cols.start);
                    let (mut hex, index) = (first.to_hex(), first.cell_index().get());
                    for index in index..index + cols.len() {
                        visit(Site {
                            hex,
                            terrain,
                            index,
                        });
                        hex.x += 1;
                    }
                }
            }
        }
    }
}

impl Rectangle {
    /// The middle chunk.
    pub const CHUNK: Self = Self {
        rows: 0..CHUNK_SIZE,
        cols: 0..CHUNK_SIZE,
    };

    /// The four sides of a band round the middle chunk.
    pub fn band(width: u32) -> [Self; 4] {
        let (before, after) = (-(width as i32), CHUNK_SIZE + width as i32);
        [
            (before..0, before..after),
            (0..CHUNK_SIZE, before..0),
            (0..CHUNK_SIZE, CHUNK_SIZE..after),
            (CHUNK_SIZE..after, before..after),
        ]
        .map(|(rows, cols)| Self { rows, cols })
    }
}

impl Site<'_> {
    #[inline]
    pub fn elevation(self) -> i16 {
        self.terrain.elevation[self.index]
    }

    /// At most 0 on dry land.
    #[inline]
    pub fn water_depth(self) -> i16 {
        self.terrain.water_level[self.index].saturating_sub(self.elevation())
    }

    #[inline]
    pub fn biomes(self) -> [u16; 2] {
        [
            self.terrain.biome_id[self.index],
            self.terrain.second_biome_id[self.index],
        ]
    }

    /// The weights of [`Self::biomes`], which sum to 1.
    pub fn biome_weights(self) -> [f64; 2] {
        let first = f64::from(self.terrain.biome_blend[self.index]) / f64::from(u8::MAX);
        [first, 1.0 - first]
    }

    /// Whether a cave comes within `depth` of the surface.
    pub fn is_hollow_within(self, depth: i16) -> bool {
        let runs = self.terrain.underground.runs(self.hex.cell_index());
        runs.iter()
            .any(|run| run.is_hollow() && run.top > self.elevation() - depth)
    }

    pub fn is_in_start_zone(self) -> bool {
        self.terrain.zoning_type[self.index] == ZoningType::Start.to_code()
    }
}
