//! The harness for Hexfall's tests and benchmarks on a real SpacetimeDB host.
//!
//! [`Database::start`] gives a test a host of its own with the real module published. A
//! [`Caller`] reaches it over HTTP under one identity, [`Database::connect`] through the SDK, and
//! [`Database::cli`] through the CLI.
//! Nothing here skips: what is missing is built, or the test fails and says what it needs.

#![expect(
    clippy::panic,
    reason = "a harness reports trouble by failing the test"
)]

mod caller;
mod database;
mod host;
mod output;
pub mod programs;
mod pty;
mod scene;
mod wait;

pub use caller::{Caller, Row};
pub use database::Database;
pub use host::{Host, free_port};
pub use output::{Finished, run};
pub use pty::Pty;
pub use wait::{PATIENCE, wait_for, wait_until};
