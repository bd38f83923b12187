//! A dense grid of cells.

use std::collections::VecDeque;

use crate::{HexCoordinates, OffsetCoordinates};

/// One value for each cell of a rectangle in offset coordinates, stored row by row.
///
/// ```
/// use hexfall_hex::{HexCoordinates, HexGraph, OffsetCoordinates};
///
/// // Five columns by three rows, with a wall down the middle.
/// let open = HexGraph::from_fn(OffsetCoordinates::default(), 5, 3, |hex| hex.to_offset().col != 2);
/// assert_eq!(open.flood_fill([HexCoordinates::ORIGIN], |_, &to| to).len(), 6);
///
/// let steps = open.distances([HexCoordinates::ORIGIN], |_, _| true);
/// assert_eq!(steps.get(HexCoordinates::new(4, 0)), Some(&Some(4)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexGraph<T> {
    origin: OffsetCoordinates,
    width: usize,
    height: usize,
    values: Vec<T>,
}

impl<T> HexGraph<T> {
    /// A grid of `width` columns and `height` rows from cell (0, 0), each holding `value`.
    pub fn new(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(OffsetCoordinates::default(), width, height, |_| {
            value.clone()
        })
    }

    /// A grid whose north-west cell is `origin`, filled by asking `value` about each cell.
    pub fn from_fn(
        origin: OffsetCoordinates,
        width: usize,
        height: usize,
        mut value: impl FnMut(HexCoordinates) -> T,
    ) -> Self {
        let values = (0..width * height).map(|index| value(hex_at(origin, width, index)));
        Self {
            origin,
            width,
            height,
            values: values.collect(),
        }
    }

    /// The north-west cell.
    pub const fn origin(&self) -> OffsetCoordinates {
        self.origin
    }

    /// The number of columns.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// Whether `hex` lies in the grid.
    #[inline]
    pub fn contains(&self, hex: HexCoordinates) -> bool {
        self.index_of(hex).is_some()
    }

    /// The value at `hex`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, hex: HexCoordinates) -> Option<&T> {
        self.values.get(self.index_of(hex)?)
    }

    /// The value at `hex` to change, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, hex: HexCoordinates) -> Option<&mut T> {
        let index = self.index_of(hex)?;
        self.values.get_mut(index)
    }

    /// The values, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (HexCoordinates, &T)> {
        let values = self.values.iter().enumerate();
        values.map(|(index, value)| (hex_at(self.origin, self.width, index), value))
    }

    /// Those neighbours of `hex` that lie in the grid, with their values.
    pub fn neighbors(&self, hex: HexCoordinates) -> impl Iterator<Item = (HexCoordinates, &T)> {
        let around = hex.neighbors().into_iter();
        around.filter_map(|next| Some((next, self.get(next)?)))
    }

    /// A grid of the same cells, each holding `convert` of its value here.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> HexGraph<U> {
        HexGraph {
            origin: self.origin,
            width: self.width,
            height: self.height,
            values: self.values.iter().map(convert).collect(),
        }
    }

    /// The cells reached from `sources` by steps that `can_step(from, to)` allows, nearest first.
    ///
    /// Sources outside the grid are ignored.
    pub fn flood_fill(
        &self,
        sources: impl IntoIterator<Item = HexCoordinates>,
        can_step: impl FnMut(&T, &T) -> bool,
    ) -> Vec<HexCoordinates> {
        let mut reached = Vec::new();
        self.search(sources, can_step, |index, _| {
            reached.push(hex_at(self.origin, self.width, index));
        });
        reached
    }

    /// For each cell, the fewest steps that `can_step(from, to)` allows from any of `sources`.
    ///
    /// A cell that cannot be reached holds `None`.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = HexCoordinates>,
        can_step: impl FnMut(&T, &T) -> bool,
    ) -> HexGraph<Option<u32>> {
        let mut distances = self.map(|_| None);
        self.search(sources, can_step, |index, steps| {
            distances.values[index] = Some(steps);
        });
        distances
    }

    /// Calls `visit(index, steps)` once for each cell reached, breadth first.
    fn search(
        &self,
        sources: impl IntoIterator<Item = HexCoordinates>,
        mut can_step: impl FnMut(&T, &T) -> bool,
        mut visit: impl FnMut(usize, u32),
    ) {
        let mut seen = vec![false; self.values.len()];
        let mut queue: VecDeque<_> = sources
            .into_iter()
            .filter_map(|hex| Some((hex, self.index_of(hex)?, 0)))
            .filter(|&(_, index, _)| !std::mem::replace(&mut seen[index], true))
            .collect();
        while let Some((hex, from, steps)) = queue.pop_front() {
            visit(from, steps);
            for next in hex.neighbors() {
                if let Some(to) = self.index_of(next)
                    && !seen[to]
                    && can_step(&self.values[from], &self.values[to])
                {
                    seen[to] = true;
                    queue.push_back((next, to, steps + 1));
                }
            }
        }
    }

    #[inline]
    fn index_of(&self, hex: HexCoordinates) -> Option<usize> {
        // A cell north or west of the origin wraps to a huge number, so one test covers both ends.
        let offset = hex.to_offset();
        let row = offset.row.wrapping_sub(self.origin.row) as u32 as usize;
        let col = offset.col.wrapping_sub(self.origin.col) as u32 as usize;
        (row < self.height && col < self.width).then(|| row * self.width + col)
    }
}

fn hex_at(origin: OffsetCoordinates, width: usize, index: usize) -> HexCoordinates {
    let row = origin.row.wrapping_add((index / width) as i32);
    let col = origin.col.wrapping_add((index % width) as i32);
    OffsetCoordinates::new(row, col).to_hex()
}
