//! The rows of resource nodes, their respawns and their harvests.

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{FIRST_SPAWNED_ID, Harvest, Node, Timestamp};
use hexfall_world::Resource;
use spacetimedb::{Identity, ReducerContext, Table};

use super::{chunks, time};
use crate::tables::*;

impl ResourceNode {
    /// What the voxels need to know of this node.
    pub(super) fn to_resource(&self) -> Resource {
        Resource {
            id: self.id,
            origin: VoxelCoordinates::new(self.hex_x, self.y, self.hex_z),
            resource_def_id: self.resource_def_id,
            facing: self.facing,
            standing: !self.is_depleted,
        }
    }
}

impl From<ResourceNode> for Node {
    fn from(row: ResourceNode) -> Self {
        Self {
            resource: row.to_resource(),
            dimension: chunks::dimension_of(row.chunk_id),
            clump_id: row.clump_id,
            amount: row.current_amount,
            max_amount: row.max_amount,
            respawn_at: row.respawn_at.map(time::from_row),
        }
    }
}

impl From<Node> for ResourceNode {
    fn from(node: Node) -> Self {
        let resource = node.resource;
        Self {
            id: resource.id,
            chunk_id: chunks::key(node.chunk()),
            hex_x: resource.origin.x,
            y: resource.origin.y,
            hex_z: resource.origin.z,
            resource_def_id: resource.resource_def_id,
            clump_id: node.clump_id,
            facing: resource.facing,
            current_amount: node.amount,
            max_amount: node.max_amount,
            is_depleted: !resource.standing,
            respawn_at: node.respawn_at.map(time::to_row),
        }
    }
}

/// A generated node leaves a trace, so that a check of the world does not take it for lost.
pub(super) fn remove(ctx: &ReducerContext, node: &Node) {
    let (id, chunk_id) = (node.resource.id, chunks::key(node.chunk()));
    ctx.db.resource_node().id().delete(id);
    ctx.db.pending_respawn().resource_id().delete(id);
    if id < FIRST_SPAWNED_ID {
        ctx.db
            .world_removed_node()
            .insert(WorldRemovedNode { id, chunk_id });
    }
}

pub(super) fn schedule_respawn(ctx: &ReducerContext, node: &Node, due: Timestamp) {
    ctx.db
        .pending_respawn()
        .resource_id()
        .delete(node.resource.id);
    ctx.db.pending_respawn().insert(PendingRespawn {
        resource_id: node.resource.id,
        chunk_id: chunks::key(node.chunk()),
        due_at: due.0,
    });
}

pub(super) fn record_harvest(ctx: &ReducerContext, harvest: &Harvest<Identity>) {
    let chunk = ChunkCoordinates::from_hex(harvest.at.to_hex(), harvest.dimension);
    ctx.db.harvest_result().identity().delete(harvest.by);
    ctx.db.harvest_result().insert(HarvestResult {
        identity: harvest.by,
        resource_id: harvest.resource_id,
        chunk_id: chunks::key(chunk),
        item: harvest.resource.item.clone(),
        harvested: harvest.harvested,
        remaining: harvest.remaining,
        harvested_at: ctx.timestamp,
    });
}
