//! The task that puts back what a player has changed. Its cursor is the number of the next change.

use anyhow::{Context, Result};
use hexfall_sim::{Timestamp, Undo};
use spacetimedb::{Identity, ReducerContext, Table};

use crate::game::sim;
use crate::store::tasks::{self, EVERY_DIMENSION, TaskKind};
use crate::store::{inventory, time};
use crate::tables::{WorldTask, WorldUndo, world_undo};

/// Queues an undo that `admin` asks for, in place of their reports of earlier ones.
pub fn begin(ctx: &ReducerContext, admin: Identity, author: Identity, since: Timestamp) {
    let undos = ctx.db.world_undo();
    for done in Vec::from_iter(undos.viewer().filter(admin).filter(|undo| undo.is_done)) {
        undos.delete(done);
    }
    let undo = sim(ctx).begin_undo(author, since);
    let task = WorldTask {
        cursor: undo.next,
        ..tasks::new(ctx, TaskKind::Undo, EVERY_DIMENSION, admin)
    };
    report(ctx, &task, undo, false);
    tasks::queue(ctx, task);
}

/// Runs a slice, and gives what is left.
pub(super) fn advance(
    ctx: &ReducerContext,
    task: WorldTask,
    has_failed: bool,
) -> Result<Option<WorldTask>> {
    let undo = sim(ctx).undo(load(ctx, &task)?, has_failed)?;
    report(ctx, &task, undo, undo.next == 0);
    Ok((undo.next > 0).then_some(WorldTask {
        cursor: undo.next,
        ..task
    }))
}

/// Passes over the change that it is stuck at.
pub(super) fn skip(ctx: &ReducerContext, task: WorldTask) -> Option<WorldTask> {
    let mut undo = load(ctx, &task).ok()?;
    undo.skipped += 1;
    report(ctx, &task, undo, task.cursor == 0);
    let cursor = task.cursor.checked_sub(1)?;
    Some(WorldTask { cursor, ..task })
}

fn load(ctx: &ReducerContext, task: &WorldTask) -> Result<Undo<Identity>> {
    let row = ctx.db.world_undo().id().find(task.id);
    let row = row.context("an undo has lost its row")?;
    Ok(Undo {
        author: row.author,
        since: time::from_row(row.since),
        next: task.cursor,
        restored: row.restored,
        skipped: row.skipped,
        gone: row.gone,
    })
}

pub(super) fn report(ctx: &ReducerContext, task: &WorldTask, undo: Undo<Identity>, is_done: bool) {
    ctx.db.world_undo().id().delete(task.id);
    ctx.db.world_undo().insert(WorldUndo {
        id: task.id,
        viewer: task.author,
        author: undo.author,
        since: time::to_row(undo.since),
        is_done,
        restored: undo.restored,
        skipped: undo.skipped,
        gone: undo.gone,
        owed: match is_done {
            true => inventory::debts(ctx, undo.author),
            false => Vec::new(),
        },
    });
}
