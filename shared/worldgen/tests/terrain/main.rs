//! The terrain of whole worlds, through the public API.
//!
//! `HEXFALL_SEEDS` and `HEXFALL_DEFINITIONS` make the seeded tests longer.

#![cfg(test)]

mod determinism;
mod fields;
mod ground;
mod height_maps;
mod overview;
#[path = "../support/png.rs"]
mod pictures;
mod places;
mod presets;
mod random_definitions;
mod settlements;
mod slices;
mod underground;
mod water;
mod world;
