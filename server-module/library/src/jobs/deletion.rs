//! The job that removes a world.

use anyhow::Result;
use hexfall_hex::{ChunkCoordinates, WorldSize};
use spacetimedb::ReducerContext;

use super::planning;
use super::slice::Next;
use crate::game::{hook, sim};
use crate::store::{LiveWorld, chunks, players, status};
use crate::tables::{WorldSource, delete_chunk_rows, delete_world_rows};

const EVACUEES_PER_SLICE: usize = 32;

/// A slice ends once it has deleted this many rows, which take about 2 microseconds each.
const ROWS_PER_SLICE: u64 = 4000;

/// What one chunk's large rows count for, beside its many small ones.
const ROWS_PER_STORED_CHUNK: u64 = 40;

/// Runs one slice. The job's cursor counts the chunks that are swept, stored or not, and then the
/// tiles of the plan.
///
/// It parses no definition, so that even a world that cannot be loaded can be deleted.
pub fn advance(ctx: &ReducerContext, source: WorldSource, cursor: u32) -> Result<Next> {
    let dimension = source.dimension;
    let evacuees = players::in_dimension(ctx, dimension, EVACUEES_PER_SLICE);
    if !evacuees.is_empty() {
        sim(ctx).evacuate(evacuees)?;
        return Ok(Next::Cursor(cursor));
    }
    let size = WorldSize::new(source.width_chunks, source.height_chunks)?;
    let Some(deleted_tiles) = cursor.checked_sub(size.chunk_count()) else {
        return Ok(Next::Cursor(sweep_chunks(ctx, dimension, size, cursor)?));
    };
    match planning::delete_tiles(ctx, dimension, deleted_tiles) {
        0 => {
            hook(|game| game.on_world_deleted(ctx, dimension))?;
            delete_world_rows(ctx, dimension);
            LiveWorld::forget(source);
            Ok(Next::Finished)
        }
        tiles => Ok(Next::Cursor(cursor + tiles)),
    }
}

/// Deletes a slice of the chunks after the first `swept`, and gives the new count.
fn sweep_chunks(ctx: &ReducerContext, dimension: u32, size: WorldSize, swept: u32) -> Result<u32> {
    let (mut cursor, mut rows, mut stored_chunks) = (swept, 0, 0);
    let unswept = size.chunks(dimension).skip(swept as usize);
    for id in unswept.filter_map(|chunk| chunk.to_index()) {
        if chunks::is_stored(ctx, id) {
            hook(|game| game.on_chunk_removed(ctx, ChunkCoordinates::from_index(id)))?;
            rows += ROWS_PER_STORED_CHUNK + delete_chunk_rows(ctx, id.get());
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
    Ok(cursor)
}
