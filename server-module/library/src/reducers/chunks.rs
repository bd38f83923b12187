//! Asking for chunks, which map viewers and scripts do without a player.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_sim::{Dimension, MAX_CHUNKS_PER_REQUEST, Permission, Store};
use spacetimedb::{ReducerContext, reducer};

use crate::compat::sender;
use crate::game::sim;
use crate::store::{cell_window, queue};

/// Every slice reads the whole backlog of requests, so it is bounded.
const MAX_QUEUED_FOR_REQUESTS: u64 = 8192;

/// How many chunk requests one `get_chunk_data` counts as: it also writes 1,024 rows, at once.
const REQUESTS_PER_WINDOW: u32 = 4;

/// Generates a chunk of the caller's dimension if need be, and puts its cells in `terrain_cell`.
#[reducer]
pub fn get_chunk_data(ctx: &ReducerContext, chunk_x: i32, chunk_z: i32) -> Result<()> {
    let sim = sim(ctx);
    let player = sim.store().player(sender(ctx));
    let (dimension, count) = (
        player.map_or(0, |player| player.dimension),
        REQUESTS_PER_WINDOW,
    );
    sim.authorize(sender(ctx), Permission::RequestChunks { dimension, count })?;

    let world = sim.world(dimension)?;
    let chunk = ChunkCoordinates::new(chunk_x, chunk_z, dimension);
    sim.ensure_chunk(&world, chunk)?;
    cell_window::request(&world, chunk)
}

/// Queues chunks of any dimension. Those already made or queued are passed over.
#[reducer]
pub fn request_chunks(ctx: &ReducerContext, chunk_ids: Vec<i64>) -> Result<()> {
    ensure!(
        chunk_ids.len() <= MAX_CHUNKS_PER_REQUEST as usize,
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
    let sim = sim(ctx);
    for (dimension, chunks) in by_dimension {
        let world = sim.world(dimension)?;
        let mut added = 0;
        for chunk in chunks {
            added += u32::from(queue::add(ctx, world.chunk_id(chunk)?, queue::REQUESTED));
        }
        let count = added.max(1);
        sim.authorize(sender(ctx), Permission::RequestChunks { dimension, count })?;
    }
    ensure!(
        queue::len(ctx) <= MAX_QUEUED_FOR_REQUESTS,
        "the server is busy: more than {MAX_QUEUED_FOR_REQUESTS} chunks are waiting; try again \
         shortly"
    );
    Ok(())
}
