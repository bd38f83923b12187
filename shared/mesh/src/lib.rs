//! Turns a Hexfall world's sections into lit triangles. It knows no engine.
//!
//! Give a [`Mesher`] each chunk's view as it arrives or changes, and take the [`Mesh`] of each
//! section that differs, or of each [`Slab`]. [`Caves`] leaves out what is sealed in the ground. A
//! [`Horizon`] draws far land from the overview, and [`overhead`] gives a chunk's colours for a map.
//!
//! Positions are the world's own: x east, y up and z south, with neighbouring cells 1 apart and a
//! voxel [`VOXEL_RISE`] high. Triangles are counterclockwise from the front.
//!
//! ```
//! # use std::sync::Arc;
//! # use hexfall_hex::{ChunkCoordinates, WorldSize};
//! # use hexfall_world::{Catalog, MemoryWorld, NewChunk};
//! # use hexfall_worldgen::{Definition, Plan, Recipe};
//! # let (definition, size) = (Definition::preset("flat")?, WorldSize::new(1, 1)?);
//! # let catalog = Arc::new(Catalog::from_definition(&definition));
//! # let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 42, size)))?;
//! # let chunk = ChunkCoordinates::new(0, 0, 0);
//! # let mut world = MemoryWorld::new(Arc::clone(&catalog), 0, size);
//! # world.add_chunks(&[NewChunk::from(&plan.chunks(&[chunk])?[0])])?;
//! let mut mesher = hexfall_mesh::Mesher::new(&catalog);
//! mesher.set_view(world.view(chunk)?);
//! while let Some((section, mesh)) = mesher.next_mesh(chunk) {
//!     assert_eq!((section.y, mesh.opaque.indices.len() / 3), (0, 1024 * 4));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod band;
mod caves;
mod column;
mod dress;
mod grid;
mod horizon;
mod mesh;
mod mesher;
mod overhead;
mod prisms;
mod props;
mod shade;
mod site;
mod water;

pub use caves::Caves;
pub use dress::Dress;
pub use hexfall_look::material::{Look, Materials};
pub use hexfall_look::prism::{FREEBOARD, VOXEL_RISE};
pub use horizon::Horizon;
pub use mesh::{Lamp, Mesh, Placement, Surface, Vertex};
pub use mesher::{Mesher, Slab};
pub use overhead::{Top, overhead};
