//! The tasks that go through a rectangle of chunks. The cursor counts them, row by row.

use anyhow::Result;
use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Dimension, SLICE};
use hexfall_world::{Effort, WorldStore, sky_section};

use crate::game::sim;
use crate::store::tasks::RegionTask;
use crate::store::{StoredDimension, cell_window, land_cache, packing, status};
use crate::tables::{ChunkLight, WorldTask, chunk_light};

/// Passing a chunk that is not stored, and one that is but has no work.
const MISSING_CHUNK: Effort = Effort::micros(4);
const IDLE_CHUNK: Effort = Effort::micros(40);

impl RegionTask {
    /// Whether it may change a stored chunk's voxels or light.
    fn has_work(self, world: &StoredDimension, chunk: ChunkCoordinates) -> bool {
        matches!(self, Self::Reset | Self::Relight) || !world.chunk_edits(chunk).is_empty()
    }

    /// Does a slice of it to one chunk, from a `step` that starts at 0. Gives the next, if there is one.
    fn apply(
        self,
        world: &StoredDimension,
        chunk: ChunkCoordinates,
        step: u32,
    ) -> Result<Option<u32>> {
        let (ctx, sim) = (world.ctx, sim(world.ctx));
        if matches!(self, Self::Reset | Self::Relight) {
            land_cache::clear();
        }
        match self {
            Self::Reset if !sim.reset_chunk(world, chunk, step)? => return Ok(Some(step + 1)),
            Self::Reset => {
                if chunk == world.chunk_of(status::find(ctx, chunk.dimension)?.start) {
                    cell_window::pin(world, chunk)?;
                }
            }
            Self::Relight => {
                sim.relight_chunk(world, chunk)?;
                packing::add_chunk(ctx, chunk);
                if let Some(terrain) = world.terrain(chunk) {
                    ctx.db.chunk_light().chunk_id().update(ChunkLight {
                        chunk_id: world.chunk_id(chunk)?.get(),
                        sky_section: sky_section(&terrain),
                    });
                }
            }
            // The step is a depth from the greatest height.
            Self::Settle => {
                let rest =
                    sim.settle_water(world, chunk, i32::MAX.saturating_sub_unsigned(step))?;
                return Ok(rest.map(|below| i32::MAX.abs_diff(below)));
            }
            Self::Mend => sim.restore_supports(world, chunk)?,
        }
        Ok(None)
    }
}

/// Runs a slice, and gives what is left. Its one chunk with work is its first, so that a failure is
/// that chunk's.
pub(super) fn advance(
    world: &StoredDimension,
    kind: RegionTask,
    task: WorldTask,
) -> Result<Option<WorldTask>> {
    let sim = sim(world.ctx);
    let row =
        |z| (task.first_x..=task.last_x).map(move |x| ChunkCoordinates::new(x, z, task.dimension));
    let chunks = (0..).zip((task.first_z..=task.last_z).flat_map(row));
    for (cursor, chunk) in chunks.skip(task.cursor as usize) {
        let is_stored = world.has_chunk(chunk);
        let has_work = is_stored && kind.has_work(world, chunk);
        if cursor > task.cursor && (has_work || sim.is_spent()) {
            return Ok(Some(WorldTask {
                cursor,
                since: 0,
                ..task
            }));
        }
        if is_stored && kind == RegionTask::Mend {
            sim.hide_past_visitors(chunk);
        }
        if has_work && let Some(step) = kind.apply(world, chunk, task.since as u32)? {
            return Ok(Some(WorldTask {
                since: step.into(),
                ..task
            }));
        }
        sim.spend(match (has_work, is_stored) {
            (true, _) => SLICE,
            (false, true) => IDLE_CHUNK,
            (false, false) => MISSING_CHUNK,
        });
    }
    Ok(None)
}
