//! The job that makes a world's plan, and the table that keeps it.
//!
//! An unfinished plan lives in memory, one at a time, and starts over if that is lost.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;
use hexfall_worldgen::{Plan, PlanTile, Planner, TileSource};
use spacetimedb::{ReducerContext, Table, table};

use super::status::{self, Phase};
use super::{LiveWorld, WorldSource};
use crate::chunk::{self, window};
use crate::jobs::{Next, SLICE_MILLISECONDS};

/// About 3 MB.
const TILES_PER_SLICE: usize = 64;

thread_local! {
    static UNFINISHED: RefCell<Option<(WorldSource, Stage)>> = const { RefCell::new(None) };
}

/// One tile of a finished plan.
#[table(name = stored_plan_tile)]
pub struct StoredPlanTile {
    /// The dimension in the high 32 bits, and the tile's number in the low.
    #[primary_key]
    id: u64,
    dimension: u32,
    data: Vec<u8>,
}

enum Stage {
    Planning(Box<Planner>),
    Storing(Plan),
}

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

/// The dimension whose unfinished plan is in memory.
pub fn dimension_in_hand() -> Option<u32> {
    UNFINISHED.with_borrow(|unfinished| unfinished.as_ref().map(|(source, _)| source.dimension))
}

/// Runs one slice. The job's cursor counts the tiles that are stored.
pub fn advance(ctx: &ReducerContext, world: &LiveWorld, stored_tiles: u32) -> Result<Next> {
    let stage = match UNFINISHED.take() {
        Some((source, stage)) if source == world.source => stage,
        _ => Stage::Planning(Box::new(Planner::new(world.recipe()))),
    };
    let (stage, cursor) = match stage {
        Stage::Planning(planner) => (plan_further(ctx, world, planner)?, stored_tiles),
        Stage::Storing(plan) if (stored_tiles as usize) < plan.tiles().len() => {
            let cursor = store_tiles(ctx, world.dimension(), &plan, stored_tiles);
            (Stage::Storing(plan), cursor)
        }
        Stage::Storing(plan) => return open_world(ctx, world, &plan),
    };
    UNFINISHED.set(Some((world.source, stage)));
    Ok(Next::Cursor(cursor))
}

fn plan_further(
    ctx: &ReducerContext,
    world: &LiveWorld,
    mut planner: Box<Planner>,
) -> Result<Stage> {
    let progress = planner.advance(SLICE_MILLISECONDS * Planner::WORK_PER_MILLISECOND)?;
    status::change(ctx, world.dimension(), |status| {
        status.progress = progress.fraction;
    });
    Ok(if progress.is_done {
        Stage::Storing(planner.finish()?)
    } else {
        Stage::Planning(planner)
    })
}

/// Stores the tiles from number `first` on, as many as fit a slice, and gives the next number.
fn store_tiles(ctx: &ReducerContext, dimension: u32, plan: &Plan, first: u32) -> u32 {
    let mut number = first;
    for tile in plan.tiles()[first as usize..].iter().take(TILES_PER_SLICE) {
        let id = tile_id(dimension, number);
        ctx.db.stored_plan_tile().id().delete(id);
        ctx.db.stored_plan_tile().insert(StoredPlanTile {
            id,
            dimension,
            data: tile.to_bytes(),
        });
        number += 1;
    }
    number
}

/// Makes the start chunk, so that players can join from the moment that planning is over.
fn open_world(ctx: &ReducerContext, world: &LiveWorld, plan: &Plan) -> Result<Next> {
    let start = plan.start();
    let start_chunk = chunk::containing(world, start);
    chunk::generation::ensure(ctx, world, start_chunk)?;
    window::pin(ctx, world, start_chunk)?;
    status::change(ctx, world.dimension(), |status| {
        status.enter(Phase::Generating);
        (status.start_x, status.start_y, status.start_z) = (start.x, start.y, start.z);
    });
    Ok(Next::Cursor(0))
}

/// Removes a slice of a world's plan from tile number `first` on, and gives the number of tiles.
pub(super) fn delete_tiles(ctx: &ReducerContext, dimension: u32, first: u32) -> u32 {
    if dimension_in_hand() == Some(dimension) {
        UNFINISHED.take();
    }
    let tiles = ctx.db.stored_plan_tile().id();
    let numbers = (first..).take(TILES_PER_SLICE);
    numbers
        .filter(|&number| tiles.delete(tile_id(dimension, number)))
        .count() as u32
}

fn tile_id(dimension: u32, number: u32) -> u64 {
    u64::from(dimension) << u32::BITS | u64::from(number)
}
