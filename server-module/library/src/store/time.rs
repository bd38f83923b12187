//! The host's timestamps and the rules', and the timer that starts the chain of jobs.

use hexfall_sim as sim;
use spacetimedb::{ReducerContext, Table, Timestamp};

use crate::tables::{JobTimer, WorldJobTurn, job_timer, world_job_turn};

/// The moment of this call. The clock stands still until it ends.
pub fn now(ctx: &ReducerContext) -> sim::Timestamp {
    from_row(ctx.timestamp)
}

pub fn from_row(time: Timestamp) -> sim::Timestamp {
    sim::Timestamp(time.to_micros_since_unix_epoch())
}

pub fn to_row(time: sim::Timestamp) -> Timestamp {
    Timestamp::from_micros_since_unix_epoch(time.0)
}

/// Starts the chain of jobs, unless it is running.
pub fn wake_jobs(ctx: &ReducerContext) {
    if ctx.db.job_timer().count() > 0 {
        return;
    }
    // A chain that ends in good order leaves no turn behind.
    if let Some(turn) = ctx.db.world_job_turn().iter().next() {
        let failures = turn.failures + 1;
        ctx.db
            .world_job_turn()
            .insert(WorldJobTurn { failures, ..turn });
        ctx.db.world_job_turn().delete(turn);
    }
    schedule_jobs(ctx, 0);
}

/// Adds the link after `previous_id`. Ids come from the clock, because
/// `auto_inc` may repeat them after a restart.
pub fn schedule_jobs(ctx: &ReducerContext, previous_id: u64) {
    ctx.db.job_timer().insert(JobTimer {
        scheduled_id: now(ctx).0.unsigned_abs().max(previous_id + 1),
        scheduled_at: ctx.timestamp.into(),
    });
}
