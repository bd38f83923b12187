//! Tests of voxels, light, rules and rows, through the public API.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod fixtures;
mod random_runs;
mod reference;
