//! Walk a Hexfall world in a terminal, and the tools to make one.

/// The module's tables and reducers, as `scripts/bindings` generates them.
#[rustfmt::skip]
#[allow(missing_docs, rustdoc::all, clippy::all, clippy::pedantic, clippy::restriction)]
pub mod bindings;
pub mod cli;
mod export;
mod game;
mod loaded;
pub mod map;
pub mod net;
pub mod planning;
pub mod rain;
mod terminal;
pub mod text;
pub mod view;
pub mod world_source;
