//! Voxels, edits, water, movement rules and row formats for Hexfall worlds.
//!
//! A [`Catalog`] says what the blocks and shapes are, and a [`WorldStore`] holds the rows. A
//! [`World`] over the two reads voxels, applies the rules, and returns the [`Changes`] that an edit
//! or a new chunk makes to the rows. [`MemoryWorld`] is a store that needs no database, and a
//! [`ChunkView`] is one chunk decoded for drawing. A [`Controller`] moves a player through it.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
//! use hexfall_world::{Catalog, MemoryWorld, NewChunk};
//! use hexfall_worldgen::{Definition, Plan, Recipe};
//!
//! let (definition, size) = (Definition::preset("flat")?, WorldSize::new(1, 1)?);
//! let catalog = Arc::new(Catalog::from_definition(&definition));
//! let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 42, size)))?;
//! let chunks = plan.chunks(&[ChunkCoordinates::new(0, 0, 0)])?;
//!
//! let mut memory = MemoryWorld::new(Arc::clone(&catalog), 0, size);
//! memory.add_chunks(&[NewChunk::from(&chunks[0])])?;
//!
//! let at = VoxelCoordinates::new(8, 8, 16);
//! let torch = memory.world().check_place(at, catalog.require_block("torch")?.id)?;
//! let changes = memory.set_blocks(&[torch.edit])?;
//! assert_eq!((changes.edits.len(), changes.light.len()), (1, 1));
//! assert_eq!(memory.world().light(at.above())?.block_light(), 14);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;
mod check;
mod chunk_view;
mod clock;
mod controller;
mod decoded;
mod edits;
mod effort;
mod error;
mod layers;
mod marks;
mod memory;
mod reach;
mod relief;
mod resource;
mod shape;
mod store;
pub mod upgrade;
mod voxel_box;
mod world;

pub use catalog::interaction::Interaction;
pub use catalog::rows::{
    AIR, BiomeRow, BlockId, BlockRow, CatalogRows, CellOffset, ItemStack, Property, ResourceRow,
    RulesRow, ShapeVoxel, StratumRow,
};
pub use catalog::{Catalog, CatalogError};
pub use check::light::{LightFault, check_light};
pub use check::water::{WaterFault, check_water};
pub use chunk_view::ChunkView;
pub use clock::DayCycle;
pub use controller::gait::Powers;
pub use controller::{Controller, Input, Stance, Stride, TICK};
pub use decoded::Decoded;
pub use edits::{BlockEdit, Flow, SectionEdits};
pub use effort::Effort;
pub use error::WorldError;
pub use hexfall_light::{Opacity, SectionCoordinates, VoxelLight};
pub use hexfall_terrain::{Fitting, Form};
pub use memory::MemoryWorld;
pub use reach::{Body, EYE_HEIGHT, body};
pub use relief::{chunk_cost, sky_section};
pub use resource::Resource;
pub use store::{
    ChangedVoxel, Changes, ChunkLightRow, SectionChange, SectionRow, WorldStore, section_key,
};
pub use voxel_box::VoxelBox;
pub use world::World;
pub use world::arrival::NewChunk;
pub use world::building::{Dig, Placement};
pub use world::editing::{EDIT_RANGE, MAX_FILL_SIDE, MAX_FILL_VOXELS};
pub use world::flow::WATER_REACH;
pub use world::paths::{Path, Prices};
pub use world::reading::{Source, Voxel};
