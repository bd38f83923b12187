//! Chunks that wait to be made: those round players first, nearest first, then those asked for.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use hexfall_hex::{ChunkCoordinates, ChunkId};
use spacetimedb::{ReducerContext, Table, Timestamp, reducer, table};

use super::generation;
use crate::rate_limit::{Bucket, Rate};
use crate::world::LiveWorld;
use crate::{access, jobs};

const MAX_CHUNKS_PER_REQUEST: usize = 81;

/// Every slice reads the whole backlog of requests, so it is bounded.
const MAX_QUEUED_FOR_REQUESTS: u64 = 8192;

/// How many chunks may be asked for at once after a pause: by one caller, and by all.
const CALLER_BURST: u32 = 2 * MAX_CHUNKS_PER_REQUEST as u32;
const TOTAL_BURST: u32 = 6 * MAX_CHUNKS_PER_REQUEST as u32;

/// The priority of a requested chunk. Below it, a priority is a distance from a player in chunks.
const REQUESTED: u8 = 32;

/// A chunk that waits to be made.
#[table(name = chunk_queue)]
pub struct ChunkQueue {
    #[primary_key]
    chunk_id: i64,
    /// The lowest goes first.
    #[index(btree)]
    priority: u8,
    queued_at: Timestamp,
}

/// Queues chunks of any dimension. Those already made or queued are passed over.
#[reducer]
pub fn request_chunks(ctx: &ReducerContext, chunk_ids: Vec<i64>) -> Result<()> {
    ensure!(
        chunk_ids.len() <= MAX_CHUNKS_PER_REQUEST,
        "one call may request at most {MAX_CHUNKS_PER_REQUEST} chunks, not {}",
        chunk_ids.len()
    );
    let mut by_dimension: BTreeMap<u32, Vec<ChunkCoordinates>> = BTreeMap::new();
    for id in chunk_ids {
        let chunk = ChunkId::new(id).map(ChunkCoordinates::from_index);
        let chunk = chunk.with_context(|| {
            format!("{id} is not a chunk id, which is dimension * 1000000 + z * 1000 + x + 1")
        })?;
        by_dimension.entry(chunk.dimension).or_default().push(chunk);
    }
    for (dimension, chunks) in by_dimension {
        let world = LiveWorld::open(ctx, dimension)?;
        let mut added = 0;
        for chunk in chunks {
            added += u32::from(add(ctx, world.chunk_id(chunk)?, REQUESTED));
        }
        charge(ctx, &world, added.max(1))?;
    }
    ensure!(
        ctx.db.chunk_queue().count() <= MAX_QUEUED_FOR_REQUESTS,
        "the server is busy: more than {MAX_QUEUED_FOR_REQUESTS} chunks are waiting; try again \
         shortly"
    );
    Ok(())
}

/// Counts `requests` against the sender's limit and the limit of all callers. Admins have none.
pub(super) fn charge(ctx: &ReducerContext, world: &LiveWorld, requests: u32) -> Result<()> {
    if access::is_admin(ctx, ctx.sender) {
        return Ok(());
    }
    let rules = world.rules();
    let rate = |per_second, burst| Rate::new(Bucket::ChunkRequests, per_second, burst);
    rate(rules.chunk_requests_per_second, CALLER_BURST).charge_sender(ctx, requests)?;
    rate(rules.total_chunk_requests_per_second, TOTAL_BURST).charge_everyone(ctx, requests)
}

/// Queues the missing chunks within sight of a player who stands in `centre`.
pub fn add_around(ctx: &ReducerContext, world: &LiveWorld, centre: ChunkCoordinates) {
    for chunk in centre.within(world.rules().view_radius as u16) {
        if let Some(id) = world.size.chunk_id(chunk) {
            add(ctx, id, chunk.distance_to(centre) as u8);
        }
    }
}

/// Queues a missing chunk or raises its priority, and says whether it is new to the queue.
fn add(ctx: &ReducerContext, id: ChunkId, priority: u8) -> bool {
    if super::is_stored(ctx, id) {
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
    jobs::wake(ctx);
    queued.is_none()
}

/// Takes a chunk off the queue.
pub(super) fn remove(ctx: &ReducerContext, id: ChunkId) {
    ctx.db.chunk_queue().chunk_id().delete(id.get());
}

pub fn is_empty(ctx: &ReducerContext) -> bool {
    ctx.db.chunk_queue().count() == 0
}

/// Makes a slice of the chunks nearest to players, and says whether any were waiting.
pub fn serve_players(ctx: &ReducerContext) -> bool {
    !is_empty(ctx) && (0..REQUESTED).any(|distance| serve(ctx, distance))
}

/// Makes a slice of the chunks that were asked for, and says whether any were waiting.
pub fn serve_requests(ctx: &ReducerContext) -> bool {
    serve(ctx, REQUESTED)
}

/// A slice serves one dimension: that of the chunk that has waited longest.
fn serve(ctx: &ReducerContext, priority: u8) -> bool {
    let mut entries: Vec<ChunkQueue> = ctx.db.chunk_queue().priority().filter(priority).collect();
    entries.sort_unstable_by_key(|entry| (entry.queued_at, entry.chunk_id));
    let ids = entries
        .iter()
        .filter_map(|entry| ChunkId::new(entry.chunk_id));
    let mut chunks: Vec<ChunkCoordinates> = ids.map(ChunkCoordinates::from_index).collect();
    let Some(dimension) = chunks.first().map(|chunk| chunk.dimension) else {
        return false;
    };
    if LiveWorld::warm_up(ctx, dimension) {
        return true;
    }
    chunks.retain(|chunk| chunk.dimension == dimension);

    let served = match LiveWorld::open(ctx, dimension) {
        Ok(world) => generation::run_slice(ctx, &world, &chunks).unwrap_or_else(|error| {
            log::error!("chunks of dimension {dimension} could not be made: {error}");
            chunks.len()
        }),
        // The world is being deleted, so nobody wants them now.
        Err(_) => chunks.len(),
    };
    for id in chunks[..served].iter().filter_map(|chunk| chunk.to_index()) {
        remove(ctx, id);
    }
    true
}
