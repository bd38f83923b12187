//! Chunks that wait to be made: those round players first, nearest first, then those asked for.

use std::ops::Range;

use hexfall_hex::{ChunkCoordinates, ChunkId};
use spacetimedb::{ReducerContext, Table};

use super::{chunks, packing, time};
use crate::tables::{ChunkQueue, chunk_queue};

/// The priority of a requested chunk. Below it, a priority is a distance from a player in chunks.
pub const REQUESTED: u8 = 32;

/// Queues a missing chunk or raises its priority, and says whether it is new to the queue.
pub fn add(ctx: &ReducerContext, id: ChunkId, priority: u8) -> bool {
    if chunks::is_stored(ctx, id) {
        packing::hurry(ctx, ChunkCoordinates::from_index(id));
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
pub fn remove(ctx: &ReducerContext, chunk: ChunkCoordinates) {
    ctx.db.chunk_queue().chunk_id().delete(chunks::key(chunk));
}

/// How many chunks are waiting.
pub fn len(ctx: &ReducerContext) -> u64 {
    ctx.db.chunk_queue().count()
}

/// Whether any chunk of these priorities is waiting.
pub fn has_any(ctx: &ReducerContext, priorities: Range<u8>) -> bool {
    let by_priority = ctx.db.chunk_queue().priority();
    len(ctx) > 0 && by_priority.filter(priorities).next().is_some()
}

/// The chunks of the first of these priorities that has any, from the one that has waited longest.
pub fn most_urgent(ctx: &ReducerContext, priorities: Range<u8>) -> Vec<ChunkCoordinates> {
    let by_priority = ctx.db.chunk_queue().priority();
    let mut groups = priorities.map(|priority| Vec::from_iter(by_priority.filter(priority)));
    let mut entries = groups.find(|group| !group.is_empty()).unwrap_or_default();
    entries.sort_unstable_by_key(|entry| (entry.queued_at, entry.chunk_id));
    let ids = entries.iter().map(|entry| entry.chunk_id);
    let ids = ids.filter_map(ChunkId::new);
    ids.map(ChunkCoordinates::from_index).collect()
}
