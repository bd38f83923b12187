//! Offset coordinates, and their conversion to and from axial ones.

use crate::{CHUNK_SIZE, CellIndex, HexCoordinates, HexDirection};

/// A cell by row and column. Odd rows lie half a cell to the east ("odd-r").
///
/// ```text
/// row 0   0   1   2
/// row 1     0   1   2
/// row 2   0   1   2
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OffsetCoordinates {
    /// Rows south of the origin.
    pub row: i32,
    /// Columns east of the origin.
    pub col: i32,
}

impl OffsetCoordinates {
    /// The cell at `row` and `col`.
    #[inline]
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The same cell as `hex`.
    #[inline]
    pub const fn from_hex(hex: HexCoordinates) -> Self {
        // The shift rounds down, so rows above the origin need no case of their own.
        Self::new(hex.z, hex.x.wrapping_add(hex.z >> 1))
    }

    /// The same cell in axial coordinates.
    #[inline]
    pub const fn to_hex(self) -> HexCoordinates {
        HexCoordinates::new(self.col.wrapping_sub(self.row >> 1), self.row)
    }

    /// The cell one step away.
    #[inline]
    pub fn neighbor(self, direction: HexDirection) -> Self {
        self.to_hex().neighbor(direction).to_offset()
    }

    /// The six cells one step away, in the order of [`HexDirection::all`].
    #[inline]
    pub fn neighbors(self) -> [Self; 6] {
        HexDirection::all().map(|direction| self.neighbor(direction))
    }

    /// This cell's place in its chunk.
    #[inline]
    pub const fn cell_index(self) -> CellIndex {
        let row = self.row.rem_euclid(CHUNK_SIZE);
        let col = self.col.rem_euclid(CHUNK_SIZE);
        CellIndex::from_row_col(row as usize, col as usize)
    }
}

impl HexCoordinates {
    /// The same cell as `offset`.
    #[inline]
    pub const fn from_offset(offset: OffsetCoordinates) -> Self {
        offset.to_hex()
    }

    /// The same cell by row and column.
    #[inline]
    pub const fn to_offset(self) -> OffsetCoordinates {
        OffsetCoordinates::from_hex(self)
    }
}
