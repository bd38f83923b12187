//! Making chunks: terrain and resources from the generator, then light, then rows.

use anyhow::Result;
use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_world::NewChunk;
use hexfall_worldgen::Chunk;
use spacetimedb::ReducerContext;

use super::budget::Budget;
use super::queue;
use crate::player::movement;
use crate::resource;
use crate::voxel::Tables;
use crate::world::planning::StoredPlan;
use crate::world::{LiveWorld, status};

/// Makes `chunk` now, unless it is stored. Refuses one outside the world.
pub fn ensure(ctx: &ReducerContext, world: &LiveWorld, chunk: ChunkCoordinates) -> Result<()> {
    run_slice(ctx, world, &[chunk]).map(drop)
}

/// Makes the missing chunks among `wanted`, in order, until a slice is full. Gives how many of
/// `wanted` are dealt with, which is at least one.
pub fn run_slice(
    ctx: &ReducerContext,
    world: &LiveWorld,
    wanted: &[ChunkCoordinates],
) -> Result<usize> {
    let (mut batch, mut budget) = (Vec::new(), Budget::default());
    let mut dealt_with = 0;
    for &coordinates in wanted {
        let id = world.chunk_id(coordinates)?;
        if !super::is_stored(ctx, id) {
            batch.push((id, generate(ctx, world, coordinates, &mut budget)?));
        }
        dealt_with += 1;
        if budget.is_spent() {
            break;
        }
    }
    if !batch.is_empty() {
        light_and_store(ctx, world, batch)?;
    }
    Ok(dealt_with)
}

fn generate(
    ctx: &ReducerContext,
    world: &LiveWorld,
    coordinates: ChunkCoordinates,
    budget: &mut Budget,
) -> Result<Chunk> {
    let plan = StoredPlan {
        ctx,
        dimension: world.dimension(),
    };
    world.with_generator(|generator| {
        // Resources depend on the terrain round their chunk. Making that is most of the work for
        // a lone chunk, and none of it for one among others.
        let reach = u16::from(!world.definition.resources().is_empty());
        for near in coordinates.within(reach) {
            if let Some(id) = world.size.chunk_id(near) {
                let terrain = generator.terrain(&plan, near)?;
                if super::remember(world, id, &terrain) {
                    budget.spend_on_terrain(world, &terrain);
                }
            }
        }
        let chunk = generator.chunk(&plan, coordinates)?;
        budget.spend_on_chunk(world, &chunk);
        Ok(chunk)
    })
}

/// Nothing is written until all that can fail has succeeded, as a failed slice still commits.
fn light_and_store(
    ctx: &ReducerContext,
    world: &LiveWorld,
    batch: Vec<(ChunkId, Chunk)>,
) -> Result<()> {
    let tables = Tables::new(ctx, world);
    let new_chunks: Vec<NewChunk> = batch.iter().map(|(_, chunk)| chunk.into()).collect();
    let changes = tables.voxels().add_chunks(&new_chunks)?;
    let changed_chunks = changes.stale.clone();
    tables.store(changes);

    status::change(ctx, world.dimension(), |status| {
        status.chunks_generated += batch.len() as u32;
    });
    for (id, chunk) in batch {
        resource::insert_all(ctx, id, &chunk.resources);
        super::insert_terrain(ctx, world, id, &chunk.terrain);
        queue::remove(ctx, id);
    }
    // A new chunk's shapes may hang over somebody who stands beside it.
    movement::settle_in_chunks(ctx, world, changed_chunks);
    Ok(())
}
