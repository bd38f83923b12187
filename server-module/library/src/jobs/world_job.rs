//! The job of each world that is being planned, generated or deleted.

use anyhow::{Context, Result};
use hexfall_sim::Phase;
use spacetimedb::{ReducerContext, Table};

use super::slice::Next;
use super::{deletion, planning, pregeneration};
use crate::store::{LiveWorld, StoredDimension, status, time};
use crate::tables::{WorldJob, world_job, world_source};

/// Starts the job that the phase of `dimension` calls for, in place of any other.
pub fn begin(ctx: &ReducerContext, dimension: u32) {
    ctx.db.world_job().dimension().delete(dimension);
    ctx.db.world_job().insert(WorldJob {
        dimension,
        cursor: 0,
    });
    time::wake_jobs(ctx);
}

/// Runs a slice of one world's job, and says whether there was any.
pub(super) fn advance_one(ctx: &ReducerContext) -> bool {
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
    let urgency = match status::find(ctx, job.dimension).map(|status| status.phase) {
        Ok(Phase::Planning) if planning::dimension_in_hand() == Some(job.dimension) => 1,
        Ok(Phase::Planning) => 2,
        Ok(Phase::Generating) => 3,
        _ => 0,
    };
    (urgency, job.dimension)
}

fn advance(ctx: &ReducerContext, job: &WorldJob) -> Result<Next> {
    let world = || StoredDimension::load(ctx, job.dimension);
    let status = status::find(ctx, job.dimension)?;
    match status.phase {
        Phase::Planning | Phase::Generating if LiveWorld::warm_up(ctx, job.dimension) => {
            Ok(Next::Cursor(job.cursor))
        }
        Phase::Planning => planning::advance(&world()?, job.cursor),
        Phase::Generating => pregeneration::advance(&world()?, status.start, job.cursor),
        Phase::Deleting => {
            let source = ctx.db.world_source().dimension().find(job.dimension);
            deletion::advance(ctx, source.context("it has no source")?, job.cursor)
        }
        Phase::Ready | Phase::Failed => Ok(Next::Finished),
    }
}
