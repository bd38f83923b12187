//! Tests of voxels, light, rules and rows, through the public API.
#![cfg(test)]

mod arrivals;
mod blocks;
mod building;
mod catalog;
mod caves;
mod clock;
mod controller;
mod editing;
mod fixtures;
mod light_rule;
mod movement;
mod presets;
mod random_runs;
mod reference;
mod rows;
mod water;
