//! The Hexfall SpacetimeDB module: tables and reducers.
//!
//! Each table sits in the file of the capability that owns it. A reducer authorises its caller,
//! loads rows, asks the shared crates, and stores what they answer. A refusal is an `Err`, which
//! makes the host undo the whole call.
//!
//! A game's own rules go in `game.rs`.

mod access;
pub mod api;
mod chunk;
mod format;
mod game;
mod inventory;
mod jobs;
mod lifecycle;
mod player;
mod rate_limit;
mod resource;
mod text;
mod voxel;
mod weather;
mod world;
