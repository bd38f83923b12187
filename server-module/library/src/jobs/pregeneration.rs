//! The job that makes a new world's first chunks, outward from its start zone.

use anyhow::Result;
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{Dimension, Phase};
use hexfall_world::WorldStore;

use super::generation;
use super::slice::Next;
use crate::store::{StoredDimension, cell_window, status};

/// Chunks go in square blocks of this side. Those that are lit together store their light once,
/// where each latecomer would have its neighbours relit.
const BLOCK_SIDE: i32 = 3;

/// More than any slice gets through, unless players have made these chunks already.
const CANDIDATES_PER_SLICE: usize = 64;

/// Runs one slice. The job's cursor is a place in [`outward`]'s order. The first slice is the start
/// chunk alone, with its rows of `terrain_cell`.
pub fn advance(world: &StoredDimension, start: VoxelCoordinates, cursor: u32) -> Result<Next> {
    let target = (world.rules().pregenerate_chunks).min(world.size().chunk_count());
    let order = outward(world, world.chunk_of(start)).take(target as usize);
    let candidates: Vec<_> = order
        .skip(cursor as usize)
        .take(if cursor == 0 { 1 } else { CANDIDATES_PER_SLICE })
        .collect();
    let made = generation::run_slice(world, &candidates, false)? as u32;
    if cursor == 0 {
        cell_window::pin(world, world.chunk_of(start))?;
    }
    let cursor = cursor + made;

    let is_done = cursor >= target;
    status::change(world.ctx, world.dimension(), |status| match is_done {
        true => status.enter(Phase::Ready),
        false => status.progress = cursor as f32 / target as f32,
    });
    Ok(if is_done {
        Next::Finished
    } else {
        Next::Cursor(cursor)
    })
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
