//! Keyed random draws.
//!
//! Nothing in a world comes from a shared stream of random numbers. Each draw is a hash of the
//! world's seed, a purpose, an id and a place, so draws can be made in any order, and adding one
//! kind of thing moves no other.

use hexfall_hex::HexCoordinates;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Names one random draw, or a family of them.
///
/// ```
/// use hexfall_hex::HexCoordinates;
/// use hexfall_worldgen::seed::Key;
///
/// let here = HexCoordinates::new(3, -4);
/// let oak = Key::new(42, "spawn").with(7).at(here);
///
/// assert!((0.0..1.0).contains(&oak.fraction()));
/// assert_ne!(oak, Key::new(42, "spawn").with(8).at(here));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    /// The key for one purpose in one world.
    pub fn new(world_seed: u64, purpose: &str) -> Self {
        Self(scramble(world_seed)).named(purpose)
    }

    /// Narrows the key by a name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), self.0))
    }

    /// Narrows the key by an id or a seed. Order matters: `with(1).with(2)` is not `with(2).with(1)`.
    #[must_use]
    #[inline]
    pub const fn with(self, id: u64) -> Self {
        Self(scramble(self.0 ^ id.wrapping_mul(GOLDEN_RATIO)))
    }

    /// Narrows the key to one cell.
    #[must_use]
    #[inline]
    pub const fn at(self, hex: HexCoordinates) -> Self {
        self.with((hex.x as u32 as u64) << 32 | hex.z as u32 as u64)
    }

    /// The draw as 64 random bits.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The draw as a number from 0 up to, but never reaching, 1.
    #[inline]
    pub const fn fraction(self) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (self.0 >> (u64::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    /// The draw as a whole number below `bound`, or 0 if `bound` is 0.
    #[inline]
    pub const fn below(self, bound: u32) -> u32 {
        (((self.0 >> 32) * bound as u64) >> 32) as u32
    }

    /// A stream of its own, for a thing that needs several draws.
    pub(crate) fn draws(self) -> ChaCha8Rng {
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&self.0.to_le_bytes());
        ChaCha8Rng::from_seed(seed)
    }
}

/// 2^64 divided by the golden ratio. Its multiples lie far apart.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64: one to one, and every bit in reaches every bit out.
#[inline]
const fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(GOLDEN_RATIO);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn scrambling_matches_the_published_splitmix64() {
        assert_eq!(scramble(0), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn every_bit_of_the_world_seed_changes_the_key() {
        let seeds = (0..64).map(|bit| 1 << bit).chain([0]);
        let keys: BTreeSet<_> = seeds.map(|seed| Key::new(seed, "land")).collect();
        assert_eq!(keys.len(), 65);
    }

    #[test]
    fn seeds_and_ids_with_the_same_sum_give_different_keys() {
        let pairs = (0..40).flat_map(|seed| (0..40).map(move |id| (seed, id)));
        let keys: BTreeSet<_> = pairs
            .map(|(seed, id)| Key::new(seed, "layer").with(id))
            .collect();
        assert_eq!(keys.len(), 1600);
    }

    #[test]
    fn draws_over_cells_on_both_sides_of_zero_are_even() {
        let key = Key::new(0, "facing");
        let mut counts = [0; 6];
        for hex in HexCoordinates::ORIGIN.within(100) {
            counts[key.at(hex).below(6) as usize] += 1;
        }
        assert!(
            counts.iter().all(|count| (4800..5300).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn the_greatest_draw_stays_below_its_bound() {
        assert_eq!(Key(u64::MAX).fraction(), 1.0 - f32::EPSILON / 2.0);
        assert_eq!(Key(u64::MAX).below(6), 5);
    }
}
