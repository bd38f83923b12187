//! Chunks that wait to be made: those round players first, nearest first, then those asked for.

use hexfall_hex::{ChunkCoordinates, ChunkId};
use spacetimedb::{ReducerContext, Table};

use super::{chunks, time};
use crate::tables::{ChunkQueue, chunk_queue};

/// The priority of a requested chunk. Below it, a priority is a distance from a player in chunks.
pub const REQUESTED: u8 = 32;

/// Queues a missing chunk or raises its priority, and says whether it is new to the queue.
pub fn add(ctx: &ReducerContext, id: ChunkId, priority: u8) -> bool {
    if chunks::is_stored(ctx, id) {
        return false;
    }
    let entry = ChunkQueue {
        chunk_id: id.get(),
        priority,
        queued_at: ctx.timestamp,
    };
    let queued = ctx.db.chunk_queue().chunk_id().find(id.get());
    match &queued {
        None => drop(ctx.db.chunk_queue().insert(entry)),
        Some(old) if priority < old.priority => drop(ctx.db.chunk_queue().chunk_id().update(entry)),
        Some(_) => {}
    }
    time::wake_jobs(ctx);
    queued.is_none()
}

/// Takes a chunk off the queue.
pub fn remove(ctx: &ReducerContext, id: ChunkId) {
    ctx.db.chunk_queue().chunk_id().delete(id.get());
}

/// How many chunks are waiting.
pub fn len(ctx: &ReducerContext) -> u64 {
    ctx.db.chunk_queue().count()
}

/// The chunks of one priority, from the one that has waited longest.
pub fn waiting(ctx: &ReducerContext, priority: u8) -> Vec<ChunkCoordinates> {
    let mut entries: Vec<ChunkQueue> = ctx.db.chunk_queue().priority().filter(priority).collect();
    entries.sort_unstable_by_key(|entry| (entry.queued_at, entry.chunk_id));
    let ids = entries.iter().map(|entry| entry.chunk_id);
    let ids = ids.filter_map(ChunkId::new);
    ids.map(ChunkCoordinates::from_index).collect()
}
