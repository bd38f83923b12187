//! The job that brings depleted nodes back.

use std::time::Duration;

use hexfall_sim::{LONGEST_RESPAWN_RETRY, Store, Timestamp};
use spacetimedb::ReducerContext;

use crate::game::sim;
use crate::store::counters::Counter;
use crate::store::{LiveWorld, time};
use crate::tables::{PendingRespawn, pending_respawn};

const RESPAWNS_PER_SLICE: usize = 8;

/// How long a respawn waits after it has made its slice fail.
const PUT_OFF: Duration = Duration::from_secs(3600);

pub fn any_due(ctx: &ReducerContext) -> bool {
    !next_due(ctx).is_empty()
}

/// Tries a slice of at most `most` of the respawns that are due.
pub fn serve_due(ctx: &ReducerContext, most: usize) -> anyhow::Result<()> {
    let (sim, slice) = (sim(ctx), next_due(ctx));
    for pending in slice.iter().take(most) {
        let node = sim.store().node(pending.resource_id);
        if sim.is_spent() || node.is_some_and(|node| LiveWorld::warm_up(ctx, node.dimension)) {
            break;
        }
        let table = ctx.db.pending_respawn();
        table.resource_id().delete(pending.resource_id);
        if let Some(node) = node {
            sim.respawn(node)?;
        }
    }
    Ok(())
}

/// Puts off the respawn that is most overdue.
pub fn put_off_first(ctx: &ReducerContext) {
    if let Some(first) = next_due(ctx).into_iter().next() {
        let due_at = (time::now(ctx) + PUT_OFF).0;
        let table = ctx.db.pending_respawn();
        table
            .resource_id()
            .update(PendingRespawn { due_at, ..first });
    }
}

/// How long until a respawn is worth waking for while nobody is connected, if that is `within`.
///
/// One that has been blocked stays so until somebody comes, so it is tried only for a while after
/// the last of them has left.
pub fn time_to_next_unwatched(ctx: &ReducerContext, within: Duration) -> Option<Duration> {
    let (sim, now) = (sim(ctx), time::now(ctx));
    let last_retry = Timestamp(Counter::LastSeen.get(ctx) as i64) + LONGEST_RESPAWN_RETRY;
    let is_worth_it = |pending: &PendingRespawn| {
        let (due, node) = (
            Timestamp(pending.due_at),
            sim.store().node(pending.resource_id),
        );
        due <= last_retry || node.is_none_or(|node| node.respawn_at == Some(due))
    };
    let by_time = ctx.db.pending_respawn().due_at();
    let next = by_time.filter(..=(now + within).0).find(is_worth_it)?;
    Some(Timestamp(next.due_at).since(now).unwrap_or_default())
}

fn next_due(ctx: &ReducerContext) -> Vec<PendingRespawn> {
    let by_time = ctx.db.pending_respawn().due_at();
    let due = by_time.filter(..=time::now(ctx).0);
    due.take(RESPAWNS_PER_SLICE).collect()
}
