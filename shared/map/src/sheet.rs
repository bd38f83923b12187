//! A value for each cell of some whole rows of a world.

use std::ops::Range;

use hexfall_hex::{CHUNK_SIZE, OffsetCoordinates, WorldSize};
use rayon::prelude::*;

pub struct Sheet<T> {
    rows: Range<i32>,
    cols: i32,
    values: Vec<Vec<T>>,
}

impl<T: Send> Sheet<T> {
    /// Covers a row of chunks, and `margin` rows of cells on each side of it.
    pub fn new(
        size: WorldSize,
        chunk_z: i32,
        margin: i32,
        value: impl Fn(OffsetCoordinates) -> T + Sync,
    ) -> Self {
        let first = chunk_z * CHUNK_SIZE;
        let rows = (first - margin).max(0)..(first + CHUNK_SIZE + margin).min(size.rows());
        let row = |row| {
            (0..size.cols())
                .map(|col| value(OffsetCoordinates::new(row, col)))
                .collect()
        };
        Self {
            values: rows.clone().into_par_iter().map(row).collect(),
            rows,
            cols: size.cols(),
        }
    }

    /// The value at a cell, or at the nearest cell that the sheet has.
    pub fn nearest(&self, row: i32, col: i32) -> &T {
        let row = row.clamp(self.rows.start, self.rows.end - 1) - self.rows.start;
        &self.values[row as usize][col.clamp(0, self.cols - 1) as usize]
    }

    pub fn get_mut(&mut self, cell: OffsetCoordinates) -> Option<&mut T> {
        let row = self
            .values
            .get_mut(usize::try_from(cell.row - self.rows.start).ok()?)?;
        row.get_mut(usize::try_from(cell.col).ok()?)
    }
}
