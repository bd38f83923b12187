//! Where a section is in the world, and where a voxel is in its section.

use std::fmt;

use hexfall_hex::{CHUNK_CELLS, CHUNK_SIZE, CellIndex, ChunkCoordinates, VoxelCoordinates};

/// Voxels along each edge of a section.
pub const SECTION_SIZE: i32 = CHUNK_SIZE;

/// Voxels in a section.
pub const SECTION_VOXELS: usize = CHUNK_CELLS * SIDE;

/// [`SECTION_SIZE`], for indexing.
pub(crate) const SIDE: usize = SECTION_SIZE as usize;

/// 32 x 32 x 32 voxels of one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectionCoordinates {
    /// The chunk.
    pub chunk: ChunkCoordinates,
    /// The height in sections: a voxel's `y.div_euclid(32)`.
    pub y: i32,
}

impl SectionCoordinates {
    /// Section `y` of `chunk`.
    pub const fn new(chunk: ChunkCoordinates, y: i32) -> Self {
        Self { chunk, y }
    }

    /// The section that holds `voxel`, and the voxel's place in it.
    #[inline]
    pub const fn locate(voxel: VoxelCoordinates, dimension: u32) -> (Self, VoxelIndex) {
        let hex = voxel.to_hex();
        let chunk = ChunkCoordinates::from_hex(hex, dimension);
        let section = Self::new(chunk, voxel.y.div_euclid(SECTION_SIZE));
        (section, VoxelIndex::from_cell(hex.cell_index(), voxel.y))
    }

    /// The voxel at `index` in this section.
    pub const fn voxel_at(self, index: VoxelIndex) -> VoxelCoordinates {
        let y = self.bottom().wrapping_add(index.y() as i32);
        VoxelCoordinates::from_hex(self.chunk.hex_at(index.cell()), y)
    }

    /// The height of this section's lowest voxels.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.wrapping_mul(SECTION_SIZE)
    }
}

impl fmt::Display for SectionCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "section {} of chunk {}", self.y, self.chunk)
    }
}

/// A voxel's place in its section: `y * 1024 + row * 32 + col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoxelIndex(u16);

impl VoxelIndex {
    /// The voxel with this index, if it is below [`SECTION_VOXELS`].
    pub const fn new(index: usize) -> Option<Self> {
        if index < SECTION_VOXELS {
            Some(Self(index as u16))
        } else {
            None
        }
    }

    /// The voxel at `col`, `y` and `row`, each taken modulo 32.
    #[inline]
    pub const fn at(col: usize, y: usize, row: usize) -> Self {
        Self(((y % SIDE) * CHUNK_CELLS + (row % SIDE) * SIDE + col % SIDE) as u16)
    }

    /// The voxel of `cell` at the world height `y`.
    #[inline]
    pub const fn from_cell(cell: CellIndex, y: i32) -> Self {
        Self::at(cell.col(), y.rem_euclid(SECTION_SIZE) as usize, cell.row())
    }

    /// Every voxel of a section, in order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..SECTION_VOXELS as u16).map(Self)
    }

    /// The index as a number.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The height above the section's bottom, 0-31.
    #[inline]
    pub const fn y(self) -> usize {
        self.get() / CHUNK_CELLS
    }

    /// The cell whose column holds the voxel.
    #[inline]
    pub const fn cell(self) -> CellIndex {
        CellIndex::from_row_col(self.get() / SIDE % SIDE, self.get() % SIDE)
    }
}
