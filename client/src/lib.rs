//! Walk a Hexfall world in a terminal, and the tools to make one.
//!
//! Besides the command, in [`cli`], a program can use these:
//!
//! - [`net`] and [`bindings`] reach a database.
//! - [`view`] and [`rain`] draw a world.
//! - [`world_source`] reads a definition file, with the files that it names.

/// The module's tables and reducers, as `scripts/bindings` generates them.
#[rustfmt::skip]
#[allow(missing_docs, rustdoc::all, clippy::all, clippy::pedantic, clippy::restriction)]
pub mod bindings;
pub mod cli;
mod export;
mod game;
pub mod net;
mod output;
mod planning;
mod stored_world;
mod terminal;
mod text;
pub mod view;
mod watch;
pub mod world_source;

pub use hexfall_rain as rain;

/// Has the tests compile the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../docs/client.md")]
#[doc = include_str!("../../docs/rain.md")]
struct Manual;
