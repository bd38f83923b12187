//! Making chunks, a slice at a time.

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Dimension, Result};
use spacetimedb::ReducerContext;

use super::budget::Budget;
use crate::game::sim;
use crate::store::queue::{self, REQUESTED};
use crate::store::{LiveWorld, StoredDimension};

/// Makes a slice of the chunks nearest to players, and says whether any were waiting.
pub fn serve_players(ctx: &ReducerContext) -> bool {
    queue::len(ctx) > 0 && (0..REQUESTED).any(|distance| serve(ctx, distance))
}

/// Makes a slice of the chunks that were asked for, and says whether any were waiting.
pub fn serve_requests(ctx: &ReducerContext) -> bool {
    serve(ctx, REQUESTED)
}

/// A slice serves one dimension: that of the chunk that has waited longest.
fn serve(ctx: &ReducerContext, priority: u8) -> bool {
    let mut chunks = queue::waiting(ctx, priority);
    let Some(dimension) = chunks.first().map(|chunk| chunk.dimension) else {
        return false;
    };
    if LiveWorld::warm_up(ctx, dimension) {
        return true;
    }
    chunks.retain(|chunk| chunk.dimension == dimension);

    let served = match sim(ctx).world(dimension) {
        Ok(world) => run_slice(&world, &chunks).unwrap_or_else(|error| {
            log::error!("chunks of dimension {dimension} could not be made: {error}");
            chunks.len()
        }),
        // The world is being deleted, so nobody wants them now.
        Err(_) => chunks.len(),
    };
    for id in chunks[..served].iter().filter_map(|chunk| chunk.to_index()) {
        queue::remove(ctx, id);
    }
    true
}

/// Makes the missing chunks among `wanted`, in order, until a slice is full. Gives how many of
/// `wanted` are dealt with, which is at least one.
pub fn run_slice(world: &StoredDimension, wanted: &[ChunkCoordinates]) -> Result<usize> {
    let (mut batch, mut budget) = (Vec::new(), Budget::default());
    let mut dealt_with = 0;
    for &coordinates in wanted {
        world.chunk_id(coordinates)?;
        if !world.has_chunk(coordinates) {
            let spend = |terrain: &_| budget.spend_on_terrain(&world.live, terrain);
            let chunk = world.generate_watched(coordinates, spend)?;
            budget.spend_on_chunk(&world.live, &chunk);
            batch.push(chunk);
        }
        dealt_with += 1;
        if budget.is_spent() {
            break;
        }
    }
    sim(world.ctx).add_chunks(world, &batch)?;
    Ok(dealt_with)
}
