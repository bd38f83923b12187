//! Hex cells, directions, chunks and dense grids for Hexfall worlds.
//!
//! Hexes are pointy-top, +x is east and +z is south. A cell has two names:
//! [`HexCoordinates`] (axial), in which steps and rotations are simple sums, and
//! [`OffsetCoordinates`] (rows and columns), in which chunks and worlds are rectangles.
//!
//! ```
//! use hexfall_hex::{ChunkCoordinates, HexCoordinates, HexDirection};
//!
//! let cell = HexCoordinates::new(40, 130);
//! let next = cell.neighbor(HexDirection::SouthEast);
//! assert_eq!(cell.distance_to(next), 1);
//!
//! let chunk = ChunkCoordinates::from_hex(cell, 0);
//! assert_eq!((chunk.x, chunk.z), (3, 4));
//! assert_eq!(chunk.to_index().map(|id| id.get()), Some(4004));
//! assert_eq!(chunk.hex_at(cell.cell_index()), cell);
//! ```
//!
//! Coordinate arithmetic wraps at the ends of `i32`, far outside any world, so none of it panics.
//! The `serde` feature gives the coordinates `Serialize` and `Deserialize`.

mod axial;
mod cell_index;
mod chunk;
mod direction;
mod graph;
mod offset;
mod point;
mod position;
mod ray;
mod size;
mod voxel;

pub use axial::HexCoordinates;
pub use cell_index::{CHUNK_CELLS, CHUNK_SIZE, CellIndex};
pub use chunk::{ChunkCoordinates, ChunkId, MAX_DIMENSION};
pub use direction::HexDirection;
pub use graph::HexGraph;
pub use offset::OffsetCoordinates;
pub use point::Point;
pub use position::{HEX_INNER_RADIUS, HEX_OUTER_RADIUS, ROW_SPACING, VOXEL_HEIGHT, WorldPosition};
pub use ray::{Ray, RayStep};
pub use size::{MAX_WORLD_CHUNKS, SizeError, WorldSize};
pub use voxel::VoxelCoordinates;
