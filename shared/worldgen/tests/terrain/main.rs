//! The terrain of whole worlds, through the public API.
//!
//! `HEXFALL_SEEDS` and `HEXFALL_DEFINITIONS` make the seeded tests longer.

#![cfg(test)]

mod determinism;
mod fields;
mod ground;
mod presets;
mod random_definitions;
mod slices;
mod underground;
mod water;
mod world;
