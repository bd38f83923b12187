//! The job that works through `world_task`: what admins have asked for, and floods.

use anyhow::Result;
use hexfall_sim::{Flood, Store};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{regions, searching, undoing};
use crate::game::sim;
use crate::store::tasks::{RegionTask, TaskKind};
use crate::store::{LiveWorld, floods};
use crate::tables::{WorldTask, world_task};

/// The oldest search or undo, or else the oldest task for a region. Floods have turns of their own.
pub(super) fn next(ctx: &ReducerContext) -> Option<WorldTask> {
    let tasks = ctx.db.world_task();
    let waiting = tasks
        .iter()
        .filter(|task| task.kind() != Some(TaskKind::Flood));
    waiting.min_by_key(|task| (matches!(task.kind(), Some(TaskKind::Region(_))), task.id))
}

/// Runs one slice. An error must undo it.
pub(super) fn advance(ctx: &ReducerContext, task: WorldTask, has_failed: bool) -> Result<()> {
    let (id, kind) = (task.id, task.kind());
    let rest = if kind == Some(TaskKind::Undo) {
        undoing::advance(ctx, task, has_failed)?
    } else if LiveWorld::warm_up(ctx, task.dimension) {
        Some(task)
    } else {
        match (kind, sim(ctx).world(task.dimension)) {
            (Some(TaskKind::Region(kind)), Ok(world)) => regions::advance(&world, kind, task)?,
            (Some(TaskKind::History), Ok(world)) => searching::advance(&world, task),
            // A world that is not open has nothing to put right.
            _ => None,
        }
    };
    move_on(ctx, id, rest);
    Ok(())
}

/// Passes over the chunk or the change that `task` is stuck at.
pub(super) fn skip(ctx: &ReducerContext, task: WorldTask) {
    let id = task.id;
    let rest = match task.kind() {
        Some(TaskKind::Undo) => undoing::skip(ctx, task),
        Some(TaskKind::Region(kind)) => {
            if kind == RegionTask::Reset {
                sim(ctx).store().set_chunk_being_reset(None);
            }
            Some(WorldTask {
                cursor: task.cursor + 1,
                since: 0,
                ..task
            })
        }
        _ => None,
    };
    move_on(ctx, id, rest);
}

fn move_on(ctx: &ReducerContext, id: u64, rest: Option<WorldTask>) {
    let tasks = ctx.db.world_task().id();
    match rest {
        Some(rest) => drop(tasks.update(rest)),
        None => drop(tasks.delete(id)),
    }
}

/// Moves the oldest flood on by a slice.
pub(super) fn flow(ctx: &ReducerContext) -> Result<()> {
    match oldest_flood(ctx).filter(|flood| !LiveWorld::warm_up(ctx, flood.dimension)) {
        Some(flood) => Ok(sim(ctx).flow(flood)?),
        None => Ok(()),
    }
}

/// Leaves the water of the oldest flood as it stands.
pub(super) fn skip_flood(ctx: &ReducerContext) {
    if let Some(flood) = oldest_flood(ctx) {
        floods::remove(ctx, flood.id);
    }
}

fn oldest_flood(ctx: &ReducerContext) -> Option<Flood<Identity>> {
    floods::all(ctx).into_iter().min_by_key(|flood| flood.id)
}
