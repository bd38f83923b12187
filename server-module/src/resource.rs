//! Resource nodes: trees, rocks, ore, plants and structures.

pub mod harvest;
pub mod respawn;

use anyhow::{Context, Result};
use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_world::{Resource, ResourceRow};
use hexfall_worldgen::PlacedResource;
use spacetimedb::{ReducerContext, Table, Timestamp, table};

use crate::world::LiveWorld;

/// One placed resource, whatever its footprint. It belongs to the chunk of its origin.
#[table(name = resource_node, public)]
pub struct ResourceNode {
    /// `chunk_id * 1024 + cell_index`. Ids from 2^48 are kept for nodes that a game spawns.
    #[primary_key]
    id: u64,
    #[index(btree)]
    chunk_id: i64,
    hex_x: i32,
    y: i32,
    hex_z: i32,
    resource_def_id: u16,
    clump_id: u16,
    facing: u8,
    current_amount: u32,
    max_amount: u32,
    is_depleted: bool,
    /// When a depleted node is due back. It waits longer while something is in its way.
    respawn_at: Option<Timestamp>,
}

impl ResourceNode {
    fn new(chunk: ChunkId, placed: &PlacedResource) -> Self {
        Self {
            id: chunk.to_cell_id(placed.origin.cell_index()),
            chunk_id: chunk.get(),
            hex_x: placed.origin.x,
            y: placed.y,
            hex_z: placed.origin.z,
            resource_def_id: placed.resource_def_id,
            clump_id: placed.clump_id,
            facing: placed.facing,
            current_amount: placed.amount,
            max_amount: placed.amount,
            is_depleted: false,
            respawn_at: None,
        }
    }

    fn dimension(&self) -> u32 {
        ChunkId::new(self.chunk_id).map_or(0, |id| ChunkCoordinates::from_index(id).dimension)
    }

    fn kind<'a>(&self, world: &'a LiveWorld) -> Result<&'a ResourceRow> {
        let kind = world.catalog.resource(self.resource_def_id);
        kind.with_context(|| format!("resource {} is of a kind that its world lacks", self.id))
    }

    /// What the voxels need to know of this node.
    fn to_resource(&self) -> Resource {
        Resource {
            id: self.id,
            origin: VoxelCoordinates::new(self.hex_x, self.y, self.hex_z),
            resource_def_id: self.resource_def_id,
            facing: self.facing,
            standing: !self.is_depleted,
        }
    }
}

/// The resources of a stored chunk.
pub fn in_chunk(ctx: &ReducerContext, chunk: ChunkId) -> Vec<Resource> {
    let nodes = ctx.db.resource_node().chunk_id().filter(chunk.get());
    nodes.map(|node| node.to_resource()).collect()
}

/// Stores the resources of a new chunk.
pub fn insert_all(ctx: &ReducerContext, chunk: ChunkId, resources: &[PlacedResource]) {
    for placed in resources {
        ctx.db
            .resource_node()
            .insert(ResourceNode::new(chunk, placed));
    }
}

/// Removes a chunk's nodes and all that refers to them, and gives the number of rows.
pub fn delete_in_chunk(ctx: &ReducerContext, chunk: ChunkId) -> u64 {
    ctx.db.resource_node().chunk_id().delete(chunk.get())
        + harvest::forget_results_in_chunk(ctx, chunk)
        + respawn::cancel_in_chunk(ctx, chunk)
}
