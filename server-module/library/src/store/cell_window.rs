//! One row per cell, for SQL and scripts.
//!
//! Such rows take 600 kB a chunk, so the table is a window: each world's start chunk, and the
//! chunks most recently asked for with `get_chunk_data`.

use anyhow::{Context, Result};
use hexfall_hex::{CellIndex, ChunkCoordinates, ChunkId};
use hexfall_sim::Dimension;
use hexfall_world::WorldStore;
use hexfall_worldgen::Terrain;
use spacetimedb::{ReducerContext, Table, Timestamp};

use super::StoredDimension;
use crate::tables::{CellWindow, TerrainCell, cell_window, terrain_cell};

/// How many chunks the window holds beside the start chunks.
const WINDOW_CHUNKS: usize = 64;

/// Whether a chunk is in the window.
pub fn shows(ctx: &ReducerContext, id: ChunkId) -> bool {
    ctx.db.cell_window().chunk_id().find(id.get()).is_some()
}

/// Puts a stored chunk in the window, or keeps it there for longer.
pub fn request(world: &StoredDimension, chunk: ChunkCoordinates) -> Result<()> {
    let (ctx, id) = (world.ctx, world.chunk_id(chunk)?);
    match ctx.db.cell_window().chunk_id().find(id.get()) {
        Some(mut entry) => {
            entry.last_accessed = entry.last_accessed.and(Some(ctx.timestamp));
            ctx.db.cell_window().chunk_id().update(entry);
            Ok(())
        }
        None => {
            make_room(ctx);
            show(world, id, Some(ctx.timestamp))
        }
    }
}

/// Puts a new world's start chunk in the window for good.
pub fn pin(world: &StoredDimension, chunk: ChunkCoordinates) -> Result<()> {
    let id = world.chunk_id(chunk)?;
    hide(world.ctx, id.get());
    show(world, id, None)
}

fn hide(ctx: &ReducerContext, chunk_id: i64) {
    ctx.db.cell_window().chunk_id().delete(chunk_id);
    ctx.db.terrain_cell().chunk_id().delete(chunk_id);
}

fn make_room(ctx: &ReducerContext) {
    let window = ctx.db.cell_window();
    let entries = window.iter();
    let by_age = entries.filter_map(|entry| Some((entry.last_accessed?, entry.chunk_id)));
    let by_age: Vec<(Timestamp, i64)> = by_age.collect();
    if by_age.len() >= WINDOW_CHUNKS
        && let Some((_, oldest)) = by_age.into_iter().min()
    {
        hide(ctx, oldest);
    }
}

fn show(world: &StoredDimension, id: ChunkId, last_accessed: Option<Timestamp>) -> Result<()> {
    let (ctx, terrain) = (world.ctx, world.terrain(ChunkCoordinates::from_index(id)));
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
