//! Rows of voxels as words, one bit to a voxel.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use wide::u32x4;

/// Words in one SIMD vector. The number of rows is always a multiple of it.
const LANES: usize = 4;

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

/// A set of voxels in `N` rows of 32. The operators work on four rows at a time.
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

    /// The same voxels `bits` in every row.
    #[inline(always)]
    pub const fn repeat(bits: u32) -> Self {
        Self([bits; N])
    }

    /// All of each row that has any of `bits`.
    #[inline(always)]
    pub fn rows_with(self, bits: u32) -> Self {
        self.combine(Self::repeat(bits), |rows, bits| {
            !(rows & bits).cmp_eq(u32x4::ZERO)
        })
    }

    /// One word with a bit for each row, set if that row has any of `bits`.
    #[inline(always)]
    pub fn to_row_mask(self, bits: u32) -> u32 {
        (self.rows_with(bits) & Self::from_fn(|row| 1 << row)).merged()
    }

    /// The rows whose bits are set in `mask`, each whole.
    #[inline(always)]
    pub fn from_row_mask(mask: u32) -> Self {
        Self::from_fn(|row| 1 << row).rows_with(mask)
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u32x4, u32x4) -> u32x4) -> Self {
        let pairs = self
            .0
            .as_chunks_mut::<LANES>()
            .0
            .iter_mut()
            .zip(other.0.as_chunks().0);
        for (ours, theirs) in pairs {
            *ours = operation(u32x4::new(*ours), u32x4::new(*theirs)).to_array();
        }
        self
    }

    #[inline(always)]
    fn merged_lanes(self) -> u32x4 {
        let mut merged = u32x4::ZERO;
        for lanes in self.0.as_chunks().0 {
            merged |= u32x4::new(*lanes);
        }
        merged
    }

    /// Each row in the place of the next one.
    #[inline(always)]
    pub fn moved_forward(self) -> Self {
        Self::from_fn(|index| if index > 0 { self.0[index - 1] } else { 0 })
    }

    /// Each row in the place of the one before.
    #[inline(always)]
    pub fn moved_back(self) -> Self {
        Self::from_fn(|index| if index + 1 < N { self.0[index + 1] } else { 0 })
    }

    /// All the rows laid over each other.
    #[inline(always)]
    pub fn merged(self) -> u32 {
        let [a, b, c, d] = self.merged_lanes().to_array();
        a | b | c | d
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        !self.merged_lanes().cmp_eq(u32x4::ZERO).all()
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
                self.combine(other, u32x4::$method)
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

macro_rules! shift {
    ($operator:ident, $method:ident) => {
        impl<const N: usize> $operator<u32> for Rows<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, steps: u32) -> Self {
                self.combine(self, |rows, _| rows.$method(steps))
            }
        }
    };
}

shift!(Shl, shl);
shift!(Shr, shr);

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
        self ^ Self::ALL
    }
}
