//! The job of each world that is being planned, generated or deleted.

use anyhow::{Context, Result, anyhow};
use hexfall_sim::{Phase, Refusal};
use spacetimedb::{ReducerContext, Table};

use super::slice::Next;
use super::{deletion, planning, pregeneration};
use crate::store::{LiveWorld, StoredDimension, status};
use crate::tables::{WorldJob, WorldSource, world_job, world_source};

/// The job that is next among those of the worlds in `phase`. Memory holds one unfinished plan, so
/// that one is finished before another is begun.
pub(super) fn next(ctx: &ReducerContext, phase: Phase) -> Option<WorldJob> {
    // A job whose world is gone or at rest is cleared away in a deletion's turn.
    let turn_of = |job: &WorldJob| match status::find(ctx, job.dimension).map(|status| status.phase)
    {
        Ok(phase @ (Phase::Planning | Phase::Generating)) => phase,
        _ => Phase::Deleting,
    };
    let table = ctx.db.world_job();
    let jobs = table.iter().filter(|job| turn_of(job) == phase);
    jobs.min_by_key(|job| {
        (
            planning::dimension_in_hand() != Some(job.dimension),
            job.dimension,
        )
    })
}

/// Runs a slice of that job, of at `most` so many chunks. A hook's refusal must undo it.
pub(super) fn advance(ctx: &ReducerContext, phase: Phase, most: usize) -> Result<()> {
    let Some(job) = next(ctx, phase) else {
        return Ok(());
    };
    match run_slice(ctx, &job, most) {
        Err(error) if matches!(error.downcast_ref(), Some(Refusal::Game(_))) => return Err(error),
        outcome => move_on(ctx, job, outcome),
    }
    Ok(())
}

/// Gets that job past what keeps failing with this `cause`. If that is one chunk, the others are
/// spared, unless it is the start's or the job `is_hopeless`. Otherwise the world fails.
pub(super) fn give_up(ctx: &ReducerContext, phase: Phase, cause: &str, is_hopeless: bool) {
    let Some(job) = next(ctx, phase) else { return };
    let outcome = match phase {
        Phase::Generating if !is_hopeless => StoredDimension::load(ctx, job.dimension)
            .and_then(|world| pregeneration::skip(&world, job.cursor, cause)),
        Phase::Deleting if !is_hopeless => {
            source(ctx, &job).and_then(|source| deletion::skip(ctx, source, job.cursor, cause))
        }
        _ => Err(anyhow!("{cause}")),
    };
    move_on(ctx, job, outcome);
}

fn move_on(ctx: &ReducerContext, job: WorldJob, outcome: Result<Next>) {
    let jobs = ctx.db.world_job().dimension();
    match outcome {
        Ok(Next::Cursor(cursor)) => drop(jobs.update(WorldJob { cursor, ..job })),
        Ok(Next::Finished) => drop(jobs.delete(job.dimension)),
        Err(error) => fail(ctx, job.dimension, &error.to_string()),
    }
}

fn source(ctx: &ReducerContext, job: &WorldJob) -> Result<WorldSource> {
    let source = ctx.db.world_source().dimension().find(job.dimension);
    source.context("it has no source")
}

fn fail(ctx: &ReducerContext, dimension: u32, error: &str) {
    log::error!("dimension {dimension} failed: {error}");
    ctx.db.world_job().dimension().delete(dimension);
    status::change(ctx, dimension, |status| {
        status.enter(Phase::Failed);
        error.clone_into(&mut status.error);
    });
}

fn run_slice(ctx: &ReducerContext, job: &WorldJob, most: usize) -> Result<Next> {
    let world = || StoredDimension::load(ctx, job.dimension);
    let status = status::find(ctx, job.dimension)?;
    match status.phase {
        Phase::Planning | Phase::Generating if LiveWorld::warm_up(ctx, job.dimension) => {
            Ok(Next::Cursor(job.cursor))
        }
        Phase::Planning => planning::advance(&world()?, job.cursor),
        Phase::Generating => pregeneration::advance(&world()?, job.cursor, most),
        Phase::Deleting => deletion::advance(ctx, source(ctx, job)?, job.cursor, most),
        Phase::Ready | Phase::Failed => Ok(Next::Finished),
    }
}
