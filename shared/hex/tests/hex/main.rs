//! Exact values and seeded properties of the hex types, on both sides of zero.

mod cells;
mod chunks;
mod graph;
mod rays;
#[cfg(feature = "serde")]
mod serde;

use hexfall_hex::HexCoordinates;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Half the cells lie close to the origin, where signs change.
fn hex() -> impl Strategy<Value = HexCoordinates> {
    let coordinate = || prop_oneof![-40..40, -100_000..100_000];
    (coordinate(), coordinate()).prop_map(|(x, z)| HexCoordinates::new(x, z))
}
