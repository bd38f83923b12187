//! One row per cell, for SQL and scripts.
//!
//! Such rows take 600 kB a chunk, so the table is a window: each world's start chunk, and the
//! chunks most recently asked for with `get_chunk_data`.

use anyhow::{Context, Result};
use hexfall_hex::{CellIndex, ChunkCoordinates, ChunkId};
use hexfall_worldgen::Terrain;
use spacetimedb::{ReducerContext, Table, Timestamp, reducer, table};

use super::{generation, queue};
use crate::player;
use crate::world::LiveWorld;

/// How many chunks the window holds beside the start chunks.
const WINDOW_CHUNKS: usize = 64;

/// How many chunk requests one `get_chunk_data` counts as: it also writes 1,024 rows, at once.
const REQUESTS_PER_CALL: u32 = 4;

/// One cell of a chunk in the window.
#[table(name = terrain_cell, public)]
pub struct TerrainCell {
    #[primary_key]
    id: u64,
    #[index(btree)]
    chunk_id: i64,
    cell_index: u16,
    hex_x: i32,
    hex_z: i32,
    elevation: i16,
    water_level: i16,
    water_body_type: u8,
    flow_direction: u8,
    biome_id: u16,
    second_biome_id: u16,
    biome_blend: u8,
    vegetation_density: u8,
    zoning_type: u8,
    original_elevation: i16,
    distance_to_water: i16,
    distance_to_sea: i16,
}

/// A chunk in the window.
#[table(name = cell_window)]
pub struct CellWindow {
    #[primary_key]
    chunk_id: i64,
    /// None for a start chunk, which stays.
    last_accessed: Option<Timestamp>,
}

/// Generates a chunk of the caller's dimension if need be, and puts its cells in `terrain_cell`.
#[reducer]
pub fn get_chunk_data(ctx: &ReducerContext, chunk_x: i32, chunk_z: i32) -> Result<()> {
    let dimension = player::dimension_of_sender(ctx);
    let world = LiveWorld::open(ctx, dimension)?;
    let chunk = ChunkCoordinates::new(chunk_x, chunk_z, dimension);
    let id = world.chunk_id(chunk)?;
    queue::charge(ctx, &world, REQUESTS_PER_CALL)?;

    generation::ensure(ctx, &world, chunk)?;
    match ctx.db.cell_window().chunk_id().find(id.get()) {
        Some(mut entry) => {
            entry.last_accessed = entry.last_accessed.and(Some(ctx.timestamp));
            ctx.db.cell_window().chunk_id().update(entry);
            Ok(())
        }
        None => {
            make_room(ctx);
            show(ctx, &world, id, Some(ctx.timestamp))
        }
    }
}

/// Puts a new world's start chunk in the window for good.
pub fn pin(ctx: &ReducerContext, world: &LiveWorld, chunk: ChunkCoordinates) -> Result<()> {
    let id = world.chunk_id(chunk)?;
    hide(ctx, id.get());
    show(ctx, world, id, None)
}

/// Takes a chunk out of the window, and gives the number of cell rows that went.
pub(super) fn hide(ctx: &ReducerContext, chunk_id: i64) -> u64 {
    if !ctx.db.cell_window().chunk_id().delete(chunk_id) {
        return 0;
    }
    ctx.db.terrain_cell().chunk_id().delete(chunk_id)
}

fn make_room(ctx: &ReducerContext) {
    let entries = ctx.db.cell_window().iter();
    let by_age = entries.filter_map(|entry| Some((entry.last_accessed?, entry.chunk_id)));
    let by_age: Vec<(Timestamp, i64)> = by_age.collect();
    if by_age.len() >= WINDOW_CHUNKS
        && let Some((_, oldest)) = by_age.into_iter().min()
    {
        hide(ctx, oldest);
    }
}

fn show(
    ctx: &ReducerContext,
    world: &LiveWorld,
    id: ChunkId,
    last_accessed: Option<Timestamp>,
) -> Result<()> {
    let terrain = super::terrain(ctx, world, id);
    let terrain = terrain.with_context(|| format!("the terrain of chunk {id} is damaged"))?;
    for cell in CellIndex::all() {
        ctx.db.terrain_cell().insert(cell_row(id, &terrain, cell));
    }
    ctx.db.cell_window().insert(CellWindow {
        chunk_id: id.get(),
        last_accessed,
    });
    Ok(())
}

fn cell_row(id: ChunkId, terrain: &Terrain, cell: CellIndex) -> TerrainCell {
    let hex = ChunkCoordinates::from_index(id).hex_at(cell);
    let index = cell.get();
    TerrainCell {
        id: id.to_cell_id(cell),
        chunk_id: id.get(),
        cell_index: index as u16,
        hex_x: hex.x,
        hex_z: hex.z,
        elevation: terrain.elevation[index],
        water_level: terrain.water_level[index],
        water_body_type: terrain.water_body_type[index],
        flow_direction: terrain.flow_direction[index],
        biome_id: terrain.biome_id[index],
        second_biome_id: terrain.second_biome_id[index],
        biome_blend: terrain.biome_blend[index],
        vegetation_density: terrain.vegetation_density[index],
        zoning_type: terrain.zoning_type[index],
        original_elevation: terrain.original_elevation[index],
        distance_to_water: terrain.distance_to_water[index],
        distance_to_sea: terrain.distance_to_sea[index],
    }
}
