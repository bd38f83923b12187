//! A chunk's worth of cells with a halo of one.

use std::ops::Range;

use hexfall_hex::{CHUNK_SIZE, CellIndex, OffsetCoordinates};

use crate::math::{Point, ROW_SPACING};

pub const SIDE: i32 = CHUNK_SIZE + 2;
pub const WINDOW_CELLS: usize = (SIDE * SIDE) as usize;

#[derive(Clone, Copy)]
pub struct Window {
    /// The first cell of the halo.
    pub first: OffsetCoordinates,
}

impl Window {
    /// The window whose first cell inside the halo is `corner`.
    pub fn round(corner: OffsetCoordinates) -> Self {
        Self {
            first: OffsetCoordinates::new(corner.row - 1, corner.col - 1),
        }
    }

    /// The corners of a box that reaches `margin` past all its cells.
    pub fn bounds(self, margin: f32) -> [Point; 2] {
        let first = Point::new(self.first.col as f32, self.first.row as f32 * ROW_SPACING);
        let (side, margin) = (SIDE as f32, Point::new(margin, margin));
        [
            first - margin,
            first + Point::new(side, side * ROW_SPACING) + margin,
        ]
    }

    /// All its cells, in order of [`Self::index`].
    pub fn cells(self) -> impl Iterator<Item = OffsetCoordinates> {
        let OffsetCoordinates { row, col } = self.first;
        (0..SIDE * SIDE)
            .map(move |index| OffsetCoordinates::new(row + index / SIDE, col + index % SIDE))
    }

    #[inline]
    pub fn index(self, cell: OffsetCoordinates) -> usize {
        ((cell.row - self.first.row) * SIDE + cell.col - self.first.col) as usize
    }

    /// The indices of the six cells round one that is inside the halo.
    #[inline]
    pub fn neighbors(self, cell: OffsetCoordinates) -> [usize; 6] {
        let (here, side) = (self.index(cell), SIDE as usize);
        // An odd row lies half a cell to the east.
        let east = here + (cell.row & 1) as usize;
        let [above, below] = [east - side, east + side];
        [here - 1, here + 1, above - 1, above, below - 1, below]
    }

    /// One of the cells inside the halo.
    #[inline]
    pub fn inner(self, cell: CellIndex) -> OffsetCoordinates {
        let (row, col) = (cell.row() as i32, cell.col() as i32);
        OffsetCoordinates::new(self.first.row + 1 + row, self.first.col + 1 + col)
    }

    /// The cells inside the halo that lie in a box, each with its place among them.
    #[inline]
    pub fn inner_cells(
        self,
        bounds: [Point; 2],
    ) -> impl Iterator<Item = (CellIndex, OffsetCoordinates)> {
        let (rows, cols) = self.overlap(bounds);
        let inside = |span: Range<i32>, first: i32| {
            span.start.max(first + 1)..span.end.min(first + 1 + CHUNK_SIZE)
        };
        let (first, cols) = (self.first, inside(cols, self.first.col));
        let rows = if cols.is_empty() {
            0..0
        } else {
            inside(rows, first.row)
        };
        rows.flat_map(move |row| {
            cols.clone().map(move |col| {
                let [down, across] =
                    [row - first.row, col - first.col].map(|steps| steps as usize - 1);
                (
                    CellIndex::from_row_col(down, across),
                    OffsetCoordinates::new(row, col),
                )
            })
        })
    }

    /// Its rows and columns that hold every cell in a box.
    pub fn overlap(self, [first, last]: [Point; 2]) -> (Range<i32>, Range<i32>) {
        let span = |from: f32, to: f32, start: i32| {
            (from as i32).max(start)..(to as i32 + 1).min(start + SIDE)
        };
        let rows = span(first.z / ROW_SPACING, last.z / ROW_SPACING, self.first.row);
        (rows, span(first.x, last.x, self.first.col))
    }
}

#[inline]
pub fn centre(cell: OffsetCoordinates) -> Point {
    Point::new(
        cell.col as f32 + 0.5 * (cell.row & 1) as f32,
        cell.row as f32 * ROW_SPACING,
    )
}
