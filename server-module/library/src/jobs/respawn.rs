//! The job that brings depleted nodes back.

use hexfall_sim::Store;
use spacetimedb::ReducerContext;

use crate::game::sim;
use crate::store::{LiveWorld, time};
use crate::tables::{PendingRespawn, pending_respawn};

const RESPAWNS_PER_SLICE: usize = 8;

pub fn any_due(ctx: &ReducerContext) -> bool {
    !next_due(ctx).is_empty()
}

/// Tries a slice of the respawns that are due, and says whether there were any.
pub fn serve_due(ctx: &ReducerContext) -> bool {
    let (sim, slice) = (sim(ctx), next_due(ctx));
    for pending in &slice {
        let node = sim.store().node(pending.resource_id);
        if node.is_some_and(|node| LiveWorld::warm_up(ctx, node.dimension)) {
            break;
        }
        let table = ctx.db.pending_respawn();
        table.resource_id().delete(pending.resource_id);
        if let Some(node) = node {
            sim.respawn(node);
        }
    }
    !slice.is_empty()
}

fn next_due(ctx: &ReducerContext) -> Vec<PendingRespawn> {
    let by_time = ctx.db.pending_respawn().due_at();
    let due = by_time.filter(..=time::now(ctx).0);
    due.take(RESPAWNS_PER_SLICE).collect()
}
