//! What Hexfall's own tests and benchmarks need beyond `hexfall-testing`.
//!
//! [`Database::start`] gives a test a host of its own with the sample module published.
//! [`Database::connect`] reaches it through the SDK, and [`Database::hexfall`] through the command.
//! Nothing here skips: what is missing is built, or the test fails and says what it needs.

#![expect(
    clippy::panic,
    reason = "a harness reports trouble by failing the test"
)]

mod bound;
mod cluster;
mod costly;
mod database;
mod output;
pub mod programs;
mod pty;

pub use bound::Bound;
pub use cluster::{Cluster, Traveller};
pub use costly::{costliest_definition, steep_height_map};
pub use database::Database;
pub use hexfall_testing::host::Host;
pub use hexfall_testing::{Caller, PATIENCE, Row, wait_for, wait_until};
pub use output::{Finished, run};
pub use pty::Pty;

/// A loopback port that nothing listens on, and that no other test of this process is given.
pub fn free_port() -> u16 {
    hexfall_testing::host::free_port().expect("a free port")
}
