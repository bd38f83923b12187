//! Depletion, and the return of depleted nodes.
//!
//! A one-shot timer is lost if its call fails, so each pending respawn is a plain row. It stays
//! until its work is done, and the watchdog looks for those that are due.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use hexfall_hex::{ChunkId, HexCoordinates};
use hexfall_world::Resource;
use spacetimedb::{ReducerContext, Table, Timestamp, table};

use super::{ResourceNode, resource_node};
use crate::player::{self, Player, movement};
use crate::voxel::Tables;
use crate::world::LiveWorld;

const RESPAWNS_PER_SLICE: usize = 8;

/// A blocked node is tried again after a part of the time that it has been late, within bounds.
const RETRY_DIVISOR: u32 = 8;
const SHORTEST_RETRY: Duration = Duration::from_millis(400);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

/// A depleted node that will return.
#[table(name = pending_respawn)]
pub struct PendingRespawn {
    #[primary_key]
    resource_id: u64,
    #[index(btree)]
    chunk_id: i64,
    /// When to try next, in microseconds since the Unix epoch.
    #[index(btree)]
    due_at: i64,
}

/// Empties a node, takes its shape away, and sets the time of its return.
pub(super) fn deplete(ctx: &ReducerContext, world: &LiveWorld, node: ResourceNode) -> Result<()> {
    let delay = node.kind(world)?.respawn_seconds;
    let respawn_at = delay.map(|seconds| ctx.timestamp + Duration::from_secs(seconds.into()));
    if let Some(due) = respawn_at {
        schedule(ctx, &node, due);
    }
    let depleted = ResourceNode {
        current_amount: 0,
        is_depleted: true,
        respawn_at,
        ..node
    };
    reshape(ctx, world, depleted)
}

pub fn any_due(ctx: &ReducerContext) -> bool {
    !next_due(ctx).is_empty()
}

/// Tries a slice of the respawns that are due, and says whether there were any.
pub fn serve_due(ctx: &ReducerContext) -> bool {
    let slice = next_due(ctx);
    for pending in &slice {
        let node = ctx.db.resource_node().id().find(pending.resource_id);
        if (node.as_ref()).is_some_and(|node| LiveWorld::warm_up(ctx, node.dimension())) {
            break;
        }
        ctx.db
            .pending_respawn()
            .resource_id()
            .delete(pending.resource_id);
        let Some(node) = node else { continue };
        // A world that is being deleted refuses too. Its sweep ends the waiting.
        if !try_to_regrow(ctx, &node).unwrap_or(false) {
            schedule(ctx, &node, ctx.timestamp + retry_delay(ctx, &node));
        }
    }
    !slice.is_empty()
}

pub(super) fn cancel_in_chunk(ctx: &ReducerContext, chunk: ChunkId) -> u64 {
    ctx.db.pending_respawn().chunk_id().delete(chunk.get())
}

fn next_due(ctx: &ReducerContext) -> Vec<PendingRespawn> {
    let now = ctx.timestamp.to_micros_since_unix_epoch();
    let by_time = ctx.db.pending_respawn().due_at();
    by_time.filter(..=now).take(RESPAWNS_PER_SLICE).collect()
}

fn schedule(ctx: &ReducerContext, node: &ResourceNode, due: Timestamp) {
    ctx.db.pending_respawn().insert(PendingRespawn {
        resource_id: node.id,
        chunk_id: node.chunk_id,
        due_at: due.to_micros_since_unix_epoch(),
    });
}

fn retry_delay(ctx: &ReducerContext, node: &ResourceNode) -> Duration {
    let late = node
        .respawn_at
        .and_then(|due| ctx.timestamp.duration_since(due));
    (late.unwrap_or_default() / RETRY_DIVISOR).clamp(SHORTEST_RETRY, LONGEST_RETRY)
}

/// Refills a node unless a player or a placed block is in its way, and says whether it did.
fn try_to_regrow(ctx: &ReducerContext, node: &ResourceNode) -> Result<bool> {
    let world = LiveWorld::open(ctx, node.dimension())?;
    let resource = node.to_resource();
    let players = player::in_cells(ctx, world.dimension(), &cells_of(&world, resource));
    let feet: Vec<_> = players.iter().map(Player::feet).collect();
    if Tables::new(ctx, &world)
        .voxels()
        .is_obstructed(resource, &feet)?
    {
        return Ok(false);
    }
    let regrown = ResourceNode {
        current_amount: node.max_amount,
        is_depleted: false,
        respawn_at: None,
        ..*node
    };
    reshape(ctx, &world, regrown).map(|()| true)
}

/// Stores a node that has gained or lost its shape, with the light that this changes.
fn reshape(ctx: &ReducerContext, world: &LiveWorld, node: ResourceNode) -> Result<()> {
    let (tables, resource) = (Tables::new(ctx, world), node.to_resource());
    tables.store(tables.voxels().set_standing(resource, resource.standing)?);
    ctx.db.resource_node().id().update(node);
    movement::settle_in_cells(ctx, world, &cells_of(world, resource));
    Ok(())
}

fn cells_of(world: &LiveWorld, resource: Resource) -> BTreeSet<HexCoordinates> {
    let under_shape = resource.shape(&world.catalog).map(|(at, _)| at.to_hex());
    under_shape
        .chain(resource.footprint(&world.catalog))
        .collect()
}
