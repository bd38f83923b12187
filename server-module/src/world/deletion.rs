//! The job that removes a world.

use anyhow::{Result, ensure};
use hexfall_hex::{ChunkId, WorldSize};
use spacetimedb::{ReducerContext, reducer};

use super::definition::world_definition;
use super::params::world_gen_params;
use super::status::{self, Phase, world_status};
use super::{LiveWorld, WorldSource, planning, world_source};
use crate::jobs::{self, Next};
use crate::{access, chunk, format, player, resource, voxel, weather};

/// A slice ends once it has deleted this many rows, which take about 2 microseconds each.
const ROWS_PER_SLICE: u64 = 4000;

/// What one chunk's large rows count for, beside its many small ones.
const ROWS_PER_STORED_CHUNK: u64 = 40;

/// Removes the world in `dimension`, and moves its players out.
#[reducer]
pub fn delete_world(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    access::require_admin(ctx, "delete_world")?;
    format::require_current(ctx)?;
    ensure!(
        status::find(ctx, dimension)?.phase() != Phase::Deleting,
        "dimension {dimension} is already being deleted"
    );
    status::change(ctx, dimension, |status| status.enter(Phase::Deleting));
    jobs::begin(ctx, dimension);
    Ok(())
}

/// Runs one slice. The job's cursor counts the chunks that are swept, stored or not, and then the
/// tiles of the plan.
///
/// It parses no definition, so that even a world that cannot be loaded can be deleted.
pub fn advance(ctx: &ReducerContext, source: WorldSource, cursor: u32) -> Result<Next> {
    let dimension = source.dimension;
    if player::arrival::evacuate_some(ctx, dimension) {
        return Ok(Next::Cursor(cursor));
    }
    let size = WorldSize::new(source.width_chunks, source.height_chunks)?;
    let Some(deleted_tiles) = cursor.checked_sub(size.chunk_count()) else {
        return Ok(Next::Cursor(sweep_chunks(ctx, dimension, size, cursor)));
    };
    match planning::delete_tiles(ctx, dimension, deleted_tiles) {
        0 => {
            delete_world_rows(ctx, source);
            Ok(Next::Finished)
        }
        tiles => Ok(Next::Cursor(cursor + tiles)),
    }
}

/// Deletes a slice of the chunks after the first `swept`, and gives the new count.
fn sweep_chunks(ctx: &ReducerContext, dimension: u32, size: WorldSize, swept: u32) -> u32 {
    let (mut cursor, mut rows, mut stored_chunks) = (swept, 0, 0);
    let unswept = size.chunks(dimension).skip(swept as usize);
    for id in unswept.filter_map(|chunk| chunk.to_index()) {
        if chunk::is_stored(ctx, id) {
            rows += ROWS_PER_STORED_CHUNK + delete_chunk_rows(ctx, id);
            stored_chunks += 1;
        }
        cursor += 1;
        rows += 1;
        if rows >= ROWS_PER_SLICE {
            break;
        }
    }
    status::change(ctx, dimension, |status| {
        status.progress = cursor as f32 / size.chunk_count() as f32;
        status.chunks_generated = status.chunks_generated.saturating_sub(stored_chunks);
    });
    cursor
}

/// Gives the number of small rows that went.
fn delete_chunk_rows(ctx: &ReducerContext, id: ChunkId) -> u64 {
    chunk::delete(ctx, id)
        + voxel::delete_in_chunk(ctx, id)
        + resource::delete_in_chunk(ctx, id)
        + player::arrival::forget_places_in_chunk(ctx, id)
}

fn delete_world_rows(ctx: &ReducerContext, source: WorldSource) {
    let dimension = source.dimension;
    weather::delete(ctx, dimension);
    ctx.db.world_gen_params().id().delete(dimension);
    ctx.db.world_definition().dimension().delete(dimension);
    ctx.db.world_source().dimension().delete(dimension);
    ctx.db.world_status().dimension().delete(dimension);
    LiveWorld::forget(source);
}
