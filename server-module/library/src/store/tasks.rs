//! The rows of `world_task`, which a job works through.

use hexfall_hex::WorldSize;
use spacetimedb::{Identity, ReducerContext, Table};

use super::time;
use crate::tables::{WorldTask, world_task};

/// The `kind` of an undo.
pub const UNDO: &str = "undo";

/// An undo's `dimension`, which no world has.
const EVERY_DIMENSION: u32 = u32::MAX;

/// What is done to each stored chunk of a region.
#[derive(Clone, Copy)]
pub enum RegionTask {
    Reset,
    Relight,
    /// Has water flow, or drain away, after `rules.flowing_water` has changed.
    Settle,
    /// Puts the ground back under resources, and hides past visitors.
    Mend,
}

impl RegionTask {
    /// Its `kind`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reset => "reset",
            Self::Relight => "relight",
            Self::Settle => "settle",
            Self::Mend => "mend",
        }
    }
}

/// Queues `task` for the chunks from `first` to `last`, each an x and a z.
pub fn begin_region(
    ctx: &ReducerContext,
    task: RegionTask,
    dimension: u32,
    first: [i32; 2],
    last: [i32; 2],
) {
    ctx.db.world_task().insert(WorldTask {
        kind: task.name().to_owned(),
        dimension,
        first_x: first[0],
        first_z: first[1],
        last_x: last[0],
        last_z: last[1],
        ..new_task(ctx)
    });
    time::wake_jobs(ctx);
}

/// Queues `task` for every chunk of a world.
pub fn begin_world(ctx: &ReducerContext, task: RegionTask, dimension: u32, size: WorldSize) {
    let last = [size.width(), size.height()].map(|side| side as i32 - 1);
    begin_region(ctx, task, dimension, [0, 0], last);
}

/// Ids come from the clock, so that whoever waits for a task never takes a later one for it.
pub fn new_task(ctx: &ReducerContext) -> WorldTask {
    let tasks = ctx.db.world_task();
    let ids = tasks.iter().map(|task| task.id + 1);
    WorldTask {
        id: ids.fold(time::now(ctx).0.unsigned_abs(), u64::max),
        kind: UNDO.to_owned(),
        dimension: EVERY_DIMENSION,
        first_x: 0,
        first_z: 0,
        last_x: 0,
        last_z: 0,
        author: Identity::ZERO,
        since: 0,
        owed: Vec::new(),
        cursor: 0,
    }
}
