//! The job that removes a world.

use anyhow::{Result, ensure};
use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{SLICE, Store};
use hexfall_wire::{Area, Slot, Topic};
use hexfall_world::Effort;
use spacetimedb::ReducerContext;

use super::planning;
use super::slice::Next;
use crate::game::{hook, sim};
use crate::store::counters::Counter;
use crate::store::{LiveWorld, chunks, feed, files, history, land_cache, players, status};
use crate::tables::{WorldSource, delete_chunk_rows, delete_world_rows};

const EVACUEES_PER_SLICE: usize = 32;

/// Deleting one row, and a chunk's large ones.
const ROW: Effort = Effort::micros(2);
const STORED_CHUNK: Effort = Effort::micros(100);

/// Runs one slice. The job's cursor counts the chunks that are swept, stored or not, and then the
/// tiles of the plan.
///
/// It parses no definition, so that even a world that cannot be loaded can be deleted.
pub fn advance(
    ctx: &ReducerContext,
    source: WorldSource,
    cursor: u32,
    most: usize,
) -> Result<Next> {
    let dimension = source.dimension;
    let evacuees = players::in_dimension(ctx, dimension, EVACUEES_PER_SLICE);
    if !evacuees.is_empty() {
        sim(ctx).evacuate(evacuees)?;
        return Ok(Next::Cursor(cursor));
    }
    let outside = Counter::HistoryOutside(dimension);
    let rest = sim(ctx).forget_history_of(dimension, outside.get(ctx));
    outside.set(ctx, rest.unwrap_or_else(|| history::latest(ctx)));
    if rest.is_some() {
        return Ok(Next::Cursor(cursor));
    }
    let size = source.size()?;
    let Some(deleted_tiles) = cursor.checked_sub(size.chunk_count()) else {
        let tell = |chunk| Ok(hook(|game| game.on_chunk_removed(ctx, chunk))?);
        return sweep_chunks(ctx, source, cursor, most, tell);
    };
    match planning::delete_tiles(ctx, dimension, deleted_tiles) {
        0 => {
            hook(|game| game.on_world_deleted(ctx, dimension))?;
            Ok(finish(ctx, source))
        }
        tiles => Ok(Next::Cursor(cursor + tiles)),
    }
}

/// Deletes the world's own rows, once its chunks and its plan have gone.
fn finish(ctx: &ReducerContext, source: WorldSource) -> Next {
    let dimension = source.dimension;
    delete_world_rows(ctx, dimension);
    feed::forget_world(ctx, dimension);
    files::release(ctx, files::User::World(dimension));
    Counter::HistoryOutside(dimension).set(ctx, 0);
    Counter::MadeAt(dimension).set(ctx, 0);
    Counter::MissingChunk(dimension).set(ctx, 0);
    let store = *sim(ctx).store();
    let being_reset = store.chunk_being_reset();
    store.set_chunk_being_reset(being_reset.filter(|chunk| chunk.dimension != dimension));
    LiveWorld::forget(source);
    Next::Finished
}

/// Deletes the next stored chunk, or at last the world, without the game's hook, if no player is left in it.
pub fn skip(ctx: &ReducerContext, source: WorldSource, cursor: u32, cause: &str) -> Result<Next> {
    let dimension = source.dimension;
    ensure!(
        players::in_dimension(ctx, dimension, 1).is_empty(),
        "{cause}"
    );
    if let Some(deleted_tiles) = cursor.checked_sub(source.size()?.chunk_count()) {
        let tiles = planning::delete_tiles(ctx, dimension, deleted_tiles);
        if tiles > 0 {
            return Ok(Next::Cursor(cursor + tiles));
        }
        log::error!("dimension {dimension} goes without on_world_deleted: {cause}");
        return Ok(finish(ctx, source));
    }
    sweep_chunks(ctx, source, cursor, 1, |chunk| {
        log::error!(
            "chunk {chunk} of dimension {} goes without on_chunk_removed: {cause}",
            chunk.dimension
        );
        Ok(())
    })
}

/// Deletes a slice of the chunks after the first `swept`, of which at `most` so many are stored.
fn sweep_chunks(
    ctx: &ReducerContext,
    source: WorldSource,
    swept: u32,
    most: usize,
    tell: impl Fn(ChunkCoordinates) -> Result<()>,
) -> Result<Next> {
    let (sim, dimension) = (sim(ctx), source.dimension);
    let size = source.size()?;
    let (mut cursor, mut stored_chunks) = (swept, 0);
    for chunk in size.chunks(dimension).skip(swept as usize) {
        if let Some(id) = chunk.to_index().filter(|&id| chunks::is_stored(ctx, id)) {
            let effort = history::forget_voxels(ctx, chunk, SLICE);
            sim.spend(effort);
            if effort >= SLICE || !sim.vacate_chunk(chunk)? {
                break;
            }
            tell(chunk)?;
            land_cache::forget(ctx, chunk);
            feed::clear(ctx, Topic::Chunk(chunk));
            let entities = Slot::entities(Area::place_of(chunk));
            feed::remove(ctx, Topic::Bodies(Area::of(chunk)), entities);
            sim.spend(STORED_CHUNK);
            sim.spend(ROW * delete_chunk_rows(ctx, id.get()) as usize);
            stored_chunks += 1;
        }
        cursor += 1;
        sim.spend(ROW);
        if sim.is_spent() || stored_chunks as usize >= most {
            break;
        }
    }
    status::change(ctx, dimension, |status| {
        status.progress = cursor as f32 / size.chunk_count() as f32;
        status.chunks_generated = status.chunks_generated.saturating_sub(stored_chunks);
    });
    Ok(Next::Cursor(cursor))
}
