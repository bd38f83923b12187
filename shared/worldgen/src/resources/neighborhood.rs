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

pub(super) struct Neighborhood {
    /// The first cell of the middle chunk.
    corner: OffsetCoordinates,
    /// Row by row. `None` is outside the world.
    chunks: [[Option<Arc<Terrain>>; 3]; 3],
    pub sea_level: i16,
    pub has_start_zone: bool,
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
        self.site_at(hex.to_offset())
    }

    #[inline]
    fn site_at(&self, offset: OffsetCoordinates) -> Option<Site<'_>> {
        let slot = |from_corner: i32| (from_corner.div_euclid(CHUNK_SIZE) + 1) as usize;
        let row = self.chunks.get(slot(offset.row - self.corner.row))?;
        let terrain = row.get(slot(offset.col - self.corner.col))?.as_deref()?;
        Some(Site {
            hex: offset.to_hex(),
            terrain,
            index: offset.cell_index().get(),
        })
    }

    /// The cells of the middle chunk.
    pub fn inside(&self) -> impl Iterator<Item = Site<'_>> {
        self.rectangle(0..CHUNK_SIZE, 0..CHUNK_SIZE)
    }

    /// The cells in a band round the middle chunk.
    pub fn outside(&self, width: u32) -> impl Iterator<Item = Site<'_>> {
        let (before, after) = (-(width as i32), CHUNK_SIZE + width as i32);
        self.rectangle(before..0, before..after)
            .chain(self.rectangle(0..CHUNK_SIZE, before..0))
            .chain(self.rectangle(0..CHUNK_SIZE, CHUNK_SIZE..after))
            .chain(self.rectangle(CHUNK_SIZE..after, before..after))
    }

    fn rectangle(&self, rows: Range<i32>, cols: Range<i32>) -> impl Iterator<Item = Site<'_>> {
        rows.flat_map(move |row| {
            cols.clone().filter_map(move |col| {
                self.site_at(OffsetCoordinates::new(
                    self.corner.row + row,
                    self.corner.col + col,
                ))
            })
        })
    }
}

impl Site<'_> {
    pub fn elevation(self) -> i16 {
        self.terrain.elevation[self.index]
    }

    /// At most 0 on dry land.
    pub fn water_depth(self) -> i16 {
        self.terrain.water_level[self.index].saturating_sub(self.elevation())
    }

    pub fn biomes(self) -> [u16; 2] {
        [
            self.terrain.biome_id[self.index],
            self.terrain.second_biome_id[self.index],
        ]
    }

    /// The weights of [`Self::biomes`], which sum to 1.
    pub fn biome_weights(self) -> [f32; 2] {
        let first = f32::from(self.terrain.biome_blend[self.index]) / f32::from(u8::MAX);
        [first, 1.0 - first]
    }

    pub fn is_in_start_zone(self) -> bool {
        self.terrain.zoning_type[self.index] == ZoningType::Start.to_code()
    }
}
