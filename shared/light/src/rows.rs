//! Rows of voxels as words, one bit to a voxel.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

/// The even positions of a word.
pub(crate) const EVEN_BITS: u32 = 0x5555_5555;

/// The odd positions of a word.
pub(crate) const ODD_BITS: u32 = !EVEN_BITS;

/// The positions of the set bits of `word`, from the lowest: the columns in a row's mask.
#[inline]
pub fn set_bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// A set of voxels in `N` rows of 32. Each operation is a plain loop that compiles to SIMD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Rows<const N: usize>(pub [u32; N]);

impl<const N: usize> Rows<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([u32::MAX; N]);

    /// Every voxel if `filled`, and none otherwise.
    #[inline(always)]
    pub fn all_if(filled: bool) -> Self {
        Self([u32::from(filled).wrapping_neg(); N])
    }

    /// The voxels `bits` of one row.
    #[inline(always)]
    pub fn single(row: usize, bits: u32) -> Self {
        Self::from_fn(|index| if index == row { bits } else { 0 })
    }

    #[inline(always)]
    pub fn from_fn(word: impl Fn(usize) -> u32) -> Self {
        let mut rows = Self::NONE;
        for index in 0..N {
            rows.0[index] = word(index);
        }
        rows
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(u32) -> u32) -> Self {
        Self::from_fn(|index| change(self.0[index]))
    }

    /// All the rows laid over each other.
    #[inline(always)]
    pub fn merged(self) -> u32 {
        self.0.iter().fold(0, |merged, word| merged | word)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.merged() != 0
    }

    #[inline(always)]
    pub fn contains(&self, row: usize, bit: usize) -> bool {
        self.0[row] >> bit & 1 == 1
    }

    /// Takes `other`'s bit wherever `mask` has one.
    #[inline(always)]
    pub fn blend(self, mask: Self, other: Self) -> Self {
        self ^ ((self ^ other) & mask)
    }

    /// Adds the voxels `bits` of one row to the set, or takes them out.
    #[inline(always)]
    pub fn set(&mut self, row: usize, bits: u32, member: bool) {
        self.0[row] = self.0[row] & !bits | if member { bits } else { 0 };
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl<const N: usize> $operator for Rows<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|index| self.0[index].$method(other.0[index]))
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl<const N: usize> BitOrAssign for Rows<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Not for Rows<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u32::not)
    }
}
