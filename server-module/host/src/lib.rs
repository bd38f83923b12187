//! Builds a game's module, and runs it on a private SpacetimeDB host.
//!
//! `hexfall dev` and `hexfall-testing` are both made of these. None of them needs a shell.
//!
//! | Type | Job |
//! |---|---|
//! | [`Module`] | A game's crate, built with the quick profile |
//! | [`Installation`] | The SpacetimeDB on this machine |
//! | [`Host`] | Its process, on loopback |
//! | [`Client`] | One identity on one database, over HTTP: publishing, calls, SQL and logs |

mod client;
mod host;
mod installation;
mod module;
mod publishing;

pub use client::{Client, HttpError, Level, LogLine, Row};
pub use host::{Host, HostOptions, free_port};
pub use installation::Installation;
pub use module::{Module, as_from_a_shell};
pub use publishing::{Data, PublishError};

/// How long a wait lasts before it fails. It only ends hangs, and says nothing about speed.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(180);

/// Polls until `probe` gives a value, or [`PATIENCE`] runs out.
pub fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let started = std::time::Instant::now();
    loop {
        let found = probe();
        if found.is_some() || started.elapsed() > PATIENCE {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
}
