//! What lies in a chunk's ground in place of its strata: caves, their pools and linings, and ore.

mod bytes;

use std::ops::Range;

use hexfall_hex::{CHUNK_CELLS, CellIndex};

pub use bytes::DamagedUnderground;

/// For each cell, the runs of voxels that differ from its strata. All lie below its `elevation`.
///
/// ```
/// use hexfall_hex::CellIndex;
/// use hexfall_terrain::{Filling, Run, Underground};
///
/// let cell = CellIndex::from_row_col(2, 5);
/// let pool = [Run::new(-9..-7, Filling::Water), Run::new(-7..-3, Filling::Air { cave: 0 })];
/// let underground = Underground::new(pool.map(|run| (cell, run)).into());
///
/// assert_eq!(underground.runs(cell), pool);
/// assert_eq!(underground.hollows(cell).map(|hollow| hollow.roof).next(), Some(-3));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Underground {
    /// Where each cell's runs start, and where the last one's end. Empty if there are no runs.
    starts: Vec<u32>,
    runs: Vec<Run>,
    /// The cell of each run, so that a pass over them all need not visit every cell.
    cells: Vec<CellIndex>,
    /// Each filling that it has, in order, with the heights that its runs span.
    fillings: Vec<Run>,
}

/// Voxels of one column that hold the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The lowest of them.
    pub bottom: i16,
    /// The first height above them.
    pub top: i16,
    /// What they hold.
    pub filling: Filling,
}

/// What a [`Run`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filling {
    /// The inside of a cave.
    Air {
        /// The network's place in the definition's `caves`.
        cave: u8,
    },
    /// A still pool.
    Water,
    /// The opaque, solid block with this id.
    Rock(u16),
}

/// An opening in one column, from one solid voxel to the next or to the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hollow {
    /// Its lowest voxel.
    pub floor: i16,
    /// The first height above its pool, or `floor` if it is dry.
    pub water_level: i16,
    /// The first height above it. At a mouth, this is the cell's `elevation`.
    pub roof: i16,
    /// The network of its lowest air, if it has any.
    pub cave: Option<u8>,
}

impl Run {
    /// The voxels at `heights`.
    pub const fn new(heights: Range<i16>, filling: Filling) -> Self {
        Self {
            bottom: heights.start,
            top: heights.end,
            filling,
        }
    }

    /// The heights of its voxels.
    #[inline]
    pub fn heights(self) -> Range<i32> {
        self.bottom.into()..self.top.into()
    }

    /// Whether it is air or water.
    #[inline]
    pub fn is_hollow(self) -> bool {
        !matches!(self.filling, Filling::Rock(_))
    }
}

impl Underground {
    /// Takes runs that do not overlap, each with its cell, in any order.
    pub fn new(mut runs: Vec<(CellIndex, Run)>) -> Self {
        if runs.is_empty() {
            return Self::default();
        }
        runs.sort_by_key(|(cell, run)| (*cell, run.bottom));
        let (mut starts, mut fillings) = (vec![0; CHUNK_CELLS + 1], Vec::<Run>::new());
        for &(cell, run) in &runs {
            starts[cell.get() + 1] += 1;
            match fillings.binary_search_by_key(&run.filling, |span| span.filling) {
                Ok(known) => {
                    let span = &mut fillings[known];
                    (span.bottom, span.top) = (span.bottom.min(run.bottom), span.top.max(run.top));
                }
                Err(place) => fillings.insert(place, run),
            }
        }
        (0..CHUNK_CELLS).for_each(|cell| starts[cell + 1] += starts[cell]);
        Self {
            starts,
            runs: runs.iter().map(|&(_, run)| run).collect(),
            cells: runs.iter().map(|&(cell, _)| cell).collect(),
            fillings,
        }
    }

    /// How many runs it has.
    pub fn len(&self) -> usize {
        self.runs.len()
    }

    /// Whether the ground is all strata.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// One cell's runs, from the bottom up.
    #[inline]
    pub fn runs(&self, cell: CellIndex) -> &[Run] {
        match self.starts.get(cell.get()..) {
            Some(&[start, end, ..]) => &self.runs[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Every run, cell by cell.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (CellIndex, Run)> {
        self.cells.iter().copied().zip(self.runs.iter().copied())
    }

    /// Each filling that the chunk has, with the heights that hold all of it.
    pub fn fillings(&self) -> &[Run] {
        &self.fillings
    }

    /// One cell's openings, from the bottom up.
    pub fn hollows(&self, cell: CellIndex) -> impl Iterator<Item = Hollow> {
        let is_one = |a: &Run, b: &Run| a.is_hollow() && b.is_hollow() && a.top == b.bottom;
        let stretches = self.runs(cell).chunk_by(is_one);
        stretches.filter(|runs| runs[0].is_hollow()).map(|runs| {
            let pool = runs.iter().take_while(|run| run.filling == Filling::Water);
            Hollow {
                floor: runs[0].bottom,
                water_level: pool.last().map_or(runs[0].bottom, |run| run.top),
                roof: runs[runs.len() - 1].top,
                cave: runs.iter().find_map(|run| match run.filling {
                    Filling::Air { cave } => Some(cave),
                    _ => None,
                }),
            }
        })
    }
}
