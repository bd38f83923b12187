//! Voxels, edits, movement rules and row formats for Hexfall worlds.

mod catalog;
mod check;
mod chunk_view;
mod clock;
mod edits;
mod error;
mod memory;
mod reach;
mod relief;
mod resource;
pub mod sample_game;
mod shape;
mod store;
mod voxel_box;
mod world;

pub use catalog::rows::{
    AIR, BiomeRow, BlockId, BlockRow, CatalogRows, CellOffset, ItemStack, Property, ResourceRow,
    RulesRow, ShapeVoxel, StratumRow,
};
pub use catalog::{Catalog, CatalogError};
pub use check::{LightFault, check_light};
pub use chunk_view::ChunkView;
pub use clock::DayCycle;
pub use edits::{BlockEdit, EDITS_FORMAT_VERSION, SectionEdits};
pub use error::WorldError;
pub use hexfall_light::{Opacity, SectionCoordinates, VoxelLight};
pub use memory::MemoryWorld;
pub use reach::body;
pub use relief::chunk_cost;
pub use resource::Resource;
pub use store::{Changes, ChunkLightRow, SectionChange, SectionRow, WorldStore, section_key};
pub use voxel_box::VoxelBox;
pub use world::World;
pub use world::arrival::NewChunk;
pub use world::building::{Dig, Place};
pub use world::editing::{EDIT_RANGE, MAX_FILL_SIDE, MAX_FILL_VOXELS};
pub use world::reading::{Source, Voxel};
