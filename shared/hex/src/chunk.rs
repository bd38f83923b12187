//! Chunks and their keys.

use std::fmt;

use crate::{CHUNK_CELLS, CHUNK_SIZE, CellIndex, HexCoordinates, OffsetCoordinates};

/// The highest dimension. Each dimension is a world of its own.
pub const MAX_DIMENSION: u32 = 999;

/// A key gives three decimal digits each to the dimension, z and x.
const KEY_BASE: i64 = 1000;

/// A chunk: 32 x 32 cells in offset coordinates, in one dimension.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ChunkCoordinates {
    /// Chunks east of the origin.
    pub x: i32,
    /// Chunks south of the origin.
    pub z: i32,
    /// The world that the chunk belongs to.
    pub dimension: u32,
}

impl ChunkCoordinates {
    /// The chunk at `(x, z)` of `dimension`.
    #[inline]
    pub const fn new(x: i32, z: i32, dimension: u32) -> Self {
        Self { x, z, dimension }
    }

    /// The chunk that holds `hex`.
    #[inline]
    pub const fn from_hex(hex: HexCoordinates, dimension: u32) -> Self {
        Self::from_offset(hex.to_offset(), dimension)
    }

    /// The chunk that holds `offset`.
    #[inline]
    pub const fn from_offset(offset: OffsetCoordinates, dimension: u32) -> Self {
        let x = offset.col.div_euclid(CHUNK_SIZE);
        let z = offset.row.div_euclid(CHUNK_SIZE);
        Self::new(x, z, dimension)
    }

    /// One of this chunk's cells, by row and column in the world.
    #[inline]
    pub const fn offset_at(self, cell: CellIndex) -> OffsetCoordinates {
        OffsetCoordinates::new(
            self.z.wrapping_mul(CHUNK_SIZE) + cell.row() as i32,
            self.x.wrapping_mul(CHUNK_SIZE) + cell.col() as i32,
        )
    }

    /// One of this chunk's cells, in axial coordinates.
    #[inline]
    pub const fn hex_at(self, cell: CellIndex) -> HexCoordinates {
        self.offset_at(cell).to_hex()
    }

    /// The chunk `dx` to the east and `dz` to the south.
    #[inline]
    pub const fn shifted(self, dx: i32, dz: i32) -> Self {
        let (x, z) = (self.x.wrapping_add(dx), self.z.wrapping_add(dz));
        Self::new(x, z, self.dimension)
    }

    /// The 3 x 3 chunks centred on this one, row by row from the north-west.
    pub fn surrounding(self) -> [Self; 9] {
        std::array::from_fn(|i| self.shifted(i as i32 % 3 - 1, i as i32 / 3 - 1))
    }

    /// The square of chunks that reaches `radius` each way, row by row from the north-west.
    pub fn within(self, radius: u16) -> impl Iterator<Item = Self> {
        let radius = i32::from(radius);
        (-radius..=radius)
            .flat_map(move |dz| (-radius..=radius).map(move |dx| self.shifted(dx, dz)))
    }

    /// The radius of the smallest square round this chunk that holds `other`, whatever its dimension.
    pub fn distance_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.z.abs_diff(other.z))
    }

    /// The key of this chunk's rows: `dimension * 1_000_000 + z * 1000 + x + 1`.
    ///
    /// It is `None` unless all three are in `0..1000`, where keys are unique. To refuse chunks
    /// outside one world as well, use [`WorldSize::chunk_id`](crate::WorldSize::chunk_id).
    pub fn to_index(self) -> Option<ChunkId> {
        let digits = [self.dimension.into(), self.z.into(), self.x.into()];
        let key = digits.into_iter().try_fold(0, |key, digit: i64| {
            let fits = (0..KEY_BASE).contains(&digit);
            fits.then(|| key * KEY_BASE + digit)
        })?;
        Some(ChunkId(key + 1))
    }

    /// The chunk that has this key.
    pub const fn from_index(id: ChunkId) -> Self {
        let key = id.0 - 1;
        Self::new(
            (key % KEY_BASE) as i32,
            (key / KEY_BASE % KEY_BASE) as i32,
            (key / KEY_BASE / KEY_BASE) as u32,
        )
    }
}

impl fmt::Display for ChunkCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.z)
    }
}

/// A chunk's key, the `chunk_id` of every table. It always names a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId(i64);

impl ChunkId {
    /// The key with this value, or `None` if no chunk has it.
    pub const fn new(id: i64) -> Option<Self> {
        if id >= 1 && id <= KEY_BASE.pow(3) {
            Some(Self(id))
        } else {
            None
        }
    }

    /// The value in a `chunk_id` column.
    pub const fn get(self) -> i64 {
        self.0
    }

    /// The id of one of this chunk's cells, and of the resource generated on it.
    pub const fn to_cell_id(self, cell: CellIndex) -> u64 {
        self.0 as u64 * CHUNK_CELLS as u64 + cell.get() as u64
    }

    /// The chunk and cell that a cell's or a generated resource's id names.
    pub fn from_cell_id(id: u64) -> Option<(Self, CellIndex)> {
        let chunk = Self::new((id / CHUNK_CELLS as u64) as i64)?;
        Some((chunk, CellIndex::new((id % CHUNK_CELLS as u64) as usize)?))
    }
}

impl fmt::Display for ChunkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
