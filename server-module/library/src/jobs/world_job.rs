//! The job of each world that is being planned, generated or deleted.

use anyhow::{Context, Result};
use hexfall_sim::{Phase, Refusal};
use spacetimedb::{ReducerContext, Table};

use super::slice::Next;
use super::{deletion, planning, pregeneration};
use crate::store::{LiveWorld, StoredDimension, status};
use crate::tables::{WorldJob, world_job, world_source};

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

/// Runs a slice of that job. A hook's refusal must undo it.
pub(super) fn advance(ctx: &ReducerContext, phase: Phase) -> Result<()> {
    let Some(job) = next(ctx, phase) else {
        return Ok(());
    };
    let jobs = ctx.db.world_job().dimension();
    match run_slice(ctx, &job) {
        Ok(Next::Cursor(cursor)) => drop(jobs.update(WorldJob { cursor, ..job })),
        Ok(Next::Finished) => drop(jobs.delete(job.dimension)),
        Err(error) if matches!(error.downcast_ref(), Some(Refusal::Game(_))) => return Err(error),
        Err(error) => fail(ctx, job.dimension, &error.to_string()),
    }
    Ok(())
}

/// Ends that job, which keeps crashing the module. A world that is planned stays open, and its
/// other chunks are made when somebody goes there.
pub(super) fn give_up(ctx: &ReducerContext, phase: Phase) {
    let Some(job) = next(ctx, phase) else { return };
    if phase == Phase::Generating {
        ctx.db.world_job().dimension().delete(job.dimension);
        status::change(ctx, job.dimension, |status| status.enter(Phase::Ready));
    } else {
        fail(
            ctx,
            job.dimension,
            "its job keeps crashing the module; the log has the cause",
        );
    }
}

fn fail(ctx: &ReducerContext, dimension: u32, error: &str) {
    log::error!("dimension {dimension} failed: {error}");
    ctx.db.world_job().dimension().delete(dimension);
    status::change(ctx, dimension, |status| {
        status.enter(Phase::Failed);
        error.clone_into(&mut status.error);
    });
}

fn run_slice(ctx: &ReducerContext, job: &WorldJob) -> Result<Next> {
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
