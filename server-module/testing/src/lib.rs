//! Tests a Hexfall game's module on a real, private SpacetimeDB host.
//!
//! [`Database::start`] builds the crate under test, and publishes it on a host of the test's own.
//! Each [`Caller`] is one identity there. Whatever sets the scene fails the test if it is refused,
//! and what a player does gives the refusal's text.
//!
//! ```no_run
//! use hexfall_testing::{Database, json};
//!
//! let db = Database::start();
//! let ann = db.join("Ann");
//! db.give(&ann, "wood", 1);
//! assert_eq!(ann.craft("torch"), Ok(()));
//! assert_eq!(ann.items(), "4 torch");
//!
//! ann.must("claim_land", json!([]));
//! assert_eq!(db.count("claim"), 1);
//! ```

#![expect(
    clippy::panic,
    reason = "a harness reports trouble by failing the test"
)]

mod caller;
mod database;
mod playing;
mod scene;
mod socket;
mod verbs;
mod wait;

pub use caller::{Caller, Identity};
pub use database::Database;
pub use hexfall_hex as hex;
pub use hexfall_host::{self as host, PATIENCE, Row};
pub use hexfall_sim::{ActionTarget, Command, Screen};
pub use playing::{Outcome, Target};
pub use scene::Thing;
pub use serde_json::{Value, json};
pub use wait::{wait_for, wait_until};

/// The value of what the harness cannot do without.
#[track_caller]
fn needed<T>(outcome: Result<T, impl std::fmt::Display>) -> T {
    match outcome {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}
