//! The tiles of finished plans.

use std::sync::Arc;

use hexfall_worldgen::{PlanTile, TileSource};
use spacetimedb::{ReducerContext, Table};

use crate::tables::{StoredPlanTile, stored_plan_tile};

/// The stored plan of one dimension, as the generator reads it.
pub struct StoredPlan<'a> {
    pub ctx: &'a ReducerContext,
    pub dimension: u32,
}

impl TileSource for StoredPlan<'_> {
    fn tile(&self, number: u32) -> Option<Arc<PlanTile>> {
        let tiles = self.ctx.db.stored_plan_tile();
        let row = tiles.id().find(tile_id(self.dimension, number))?;
        PlanTile::from_bytes(&row.data).ok().map(Arc::new)
    }
}

/// Stores a tile, in place of any with its number.
pub fn put_tile(ctx: &ReducerContext, dimension: u32, number: u32, tile: &PlanTile) {
    delete_tile(ctx, dimension, number);
    ctx.db.stored_plan_tile().insert(StoredPlanTile {
        id: tile_id(dimension, number),
        dimension,
        data: tile.to_bytes(),
    });
}

/// Deletes a tile, and says whether it was there.
pub fn delete_tile(ctx: &ReducerContext, dimension: u32, number: u32) -> bool {
    let tiles = ctx.db.stored_plan_tile();
    tiles.id().delete(tile_id(dimension, number))
}

fn tile_id(dimension: u32, number: u32) -> u64 {
    u64::from(dimension) << u32::BITS | u64::from(number)
}
