//! Bands: the strips of a section that are worked on at once.
//!
//! A band is eight rows of one layer. A section has 128, numbered `y * 4 + row / 8`, so one
//! integer can say which of them have work to do.

use std::ops::{BitAnd, BitOrAssign};

use crate::coordinates::SIDE;
use crate::levels::Levels;
use crate::rows::Rows;

/// Rows in a band. It is even, so a band's rows have the parity of the section's.
pub(crate) const BAND_ROWS: usize = 8;

pub(crate) const BANDS_PER_LAYER: usize = SIDE / BAND_ROWS;

pub(crate) const BANDS: usize = BANDS_PER_LAYER * SIDE;

/// A set of voxels in one band.
pub(crate) type Band = Rows<BAND_ROWS>;

/// The levels in one band.
pub(crate) type BandLevels = Levels<BAND_ROWS>;

/// The band that holds `row` of layer `y`, and the row's place in that band.
#[inline(always)]
pub(crate) const fn locate_row(y: usize, row: usize) -> (usize, usize) {
    let band = y % SIDE * BANDS_PER_LAYER + row % SIDE / BAND_ROWS;
    (band, row % BAND_ROWS)
}

/// Some of a section's bands. It iterates from the top layer down, the way that sunlight falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BandSet(u128);

impl BandSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    /// The bands of layer `y`.
    pub const fn layer(y: usize) -> Self {
        Self(((1 << BANDS_PER_LAYER) - 1) << (y * BANDS_PER_LAYER))
    }

    /// The band that holds `row`, in every layer.
    pub const fn stack(row: usize) -> Self {
        let first_of_each_layer = u128::MAX / Self::layer(0).0;
        Self(first_of_each_layer << (row / BAND_ROWS))
    }

    #[inline(always)]
    pub fn insert(&mut self, band: usize) {
        self.0 |= 1 << band;
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These bands, with those above and below them.
    #[inline(always)]
    pub fn thickened(self) -> Self {
        Self(self.0 | self.0 << BANDS_PER_LAYER | self.0 >> BANDS_PER_LAYER)
    }
}

impl Iterator for BandSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let band = self.0.checked_ilog2()? as usize;
        self.0 ^= 1 << band;
        Some(band)
    }
}

impl BitAnd for BandSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOrAssign for BandSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
