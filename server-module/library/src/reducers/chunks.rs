//! Asking for chunks, which map viewers and scripts do without a player.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_sim::{MAX_CHUNKS_PER_REQUEST, Permission, Refusal, Store};
use hexfall_world::Effort;
use spacetimedb::{ReducerContext, reducer};

use crate::compat::sender;
use crate::game::sim;
use crate::jobs::generation::{self, KILOBYTES_PER_CHUNK};
use crate::store::{cell_window, chunks, queue, status, worlds};

/// Every slice reads the whole backlog of requests, so it is bounded.
const MAX_QUEUED_FOR_REQUESTS: u64 = 8192;

/// How many chunk requests one `get_chunk_data` counts as: it also writes 1,024 rows, at once.
const REQUESTS_PER_WINDOW: u32 = 4;

/// What the commit log takes for any call, and for one chunk's cells to replace another's.
const KILOBYTES_PER_CALL: u32 = 3;
const KILOBYTES_PER_WINDOW: u32 = 100;

/// Writing those cells.
const WINDOW: Effort = Effort::millis(4);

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

    let chunk = ChunkCoordinates::new(chunk_x, chunk_z, dimension);
    let id = checked_id(ctx, chunk)?;
    let (is_new, is_hidden) = (!chunks::is_stored(ctx, id), !cell_window::shows(ctx, id));
    let kilobytes = KILOBYTES_PER_CALL
        + KILOBYTES_PER_CHUNK * u32::from(is_new)
        + KILOBYTES_PER_WINDOW * u32::from(is_hidden);
    sim.authorize(sender(ctx), Permission::Storage(kilobytes))?;
    sim.spend(WINDOW * usize::from(is_hidden));

    let world = sim.world(dimension)?;
    generation::run_slice(&world, &[chunk], true)?;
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
    let mut added_by_dimension: BTreeMap<u32, u32> = BTreeMap::new();
    for id in chunk_ids {
        let chunk = ChunkId::new(id).map(ChunkCoordinates::from_index);
        let chunk = chunk.with_context(|| {
            format!("{id} is not a chunk id, which is dimension * 1000000 + z * 1000 + x + 1")
        })?;
        let is_new = queue::add(ctx, checked_id(ctx, chunk)?, queue::REQUESTED);
        *added_by_dimension.entry(chunk.dimension).or_default() += u32::from(is_new);
    }
    let (sim, mut kilobytes) = (sim(ctx), 0);
    for (dimension, added) in added_by_dimension {
        let count = added.max(1);
        sim.authorize(sender(ctx), Permission::RequestChunks { dimension, count })?;
        kilobytes += KILOBYTES_PER_CALL + KILOBYTES_PER_CHUNK * added;
    }
    sim.authorize(sender(ctx), Permission::Storage(kilobytes))?;
    ensure!(
        queue::len(ctx) <= MAX_QUEUED_FOR_REQUESTS,
        "the server is busy: more than {MAX_QUEUED_FOR_REQUESTS} chunks are waiting; try again \
         shortly"
    );
    Ok(())
}

/// The id of a chunk of an open world. It reads two small rows, and parses no definition.
fn checked_id(ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<ChunkId> {
    status::find(ctx, chunk.dimension)?.require_open()?;
    let source = worlds::source(ctx, chunk.dimension).ok_or(Refusal::NoWorld(chunk.dimension))?;
    let size = source.size()?;
    Ok((size.chunk_id(chunk)).ok_or(Refusal::ChunkOutside { chunk, size })?)
}
