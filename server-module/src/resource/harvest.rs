//! Harvesting: units leave a node and enter an inventory, in one transaction.

use anyhow::{Context, Result, bail, ensure};
use hexfall_hex::ChunkId;
use hexfall_world::ResourceRow;
use spacetimedb::{Identity, ReducerContext, Table, Timestamp, reducer, table};

use super::{ResourceNode, resource_node, respawn};
use crate::api::Harvest;
use crate::player::Player;
use crate::player::actor::Actor;
use crate::world::LiveWorld;
use crate::{game, inventory};

/// Each caller's latest harvest. Reducers return nothing, so this is the answer.
#[table(name = harvest_result, public)]
pub struct HarvestResult {
    #[primary_key]
    identity: Identity,
    resource_id: u64,
    /// The node's chunk.
    #[index(btree)]
    chunk_id: i64,
    item: String,
    harvested: u32,
    /// The units left in the node.
    remaining: u32,
    harvested_at: Timestamp,
}

/// Moves up to `amount` units from a node to the sender's inventory, one item each.
#[reducer]
pub fn harvest_resource(ctx: &ReducerContext, resource_id: u64, amount: u32) -> Result<()> {
    let actor = Actor::sender(ctx)?;
    ensure!(amount > 0, "the amount to harvest must be at least 1");
    let node = find(ctx, resource_id)?;
    let world = LiveWorld::open(ctx, node.dimension())?;
    let kind = node.kind(&world)?;
    require_units(ctx, &node, kind)?;
    if let Actor::Player(player) = &actor {
        require_within_limits(&world, player, &node, amount)?;
    }
    actor.charge(ctx, &world)?;

    let harvested = amount.min(node.current_amount);
    let harvest = Harvest {
        by: ctx.sender,
        dimension: world.dimension(),
        resource_id,
        at: node.to_resource().origin,
        resource: kind,
        harvested,
        remaining: node.current_amount - harvested,
    };
    game::before_harvest(ctx, &harvest)?;
    inventory::give(ctx, ctx.sender, &kind.item, harvested.into())?;
    record(ctx, &harvest, node.chunk_id);
    if harvest.remaining == 0 {
        respawn::deplete(ctx, &world, node)?;
    } else {
        ctx.db.resource_node().id().update(ResourceNode {
            current_amount: harvest.remaining,
            ..node
        });
    }
    game::after_harvest(ctx, &harvest)
}

pub(super) fn forget_results_in_chunk(ctx: &ReducerContext, chunk: ChunkId) -> u64 {
    ctx.db.harvest_result().chunk_id().delete(chunk.get())
}

fn find(ctx: &ReducerContext, id: u64) -> Result<ResourceNode> {
    let node = ctx.db.resource_node().id().find(id);
    node.with_context(|| format!("unknown resource {id}; the ids are in the resource_node table"))
}

fn require_units(ctx: &ReducerContext, node: &ResourceNode, kind: &ResourceRow) -> Result<()> {
    let (name, id) = (&kind.name, node.id);
    if node.current_amount > 0 {
        return Ok(());
    }
    ensure!(node.is_depleted, "{name} {id} holds nothing to harvest");
    match node.respawn_at.map(|due| due.duration_since(ctx.timestamp)) {
        None => bail!("{name} {id} is depleted, and does not respawn"),
        Some(None) => bail!("{name} {id} is depleted, and respawns once nothing is in its way"),
        Some(Some(wait)) => bail!(
            "{name} {id} is depleted, and respawns in {} s",
            wait.as_secs_f64().ceil()
        ),
    }
}

fn require_within_limits(
    world: &LiveWorld,
    player: &Player,
    node: &ResourceNode,
    amount: u32,
) -> Result<()> {
    let limit = world.rules().harvest_per_call;
    ensure!(
        amount <= limit,
        "a player may harvest at most {limit} in one call, not {amount}"
    );
    ensure!(
        player.dimension == world.dimension(),
        "resource {} is out of reach: it is in dimension {}, and you are in {}",
        node.id,
        world.dimension(),
        player.dimension
    );
    Ok((world.catalog).check_harvest_reach(player.feet(), node.to_resource())?)
}

fn record(ctx: &ReducerContext, harvest: &Harvest, chunk_id: i64) {
    ctx.db.harvest_result().identity().delete(harvest.by);
    ctx.db.harvest_result().insert(HarvestResult {
        identity: harvest.by,
        resource_id: harvest.resource_id,
        chunk_id,
        item: harvest.resource.item.clone(),
        harvested: harvest.harvested,
        remaining: harvest.remaining,
        harvested_at: ctx.timestamp,
    });
}
