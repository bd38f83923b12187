//! A value for each cell of some rows of a world.

use std::ops::Range;

use hexfall_hex::{CHUNK_SIZE, OffsetCoordinates, WorldSize};
use hexfall_worldgen::Strip;
use rayon::prelude::*;

pub struct Sheet<T> {
    rows: Range<i32>,
    cols: Range<i32>,
    values: Vec<Vec<T>>,
}

impl<T: Send> Sheet<T> {
    /// Covers a strip's own row of chunks, and `margin` rows of cells on each side of it.
    pub fn new(
        size: WorldSize,
        strip: &Strip,
        margin: i32,
        value: impl Fn(OffsetCoordinates) -> T + Sync,
    ) -> Self {
        let first = strip.z() * CHUNK_SIZE;
        let west = (strip.chunks().first()).map_or(0, |chunk| chunk.coordinates.x * CHUNK_SIZE);
        let cols = west..west + strip.chunks().len() as i32 * CHUNK_SIZE;
        let rows = (first - margin).max(0)..(first + CHUNK_SIZE + margin).min(size.rows());
        let row = |row| {
            (cols.clone())
                .map(|col| value(OffsetCoordinates::new(row, col)))
                .collect()
        };
        Self {
            values: rows.clone().into_par_iter().map(row).collect(),
            rows,
            cols,
        }
    }

    /// The value at a cell, or at the nearest cell that the sheet has.
    pub fn nearest(&self, row: i32, col: i32) -> &T {
        let row = row.clamp(self.rows.start, self.rows.end - 1) - self.rows.start;
        let col = col.clamp(self.cols.start, self.cols.end - 1) - self.cols.start;
        &self.values[row as usize][col as usize]
    }

    pub fn get_mut(&mut self, cell: OffsetCoordinates) -> Option<&mut T> {
        let row = self
            .values
            .get_mut(usize::try_from(cell.row - self.rows.start).ok()?)?;
        row.get_mut(usize::try_from(cell.col - self.cols.start).ok()?)
    }
}
