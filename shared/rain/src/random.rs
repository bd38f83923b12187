//! The rain's seeded draws.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (self.0.next_u32() >> (u32::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }
}
