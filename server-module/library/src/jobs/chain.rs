//! The chain of scheduled calls, and which work goes first.

use spacetimedb::{ReducerContext, Table};

use super::{generation, respawn, world_job};
use crate::store::{queue, time};
use crate::tables::{JobTimer, job_timer, world_job as _};

/// Runs one slice of the most urgent work, and schedules the next.
pub fn run(ctx: &ReducerContext, timer: &JobTimer) {
    // The host would delete this row in a later transaction, and until then the chain would be
    // taken for a live one.
    ctx.db.job_timer().scheduled_id().delete(timer.scheduled_id);

    let worked = generation::serve_players(ctx)
        || respawn::serve_due(ctx)
        || generation::serve_requests(ctx)
        || world_job::advance_one(ctx);
    if worked {
        time::schedule_jobs(ctx, timer.scheduled_id);
    }
}

pub(super) fn has_work(ctx: &ReducerContext) -> bool {
    ctx.db.world_job().count() > 0 || queue::len(ctx) > 0 || respawn::any_due(ctx)
}
