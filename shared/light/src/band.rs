//! Bands: the strips of a section that are worked on at once.
//!
//! A band is eight rows of one layer. A section has 128, numbered `y * 4 + row / 8`, so four
//! words can say which of them have work to do.

use std::ops::BitAnd;

use crate::coordinates::SIDE;
use crate::levels::Levels;
use crate::rows::{Rows, set_bits};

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

/// A band's layer, and its first row.
#[inline(always)]
pub(crate) const fn band_origin(band: usize) -> (usize, usize) {
    let y = band / BANDS_PER_LAYER % SIDE;
    (y, band % BANDS_PER_LAYER * BAND_ROWS)
}

/// Some of a section's bands: a word of layers for each place in a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BandSet([u32; BANDS_PER_LAYER]);

impl BandSet {
    pub const NONE: Self = Self([0; BANDS_PER_LAYER]);
    pub const ALL: Self = Self([u32::MAX; BANDS_PER_LAYER]);

    /// The set with the word of `layers` that is given for each place.
    #[inline(always)]
    pub fn from_fn(layers: impl Fn(usize) -> u32) -> Self {
        Self(Rows::from_fn(layers).0)
    }

    /// The bands of layer `y`.
    pub const fn layer(y: usize) -> Self {
        Self([1 << y; BANDS_PER_LAYER])
    }

    /// The band that holds `row`, in every layer.
    pub const fn stack(row: usize) -> Self {
        let mut stack = Self::NONE;
        stack.0[row / BAND_ROWS] = u32::MAX;
        stack
    }

    #[inline(always)]
    pub fn insert(&mut self, band: usize) {
        self.0[band % BANDS_PER_LAYER] |= 1 << (band / BANDS_PER_LAYER % SIDE);
    }

    /// These bands, with those above and below them.
    #[inline(always)]
    pub fn thickened(self) -> Self {
        Self(self.0.map(|layers| layers | layers << 1 | layers >> 1))
    }

    #[inline(always)]
    pub fn contains(&self, band: usize) -> bool {
        self.0[band % BANDS_PER_LAYER] >> (band / BANDS_PER_LAYER % SIDE) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for place in 0..BANDS_PER_LAYER {
            for y in set_bits(self.0[place]) {
                visit(y % SIDE * BANDS_PER_LAYER + place);
            }
        }
    }
}

impl BitAnd for BandSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self((Rows(self.0) & Rows(other.0)).0)
    }
}
