//! Deterministic hex worlds with biomes, lakes, rivers and resources, from a TOML definition.

mod cell;
pub mod definition;
pub mod noise;
pub mod resources;
pub mod seed;
mod terrain;

pub use cell::{Cell, NO_FLOW, NO_WATER, WaterBodyType, ZoningType};
pub use definition::{Definition, DefinitionError};
pub use resources::{PlacedResource, Placer};
pub use terrain::Terrain;
