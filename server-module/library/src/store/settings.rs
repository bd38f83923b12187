//! The rows of `world_settings`, and of the costs that a world's blocks first had.

use hexfall_sim::{Refusal, Result, Settings};
use hexfall_world::{BlockId, Catalog, ItemStack};
use hexfall_worldgen::definition::Interval;
use spacetimedb::{ReducerContext, Table};

use super::{format, inventory};
use crate::tables::{WorldFirstCost, WorldSettings, world_first_cost, world_settings};

/// The settings of the world in `dimension`. Refuses if there is none.
pub fn find(ctx: &ReducerContext, dimension: u32) -> Result<Settings> {
    let Some(row) = ctx.db.world_settings().dimension().find(dimension) else {
        format::require_current(ctx).map_err(|error| Refusal::Store(error.to_string()))?;
        return Err(Refusal::NoWorld(dimension));
    };
    Ok(Settings {
        is_open: row.is_open,
        chunk_requests_per_second: row.chunk_requests_per_second,
        total_chunk_requests_per_second: row.total_chunk_requests_per_second,
        day_seconds: row.day_seconds,
        change_seconds: row.change_seconds,
        rain: Interval::new(row.min_rain, row.max_rain),
        wind: Interval::new(row.min_wind, row.max_wind),
    })
}

/// Stores the settings of `dimension`, in place of any others.
pub fn put(ctx: &ReducerContext, dimension: u32, settings: Settings) {
    ctx.db.world_settings().dimension().delete(dimension);
    ctx.db.world_settings().insert(WorldSettings {
        dimension,
        is_open: settings.is_open,
        chunk_requests_per_second: settings.chunk_requests_per_second,
        total_chunk_requests_per_second: settings.total_chunk_requests_per_second,
        day_seconds: settings.day_seconds,
        change_seconds: settings.change_seconds,
        min_rain: settings.rain.min,
        max_rain: settings.rain.max,
        min_wind: settings.wind.min,
        max_wind: settings.wind.max,
    });
}

pub(super) fn first_cost(
    ctx: &ReducerContext,
    dimension: u32,
    block: BlockId,
) -> Option<Vec<ItemStack>> {
    let row = ctx
        .db
        .world_first_cost()
        .id()
        .find(cost_id(dimension, block));
    row.map(|row| inventory::from_rows(row.cost))
}

/// Keeps the `old` cost of each block whose cost changes for the first time.
pub(super) fn keep_first_costs(ctx: &ReducerContext, dimension: u32, old: &Catalog, new: &Catalog) {
    for block in &old.rows().blocks {
        let changes = new.block(block.id).is_none_or(|new| new.cost != block.cost);
        if changes && first_cost(ctx, dimension, block.id).is_none() {
            ctx.db.world_first_cost().insert(WorldFirstCost {
                id: cost_id(dimension, block.id),
                dimension,
                cost: inventory::to_rows(block.cost.clone()),
            });
        }
    }
}

fn cost_id(dimension: u32, block: BlockId) -> u32 {
    dimension << BlockId::BITS | u32::from(block)
}
