//! Deterministic hex worlds with biomes, lakes, rivers, caves, roads and resources, from a TOML definition.
//!
//! A [`Definition`], a seed and a size make a [`Recipe`]. A [`Plan`] settles all that is global in
//! that world, and a [`Generator`] makes any [`Chunk`] from it, in any order. [`check`] proves the
//! result sound.

pub mod check;
pub mod definition;
mod detail;
mod earthworks;
mod generator;
mod hash;
mod landmark;
mod lattice;
mod math;
pub mod noise;
mod overview;
mod parallel;
mod plan;
mod recipe;
mod resources;
pub mod seed;
mod strip;
mod tile;
mod tunnel;
mod warp;

pub use definition::{Definition, DefinitionError};
pub use generator::{Chunk, GENERATOR_VERSION, GenerateError, Generator};
pub use hash::ChunkHasher;
pub use hexfall_terrain::{
    Building, Cell, DamagedUnderground, Filling, Hollow, NO_FLOW, NO_WATER, Overview, Run, Sample,
    Sight, Terrain, Underground, WaterBodyType, ZoningType,
};
pub use landmark::{Landmark, Route};
pub use plan::{Plan, PlanError, Planner, Progress};
pub use recipe::Recipe;
pub use resources::PlacedResource;
pub use strip::Strip;
pub use tile::{PlanTile, TileError, TileSource};
