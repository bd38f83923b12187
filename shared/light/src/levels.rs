//! Light levels sliced into bits, so that one operation serves a whole row.

use crate::rows::Rows;

/// Bits in a level.
pub(crate) const LEVEL_BITS: usize = 4;

/// A level of 0-15 for each voxel in `N` rows. Plane `k` holds bit `k` of every level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Levels<const N: usize>(pub [Rows<N>; LEVEL_BITS]);

impl<const N: usize> Levels<N> {
    pub const DARK: Self = Self([Rows::NONE; LEVEL_BITS]);

    #[inline(always)]
    pub fn from_fn(plane: impl Fn(usize) -> Rows<N>) -> Self {
        let mut levels = Self::DARK;
        for bit in 0..LEVEL_BITS {
            levels.0[bit] = plane(bit);
        }
        levels
    }

    /// `level` in every voxel.
    #[inline(always)]
    pub fn uniform(level: u8) -> Self {
        Self::from_fn(|bit| Rows::all_if(level >> bit & 1 == 1))
    }

    #[inline(always)]
    pub fn get(&self, row: usize, col: usize) -> u8 {
        let bit = |plane: usize| u8::from(self.0[plane].contains(row, col)) << plane;
        bit(0) | bit(1) | bit(2) | bit(3)
    }

    /// Gives `level` to the voxels `cols` of one row.
    #[inline(always)]
    pub fn set(&mut self, row: usize, cols: u32, level: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            plane.set(row, cols, level >> bit & 1 == 1);
        }
    }

    /// The voxels above 0.
    #[inline(always)]
    pub fn lit(&self) -> Rows<N> {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    /// The voxels at 15.
    #[inline(always)]
    pub fn full(&self) -> Rows<N> {
        self.0[0] & self.0[1] & self.0[2] & self.0[3]
    }

    /// The voxels whose level is not `other`'s.
    #[inline(always)]
    pub fn differing(&self, other: &Self) -> Rows<N> {
        let (a, b) = (&self.0, &other.0);
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
    }

    /// The voxels whose level is below `other`'s.
    #[inline(always)]
    pub fn below(&self, other: &Self) -> Rows<N> {
        // The borrow that is left over when `other` is subtracted.
        let mut borrow = Rows::NONE;
        for bit in 0..LEVEL_BITS {
            borrow = borrow.blend(self.0[bit] ^ other.0[bit], other.0[bit]);
        }
        borrow
    }

    /// Takes `other`'s level in `voxels`.
    #[inline(always)]
    pub fn blend(&self, voxels: Rows<N>, other: &Self) -> Self {
        let mut blended = *self;
        for bit in 0..LEVEL_BITS {
            blended.0[bit] = self.0[bit].blend(voxels, other.0[bit]);
        }
        blended
    }

    /// The greater level in each voxel.
    #[inline(always)]
    pub fn max(&self, other: &Self) -> Self {
        self.blend(self.below(other), other)
    }

    /// These levels in `voxels`, and 0 elsewhere.
    #[inline(always)]
    pub fn only(&self, voxels: Rows<N>) -> Self {
        Self::DARK.blend(voxels, self)
    }

    /// One level less in `voxels`, but not less than 0.
    #[inline(always)]
    pub fn dimmed(&self, voxels: Rows<N>) -> Self {
        let mut dimmed = *self;
        let mut borrow = voxels & self.lit();
        for bit in 0..LEVEL_BITS {
            dimmed.0[bit] = self.0[bit] ^ borrow;
            borrow = borrow & !self.0[bit];
        }
        dimmed
    }

    /// The sum in each voxel, modulo 16.
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        let (mut sum, mut carry) = (Self::DARK, Rows::NONE);
        for bit in 0..LEVEL_BITS {
            let differing = self.0[bit] ^ other.0[bit];
            sum.0[bit] = differing ^ carry;
            carry = self.0[bit].blend(differing, carry);
        }
        sum
    }

    /// The difference in each voxel, modulo 16.
    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        let (mut difference, mut borrow) = (Self::DARK, Rows::NONE);
        for bit in 0..LEVEL_BITS {
            let differing = self.0[bit] ^ other.0[bit];
            difference.0[bit] = differing ^ borrow;
            borrow = borrow.blend(differing, other.0[bit]);
        }
        difference
    }

    /// Each level in Gray code.
    #[inline(always)]
    pub fn to_gray(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a ^ b, b ^ c, c ^ d, d])
    }

    /// Undoes [`to_gray`](Self::to_gray).
    #[inline(always)]
    pub fn to_binary(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a ^ b ^ c ^ d, b ^ c ^ d, c ^ d, d])
    }

    /// Moves levels along their rows, by a `shift` of each plane.
    #[inline(always)]
    pub fn shifted(&self, shift: impl Fn(Rows<N>) -> Rows<N>) -> Self {
        Self::from_fn(|bit| shift(self.0[bit]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Row `a` and column `b` hold `a` in the first and `b` in the second.
    fn every_pair() -> (Levels<16>, Levels<16>) {
        let (mut first, mut second) = (Levels::DARK, Levels::DARK);
        for (a, b) in pairs() {
            first.set(a, 1 << b, a as u8);
            second.set(a, 1 << b, b as u8);
        }
        (first, second)
    }

    fn pairs() -> impl Iterator<Item = (usize, usize)> {
        (0..16).flat_map(|a| (0..16).map(move |b| (a, b)))
    }

    #[test]
    fn sliced_arithmetic_agrees_with_plain_numbers() {
        let (first, second) = every_pair();
        for (a, b) in pairs() {
            assert_eq!(first.below(&second).contains(a, b), a < b);
            assert_eq!(first.differing(&second).contains(a, b), a != b);
            assert_eq!(first.max(&second).get(a, b), a.max(b) as u8);
            assert_eq!(first.plus(&second).get(a, b), (a + b) as u8 % 16);
            assert_eq!(first.minus(&second).get(a, b), (16 + a - b) as u8 % 16);
            assert_eq!(first.to_gray().get(a, b), (a ^ a >> 1) as u8);
            assert_eq!(first.to_gray().to_binary().get(a, b), a as u8);
            assert_eq!(first.dimmed(Rows::ALL).get(a, b), a.saturating_sub(1) as u8);
        }
    }
}
