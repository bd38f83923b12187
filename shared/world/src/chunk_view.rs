//! One chunk's blocks and light, decoded for drawing.

mod decode;

use std::ops::Range;
use std::sync::Arc;

use hexfall_hex::{CHUNK_CELLS, CellIndex, ChunkCoordinates};
use hexfall_light::VoxelLight;
use hexfall_terrain::Terrain;

use crate::layers::TerrainColumn;
use crate::{BlockId, Catalog, WorldError, WorldStore};
use decode::Depth;

/// A chunk's blocks and light at every height, with lookups in constant time.
///
/// Each column keeps only the voxels from its deepest cave or edit up to its surface and what
/// stands there. Above them is sunlit air, and below them dark water and ground.
#[derive(Clone, Debug)]
pub struct ChunkView {
    coordinates: ChunkCoordinates,
    catalog: Arc<Catalog>,
    terrain: Arc<Terrain>,
    columns: Box<[Column; CHUNK_CELLS]>,
    voxels: Vec<Kept>,
    highest_top: i32,
}

#[derive(Clone, Copy, Debug)]
struct Kept {
    block: BlockId,
    light: VoxelLight,
    /// Whether water stands there, unless the block keeps it out.
    is_flooded: bool,
}

#[derive(Clone, Copy, Debug)]
struct Column {
    /// The height of the lowest kept voxel.
    bottom: i32,
    /// How many voxels are kept.
    length: u32,
    /// Where they start in `voxels`.
    start: u32,
    top: i32,
}

impl Column {
    /// The place in `voxels` of the voxel at `y`, if it is kept.
    #[inline]
    fn place(&self, y: i32) -> Option<usize> {
        let height = y.wrapping_sub(self.bottom) as u32;
        (height < self.length).then(|| (self.start + height) as usize)
    }

    fn heights(&self) -> Range<i32> {
        self.bottom..self.bottom + self.length as i32
    }
}

impl ChunkView {
    /// Decodes `chunk`. The shapes that hang into it come from those of the eight chunks round it
    /// that `store` holds, so make the view again when their resources change.
    ///
    /// # Errors
    ///
    /// If the chunk is outside the world or not stored, or one of its rows is damaged.
    pub fn new(
        catalog: &Arc<Catalog>,
        store: &dyn WorldStore,
        chunk: ChunkCoordinates,
    ) -> Result<Self, WorldError> {
        decode::decode(catalog, store, chunk, Depth::Whole)
    }

    /// Like [`new`](Self::new), but each column is solid below its deepest edit or daylight. That
    /// is all that shows from afar, and it is much less to decode and to mesh.
    pub fn shallow(
        catalog: &Arc<Catalog>,
        store: &dyn WorldStore,
        chunk: ChunkCoordinates,
    ) -> Result<Self, WorldError> {
        decode::decode(catalog, store, chunk, Depth::Shallow)
    }

    /// The chunk that this is a view of.
    #[inline]
    pub fn coordinates(&self) -> ChunkCoordinates {
        self.coordinates
    }

    /// The chunk's terrain.
    #[inline]
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// The height just above a column's highest voxel that is not air.
    #[inline]
    pub fn top(&self, cell: CellIndex) -> i32 {
        self.column(cell).top
    }

    /// The greatest [`top`](Self::top) of any column.
    #[inline]
    pub fn highest_top(&self) -> i32 {
        self.highest_top
    }

    /// The block at any height of a column.
    #[inline]
    pub fn block(&self, cell: CellIndex, y: i32) -> BlockId {
        let column = self.column(cell);
        match column.place(y) {
            Some(place) => self.voxels[place].block,
            None => self.unkept_block(cell, y),
        }
    }

    /// Whether a plant or a torch at this height of a column would stand in water.
    #[inline]
    pub fn is_flooded(&self, cell: CellIndex, y: i32) -> bool {
        match self.column(cell).place(y) {
            Some(place) => self.voxels[place].is_flooded,
            None => self.block(cell, y) == self.catalog.water(),
        }
    }

    /// The stored light at any height of a column.
    #[inline]
    pub fn light(&self, cell: CellIndex, y: i32) -> VoxelLight {
        let column = self.column(cell);
        match column.place(y) {
            Some(place) => self.voxels[place].light,
            None if y < column.bottom => VoxelLight::DARK,
            None => VoxelLight::SKY,
        }
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The heights of a column that are kept. Above them is sunlit air, and below them is dark
    /// water or ground.
    #[inline]
    pub fn detailed_heights(&self, cell: CellIndex) -> Range<i32> {
        self.column(cell).heights()
    }

    /// It is apart so that [`block`](Self::block) is small enough to inline.
    #[inline(never)]
    fn unkept_block(&self, cell: CellIndex, y: i32) -> BlockId {
        TerrainColumn::new(&self.terrain, cell).uncut_block(&self.catalog, y)
    }

    #[inline]
    fn column(&self, cell: CellIndex) -> &Column {
        &self.columns[cell.get() % CHUNK_CELLS]
    }
}
