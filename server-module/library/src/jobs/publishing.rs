//! What follows a call in a transaction of its own: public rows, and news of a world for the game.
//!
//! A host sends a call's arguments to the subscribers of every row that it changes. So a call whose
//! arguments are private changes private rows alone, and the rest follows in this job.

use anyhow::Result;
use hexfall_sim::{Phase, Store};
use spacetimedb::{Identity, ReducerContext, Table};

use crate::game::{hook, sim};
use crate::store::{LiveWorld, cluster, status, time, worlds};
use crate::tables::{WorldOutcome, WorldSanction, world_outcome, world_revision, world_sanction};

/// Has the player and the chat follow a ban, its lifting, or a mute.
pub fn follow_sanction(ctx: &ReducerContext, identity: Identity) {
    ctx.db.world_sanction().identity().delete(identity);
    ctx.db.world_sanction().insert(WorldSanction { identity });
    time::wake_jobs(ctx);
}

pub(super) fn is_waiting(ctx: &ReducerContext) -> bool {
    let db = &ctx.db;
    db.world_sanction().count() + db.world_outcome().count() + db.world_revision().count() > 0
        || cluster::unpublished(ctx).is_some()
}

pub(super) fn advance(ctx: &ReducerContext) -> Result<()> {
    let (sim, sanctions) = (sim(ctx), ctx.db.world_sanction());
    if let Some(WorldSanction { identity }) = sanctions.iter().next() {
        let is_banned = sim.store().ban_reason(identity).is_some();
        let is_silenced = is_banned || sim.store().is_muted(identity);
        if !is_silenced || sim.remove_lines_of(identity) {
            sanctions.identity().delete(identity);
        }
        match sim.store().player(identity).filter(|_| is_banned) {
            Some(player) => sim.hide(player),
            None => sim.refresh_presence(identity),
        }
    } else if let Some(link) = cluster::unpublished(ctx) {
        cluster::publish(ctx, link);
    } else if let Some(WorldOutcome { dimension }) = ctx.db.world_outcome().iter().next() {
        ctx.db.world_outcome().dimension().delete(dimension);
        let status = status::find(ctx, dimension)?;
        hook(|game| match status.phase {
            Phase::Failed => game.on_world_failed(ctx, dimension, &status.error),
            _ => game.on_world_ready(ctx, dimension),
        })?;
    } else if let Some(revision) = ctx.db.world_revision().iter().next()
        && !LiveWorld::warm_up(ctx, revision.dimension)
    {
        worlds::publish_revision(ctx, revision.dimension)?;
    }
    Ok(())
}

/// Drops a sanction's work, or news that the game will not hear. A revision stays, since it holds the definition.
pub(super) fn give_up(ctx: &ReducerContext) {
    let sanctions = ctx.db.world_sanction();
    if let Some(sanction) = sanctions.iter().next() {
        sanctions.delete(sanction);
    } else if let Some(outcome) = ctx.db.world_outcome().iter().next() {
        ctx.db.world_outcome().delete(outcome);
    }
}
