//! The job that makes a new world's first chunks, outward from its start zone.

use anyhow::{Result, ensure};
use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Dimension, Phase};
use hexfall_world::WorldStore;

use super::generation;
use super::slice::Next;
use crate::store::counters::Counter;
use crate::store::{StoredDimension, cell_window, chunks, status};

/// Chunks go in square blocks of this side. Those that are lit together store their light once,
/// where each latecomer would have its neighbours relit.
const BLOCK_SIDE: i32 = 3;

/// More than any slice gets through, unless players have made these chunks already.
const CANDIDATES_PER_SLICE: usize = 64;

/// Runs one slice. The job's cursor is a place in [`outward`]'s order. The first slice is the start
/// chunk alone, with its rows of `terrain_cell`.
pub fn advance(world: &StoredDimension, cursor: u32, most: usize) -> Result<Next> {
    let most = if cursor == 0 { 1 } else { most };
    let candidates = Vec::from_iter(from(world, cursor)?.take(most.min(CANDIDATES_PER_SLICE)));
    let made = generation::run_slice(world, &candidates, false)? as u32;
    if let (0, Some(&start)) = (cursor, candidates.first()) {
        cell_window::pin(world, start)?;
    }
    Ok(move_to(world, cursor + made))
}

/// Leaves out the chunk at `cursor`, and says why in the status. With no start there is no world.
pub fn skip(world: &StoredDimension, cursor: u32, cause: &str) -> Result<Next> {
    let (ctx, dimension) = (world.ctx, world.dimension());
    if let Some(chunk) = from(world, cursor)?.next() {
        let error = format!("chunk {chunk} cannot be made: {cause}");
        ensure!(cursor > 0, "{error}");
        log::error!("in dimension {dimension}, {error}");
        Counter::MissingChunk(dimension).set(ctx, chunks::key(chunk).unsigned_abs());
        status::change(ctx, dimension, |status| status.error = error);
    }
    Ok(move_to(world, cursor + 1))
}

fn target(world: &StoredDimension) -> u32 {
    (world.rules().pregenerate_chunks).min(world.size().chunk_count())
}

/// The chunks that are to be made, from `cursor` on.
fn from(
    world: &StoredDimension,
    cursor: u32,
) -> Result<impl Iterator<Item = ChunkCoordinates> + use<>> {
    let start = world.chunk_of(status::find(world.ctx, world.dimension())?.start);
    let order = outward(world, start).take(target(world) as usize);
    Ok(order.skip(cursor as usize))
}

fn move_to(world: &StoredDimension, cursor: u32) -> Next {
    let is_done = cursor >= target(world);
    status::change(world.ctx, world.dimension(), |status| match is_done {
        true => {
            let error = std::mem::take(&mut status.error);
            status.enter(Phase::Ready);
            status.error = error;
        }
        false => status.progress = cursor as f32 / target(world) as f32,
    });
    match is_done {
        true => Next::Finished,
        false => Next::Cursor(cursor),
    }
}

/// Every chunk of the world: `start` first, then block by block in rings round it.
fn outward(
    world: &StoredDimension,
    start: ChunkCoordinates,
) -> impl Iterator<Item = ChunkCoordinates> + use<> {
    let size = world.size();
    let rings = size.width().max(size.height()) as i32 / BLOCK_SIDE + 1;
    let centres = (0..=rings).flat_map(ring);
    let centres = centres.map(move |(x, z)| start.shifted(x * BLOCK_SIDE, z * BLOCK_SIDE));
    let chunks = centres.flat_map(ChunkCoordinates::surrounding);
    let others = chunks.filter(move |&chunk| chunk != start && size.contains_chunk(chunk));
    std::iter::once(start).chain(others)
}

/// The points on the edge of a square, going round so that each touches the one before.
fn ring(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    let turn =
        |(x, z), quarter_turns| (0..quarter_turns).fold((x, z), |(x, z): (i32, i32), _| (-z, x));
    let side = move |turns| (1 - radius..=radius).map(move |x| turn((x, -radius), turns));
    let centre = (radius == 0).then_some((0, 0));
    centre.into_iter().chain((0..4).flat_map(side))
}
