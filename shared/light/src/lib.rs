//! Sunlight and block light on hex prisms, exact across chunk borders.
//!
//! This crate knows only each voxel's [`Optics`]: how it dims light, and what it emits. In each
//! [`Channel`] a voxel holds the greatest of what it emits and what its eight neighbours pass it:
//!
//! - Entering a clear voxel costs 1, and a translucent one 2. Nothing enters an opaque one.
//! - Sunlight of 15 that goes down into a clear voxel costs nothing.
//!
//! A [`LightEngine`] keeps any number of 32 x 32 x 32 [`Section`]s true to that rule while their
//! voxels change. [`propagate_block_light`] and its siblings take the same steps one section at a
//! time.
//!
//! ```
//! use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
//! use hexfall_light::{LightEngine, Opacity, Optics, Section, SectionCoordinates};
//!
//! let mut engine = LightEngine::new();
//! let west = SectionCoordinates::new(ChunkCoordinates::new(0, 0, 0), 0);
//! let east = SectionCoordinates::new(ChunkCoordinates::new(1, 0, 0), 0);
//! engine.insert(west, Section::open_sky());
//! engine.insert(east, Section::open_sky());
//!
//! let (_, lamp) = SectionCoordinates::locate(VoxelCoordinates::new(31, 5, 0), 0);
//! engine.set_voxel(west, lamp, Optics::new(Opacity::Clear, 15));
//! assert_eq!(engine.relight(), [west, east]);
//!
//! let (_, across) = SectionCoordinates::locate(VoxelCoordinates::new(32, 5, 0), 0);
//! let light = engine.section(east).unwrap().light.get(across);
//! assert_eq!((light.sunlight(), light.block_light()), (15, 14));
//! ```

mod band;
mod border;
mod codec;
mod coordinates;
mod engine;
mod face;
mod flood;
mod format_1;
mod front;
mod grid;
mod levels;
mod light_map;
mod link;
mod optics;
pub mod parts;
mod rows;
mod single;
mod slot;
mod voxel_light;
mod voxel_set;
mod voxels;

pub use border::{BorderLightFace, ChunkBorderLights, border_changed, extract_border};
pub use coordinates::{SECTION_SIZE, SECTION_VOXELS, SectionCoordinates, VoxelIndex};
pub use engine::LightEngine;
pub use face::Face;
pub use light_map::ChunkLightMap;
pub use link::Link;
pub use optics::{Opacity, Optics};
pub use parts::DecodeError;
pub use rows::set_bits;
pub use single::{
    WrongBorder, propagate_block_light, propagate_cross_chunk, remove_block_light,
    remove_cross_chunk,
};
pub use slot::Section;
pub use voxel_light::{Channel, MAX_LIGHT, VoxelLight};
pub use voxels::ChunkVoxels;
