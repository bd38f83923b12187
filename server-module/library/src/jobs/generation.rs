//! Making chunks, a slice at a time.

use std::ops::Range;

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Dimension, Refusal, Result};
use spacetimedb::ReducerContext;

use super::budget::Budget;
use super::slice::making_milliseconds;
use crate::game::sim;
use crate::store::{LiveWorld, StoredDimension, queue};

/// What a request is charged for a new chunk. Those of the presets write less.
pub const KILOBYTES_PER_CHUNK: u32 = 48;

/// What the rows of a chunk's terrain, one run of its caves or ore, and one node take in the commit log,
/// packed for sessions too.
const TERRAIN_BYTES: usize = 23_000;
const RUN_BYTES: usize = 5;
const NODE_BYTES: usize = 60;

/// Makes a slice of at most `most` of the most urgent chunks among `priorities`. It serves one
/// dimension: that of the chunk that has waited longest. A hook's refusal must undo it.
pub(super) fn serve(
    ctx: &ReducerContext,
    priorities: Range<u8>,
    most: usize,
) -> anyhow::Result<()> {
    let is_requested = priorities.contains(&queue::REQUESTED);
    let mut chunks = queue::most_urgent(ctx, priorities);
    let Some(dimension) = chunks.first().map(|chunk| chunk.dimension) else {
        return Ok(());
    };
    if LiveWorld::warm_up(ctx, dimension) {
        return Ok(());
    }
    chunks.retain(|chunk| chunk.dimension == dimension);
    chunks.truncate(most);

    let served = match sim(ctx).world(dimension) {
        Ok(world) => match run_slice(&world, &chunks, is_requested) {
            Ok(served) => served,
            Err(refusal @ Refusal::Game(_)) => return Err(refusal.into()),
            Err(error) => {
                log::error!(
                    "chunk {} of dimension {dimension} could not be made: {error}",
                    chunks[0]
                );
                1
            }
        },
        // The world is being deleted, so nobody wants them now.
        Err(_) => chunks.len(),
    };
    chunks[..served]
        .iter()
        .for_each(|&chunk| queue::remove(ctx, chunk));
    Ok(())
}

pub(super) fn drop_first(ctx: &ReducerContext, priorities: Range<u8>) {
    if let Some(&chunk) = queue::most_urgent(ctx, priorities).first() {
        queue::remove(ctx, chunk);
    }
}

/// Makes the missing chunks among `wanted`, in order, until a slice is full. Gives how many of
/// `wanted` are dealt with, which is at least one. An error is that of the first, and of no other,
/// unless it is a hook's.
pub fn run_slice(
    world: &StoredDimension,
    wanted: &[ChunkCoordinates],
    is_requested: bool,
) -> Result<usize> {
    match run_batch(world, wanted, is_requested) {
        Err(error) if wanted.len() > 1 && !matches!(error, Refusal::Game(_)) => {
            run_batch(world, &wanted[..1], is_requested)
        }
        outcome => outcome,
    }
}

fn run_batch(
    world: &StoredDimension,
    wanted: &[ChunkCoordinates],
    is_requested: bool,
) -> Result<usize> {
    let (mut batch, mut budget) = (Vec::new(), Budget::default());
    let (milliseconds, mut dealt_with) = (making_milliseconds(world.ctx), 0);
    for &coordinates in wanted {
        world.chunk_id(coordinates)?;
        if !world.has_chunk(coordinates) {
            let spend = |terrain: &_| budget.spend_on_terrain(&world.live, terrain);
            let chunk = world.generate_watched(coordinates, spend)?;
            budget.spend_on_chunk(&world.live, &chunk);
            batch.push(chunk);
        }
        dealt_with += 1;
        if budget.fills(milliseconds) {
            break;
        }
    }

    let sim = sim(world.ctx);
    sim.spend(budget.on_terrain());
    // The log holds a relit section's old row too, and its packed form.
    let light = 3 * sim.add_chunks(world, &batch)?;
    let rows = batch.iter().map(|chunk| {
        TERRAIN_BYTES
            + RUN_BYTES * chunk.terrain.underground.len()
            + NODE_BYTES * chunk.resources.len()
    });
    let kilobytes = ((light + rows.sum::<usize>()) / 1000) as u32;
    let extra = kilobytes.saturating_sub(KILOBYTES_PER_CHUNK * batch.len() as u32);
    if is_requested && extra > 0 {
        sim.charge_extra_storage(extra);
    }
    Ok(dealt_with)
}
