//! Tests of voxels, light, rules and rows, through the public API.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod arrivals;
mod blocks;
mod building;
mod editing;
mod fixtures;
mod movement;
mod presets;
mod random_runs;
mod reference;
mod rows;
