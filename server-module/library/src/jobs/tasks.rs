//! What admins have asked to be put right: a player's changes undone, or a region reset, relit or settled.

use anyhow::Result;
use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Dimension, Store, Timestamp, Undo};
use hexfall_world::{WorldStore, sky_section};
use spacetimedb::{Identity, ReducerContext, Table};

use crate::game::sim;
use crate::store::tasks::{RegionTask, UNDO, new_task};
use crate::store::{LiveWorld, StoredDimension, cell_window, inventory, status, time};
use crate::tables::{ChunkLight, WorldTask, chunk_light, world_task};

/// What a slice of a region may spend, and what a chunk costs that is not stored.
const REGION_BUDGET: u32 = 2000;
const MISSING_CHUNK_COST: u32 = 1;

impl RegionTask {
    /// Whether it may change a stored chunk's voxels or light.
    fn has_work(self, world: &StoredDimension, chunk: ChunkCoordinates) -> bool {
        matches!(self, Self::Reset | Self::Relight) || !world.chunk_edits(chunk).is_empty()
    }

    /// Does it to one chunk, and gives what that cost.
    fn apply(self, world: &StoredDimension, chunk: ChunkCoordinates) -> Result<u32> {
        let (ctx, sim) = (world.ctx, sim(world.ctx));
        if let Self::Mend = self {
            sim.hide_past_visitors(chunk);
        }
        if !self.has_work(world, chunk) {
            return Ok(REGION_BUDGET / 200);
        }
        match self {
            Self::Reset => {
                sim.reset_chunk(world, chunk)?;
                if chunk == world.chunk_of(status::find(ctx, chunk.dimension)?.start) {
                    cell_window::pin(world, chunk)?;
                }
            }
            Self::Relight => {
                sim.relight_chunk(world, chunk)?;
                if let Some(terrain) = world.terrain(chunk) {
                    ctx.db.chunk_light().chunk_id().update(ChunkLight {
                        chunk_id: world.chunk_id(chunk)?.get(),
                        sky_section: sky_section(&terrain),
                    });
                }
            }

            Self::Settle => sim.settle_water(world, chunk)?,
            Self::Mend => sim.restore_supports(world, chunk)?,
        }
        Ok(REGION_BUDGET)
    }
}

/// Undoes a slice of what `author` has changed `since` then, and queues the rest.
pub fn begin_undo(ctx: &ReducerContext, author: Identity, since: Timestamp) -> Result<()> {
    let sim = sim(ctx);
    let undo = Undo {
        author,
        since,
        next: sim.store().changes_made(),
        owed: Vec::new(),
    };
    if let Some(rest) = sim.undo(undo)? {
        ctx.db.world_task().insert(with_undo(new_task(ctx), rest));
        time::wake_jobs(ctx);
    }
    Ok(())
}

/// The oldest undo, or else the oldest task of any kind.
pub(super) fn next(ctx: &ReducerContext) -> Option<WorldTask> {
    let tasks = ctx.db.world_task();
    tasks.iter().min_by_key(|task| (task.kind != UNDO, task.id))
}

/// Runs one slice. An error must undo it.
pub(super) fn advance(ctx: &ReducerContext, mut task: WorldTask) -> Result<()> {
    let kinds = [
        RegionTask::Reset,
        RegionTask::Relight,
        RegionTask::Settle,
        RegionTask::Mend,
    ];
    let (id, dimension) = (task.id, task.dimension);
    let rest = match kinds.into_iter().find(|kind| kind.name() == task.kind) {
        Some(_) if LiveWorld::warm_up(ctx, dimension) => Some(task),
        Some(kind) => advance_region(ctx, kind, &task)?.map(|cursor| WorldTask { cursor, ..task }),
        None => sim(ctx)
            .undo(take_undo(&mut task))?
            .map(|rest| with_undo(task, rest)),
    };
    move_on(ctx, id, rest);
    Ok(())
}

/// Passes over the chunk or the change that `task` is stuck at.
pub(super) fn skip(ctx: &ReducerContext, task: WorldTask) {
    let cursor = match task.kind == UNDO {
        true => task.cursor.checked_sub(1),
        false => Some(task.cursor + 1),
    };
    move_on(
        ctx,
        task.id,
        cursor.map(|cursor| WorldTask { cursor, ..task }),
    );
}

fn move_on(ctx: &ReducerContext, id: u64, rest: Option<WorldTask>) {
    let tasks = ctx.db.world_task().id();
    match rest {
        Some(rest) => drop(tasks.update(rest)),
        None => drop(tasks.delete(id)),
    }
}

fn take_undo(task: &mut WorldTask) -> Undo<Identity> {
    Undo {
        author: task.author,
        since: Timestamp(task.since),
        next: task.cursor,
        owed: inventory::from_rows(std::mem::take(&mut task.owed)),
    }
}

fn with_undo(task: WorldTask, undo: Undo<Identity>) -> WorldTask {
    WorldTask {
        author: undo.author,
        since: undo.since.0,
        cursor: undo.next,
        owed: inventory::to_rows(undo.owed),
        ..task
    }
}

/// The cursor counts the region's chunks, row by row.
fn advance_region(ctx: &ReducerContext, kind: RegionTask, task: &WorldTask) -> Result<Option<u64>> {
    // A world that is not open has nothing to put right.
    let Ok(world) = sim(ctx).world(task.dimension) else {
        return Ok(None);
    };
    let row =
        |z| (task.first_x..=task.last_x).map(move |x| ChunkCoordinates::new(x, z, task.dimension));
    let chunks = (0..).zip((task.first_z..=task.last_z).flat_map(row));
    let mut spent = 0;
    for (cursor, chunk) in chunks.skip(task.cursor as usize) {
        let is_stored = world.has_chunk(chunk);
        // A chunk that may fail starts a slice, so that it alone is skipped.
        if spent >= REGION_BUDGET || (is_stored && spent > 0 && kind.has_work(&world, chunk)) {
            return Ok(Some(cursor));
        }
        spent += if is_stored {
            kind.apply(&world, chunk)?
        } else {
            MISSING_CHUNK_COST
        };
    }
    Ok(None)
}
