//! Long work, done in short slices so that players' calls get in between.
//!
//! One chain of scheduled calls serves every world. Tables say what is left to do, and a slice
//! commits its work together with its cursor, so a slice may run twice or not at all.

pub mod watchdog;

use anyhow::{Context, Result};
use spacetimedb::{ReducerContext, ScheduleAt, Table, reducer, table};

use crate::chunk::{pregeneration, queue};
use crate::resource::respawn;
use crate::world::status::{self, Phase};
use crate::world::{LiveWorld, deletion, planning, world_source};
use crate::{access, format};

/// How long a slice aims to take. The clock stands still during a call, so each job turns this
/// into units of its own work.
pub const SLICE_MILLISECONDS: u64 = 18;

/// The next link of the chain. There is no row while there is no work.
#[table(name = job_timer, scheduled(run_jobs))]
pub struct JobTimer {
    #[primary_key]
    scheduled_id: u64,
    scheduled_at: ScheduleAt,
}

/// A world that is being planned, generated or deleted. Its phase says which.
#[table(name = world_job)]
pub struct WorldJob {
    #[primary_key]
    dimension: u32,
    /// How far the job has got, in its own units.
    cursor: u32,
}

/// What a world's job wants after a slice.
pub enum Next {
    Cursor(u32),
    Finished,
}

/// Runs one slice of the most urgent work.
#[reducer]
pub fn run_jobs(ctx: &ReducerContext, timer: JobTimer) -> Result<()> {
    access::require_schedule(ctx, "run_jobs")?;
    format::require_current(ctx)?;
    // The host would delete this row in a later transaction, and until then `wake` would take the
    // chain for a live one.
    ctx.db.job_timer().scheduled_id().delete(timer.scheduled_id);

    let worked = queue::serve_players(ctx)
        || respawn::serve_due(ctx)
        || queue::serve_requests(ctx)
        || advance_a_world(ctx);
    if worked {
        schedule(ctx, timer.scheduled_id);
    }
    Ok(())
}

/// Starts the job that the phase of `dimension` calls for, in place of any other.
pub fn begin(ctx: &ReducerContext, dimension: u32) {
    ctx.db.world_job().dimension().delete(dimension);
    ctx.db.world_job().insert(WorldJob {
        dimension,
        cursor: 0,
    });
    wake(ctx);
}

/// Starts the chain, unless it is running.
pub fn wake(ctx: &ReducerContext) {
    schedule(ctx, 0);
}

fn has_work(ctx: &ReducerContext) -> bool {
    ctx.db.world_job().count() > 0 || !queue::is_empty(ctx) || respawn::any_due(ctx)
}

/// Ids come from the clock, because `auto_inc` may repeat them after a restart.
fn schedule(ctx: &ReducerContext, previous_id: u64) {
    if ctx.db.job_timer().count() == 0 {
        let now = ctx.timestamp.to_micros_since_unix_epoch().unsigned_abs();
        ctx.db.job_timer().insert(JobTimer {
            scheduled_id: now.max(previous_id + 1),
            scheduled_at: ctx.timestamp.into(),
        });
    }
}

/// Runs a slice of one world's job, and says whether there was any.
fn advance_a_world(ctx: &ReducerContext) -> bool {
    let Some(job) = ctx.db.world_job().iter().min_by_key(|job| rank(ctx, job)) else {
        return false;
    };
    let next = advance(ctx, &job).unwrap_or_else(|error| {
        log::error!("dimension {} failed: {error}", job.dimension);
        status::change(ctx, job.dimension, |status| {
            status.enter(Phase::Failed);
            status.error = error.to_string();
        });
        Next::Finished
    });
    let jobs = ctx.db.world_job().dimension();
    match next {
        Next::Cursor(cursor) => drop(jobs.update(WorldJob { cursor, ..job })),
        Next::Finished => drop(jobs.delete(job.dimension)),
    }
    true
}

/// Deletion frees memory, and a planned world can be played in while the rest of it is made.
/// Memory holds one unfinished plan, so that one is finished before another is begun.
fn rank(ctx: &ReducerContext, job: &WorldJob) -> (u8, u32) {
    let urgency = match status::find(ctx, job.dimension).map(|status| status.phase()) {
        Ok(Phase::Planning) if planning::dimension_in_hand() == Some(job.dimension) => 1,
        Ok(Phase::Planning) => 2,
        Ok(Phase::Generating) => 3,
        _ => 0,
    };
    (urgency, job.dimension)
}

fn advance(ctx: &ReducerContext, job: &WorldJob) -> Result<Next> {
    let world = || LiveWorld::load(ctx, job.dimension);
    let status = status::find(ctx, job.dimension)?;
    match status.phase() {
        Phase::Planning | Phase::Generating if LiveWorld::warm_up(ctx, job.dimension) => {
            Ok(Next::Cursor(job.cursor))
        }
        Phase::Planning => planning::advance(ctx, &*world()?, job.cursor),
        Phase::Generating => pregeneration::advance(ctx, &*world()?, status.start(), job.cursor),
        Phase::Deleting => {
            let source = ctx.db.world_source().dimension().find(job.dimension);
            deletion::advance(ctx, source.context("it has no source")?, job.cursor)
        }
        Phase::Ready | Phase::Failed => Ok(Next::Finished),
    }
}
