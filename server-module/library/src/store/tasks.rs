//! The rows of `world_task`, which a job works through.

use hexfall_hex::WorldSize;
use spacetimedb::{Identity, ReducerContext, Table};

use super::time;
use crate::tables::{WorldTask, world_task};

/// An undo's `dimension`, which no world has.
pub const EVERY_DIMENSION: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum TaskKind {
    Undo,
    /// Finds the changes round a voxel.
    History,
    /// Stands for a row of `world_flood`.
    Flood,
    Region(RegionTask),
}

/// What is done to each stored chunk of a region.
#[derive(Clone, Copy, PartialEq)]
pub enum RegionTask {
    Reset,
    Relight,
    /// Has water flow, or drain away, after `rules.flowing_water` has changed.
    Settle,
    /// Puts the ground back under resources, and hides past visitors.
    Mend,
}

const NAMES: [(TaskKind, &str); 7] = [
    (TaskKind::Undo, "undo"),
    (TaskKind::History, "history"),
    (TaskKind::Flood, "flood"),
    (TaskKind::Region(RegionTask::Reset), "reset"),
    (TaskKind::Region(RegionTask::Relight), "relight"),
    (TaskKind::Region(RegionTask::Settle), "settle"),
    (TaskKind::Region(RegionTask::Mend), "mend"),
];

impl WorldTask {
    pub fn kind(&self) -> Option<TaskKind> {
        let named = NAMES.iter().find(|(_, name)| *name == self.kind);
        named.map(|&(kind, _)| kind)
    }
}

/// Queues `task` for the chunks from `first` to `last`, each an x and a z.
pub fn begin_region(
    ctx: &ReducerContext,
    task: RegionTask,
    (dimension, admin): (u32, Identity),
    [first_x, first_z]: [i32; 2],
    [last_x, last_z]: [i32; 2],
) {
    let task = WorldTask {
        first_x,
        first_z,
        last_x,
        last_z,
        ..new(ctx, TaskKind::Region(task), dimension, admin)
    };
    queue(ctx, task);
}

/// Queues `task` for every chunk of a world.
pub fn begin_world(ctx: &ReducerContext, task: RegionTask, dimension: u32, size: WorldSize) {
    let last = [size.width(), size.height()].map(|side| side as i32 - 1);
    begin_region(ctx, task, (dimension, Identity::ZERO), [0, 0], last);
}

pub fn queue(ctx: &ReducerContext, task: WorldTask) {
    ctx.db.world_task().insert(task);
    time::wake_jobs(ctx);
}

/// Ids come from the clock, so that whoever waits for a task never takes a later one for it.
pub fn new(ctx: &ReducerContext, kind: TaskKind, dimension: u32, admin: Identity) -> WorldTask {
    let tasks = ctx.db.world_task();
    let ids = tasks.iter().map(|task| task.id + 1);
    let name = NAMES.iter().find(|named| named.0 == kind);
    WorldTask {
        id: ids.fold(time::now(ctx).0.unsigned_abs(), u64::max),
        kind: name.map_or("", |named| named.1).to_owned(),
        dimension,
        first_x: 0,
        first_z: 0,
        last_x: 0,
        last_z: 0,
        author: admin,
        since: 0,
        owed: Vec::new(),
        cursor: 0,
    }
}
