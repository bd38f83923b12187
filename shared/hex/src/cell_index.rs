//! A cell's place in its chunk.

/// Cells along each side of a chunk.
pub const CHUNK_SIZE: i32 = 32;

/// Cells in a chunk.
pub const CHUNK_CELLS: usize = SIDE * SIDE;

const SIDE: usize = CHUNK_SIZE as usize;

/// `row * 32 + col` within a chunk: the index into each of its per-cell vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellIndex(u16);

impl CellIndex {
    /// The cell with this index, or `None` from 1,024 on.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < CHUNK_CELLS {
            Some(Self(index as u16))
        } else {
            None
        }
    }

    /// The cell at `row` and `col`, each taken modulo 32.
    #[inline]
    pub const fn from_row_col(row: usize, col: usize) -> Self {
        Self((row % SIDE * SIDE + col % SIDE) as u16)
    }

    /// Every cell of a chunk, in order.
    #[inline]
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..CHUNK_CELLS as u16).map(Self)
    }

    /// The index, below 1,024.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The row within the chunk, below 32.
    #[inline]
    pub const fn row(self) -> usize {
        self.get() / SIDE
    }

    /// The column within the chunk, below 32.
    #[inline]
    pub const fn col(self) -> usize {
        self.get() % SIDE
    }
}
