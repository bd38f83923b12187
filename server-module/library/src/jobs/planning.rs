//! The job that makes a world's plan.
//!
//! An unfinished plan lives in memory, one at a time, and starts over if that is lost.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use hexfall_hex::ChunkCoordinates;
use hexfall_sim::Phase;
use hexfall_worldgen::{Plan, Planner};
use spacetimedb::ReducerContext;

use super::slice::{Next, making_milliseconds};
use crate::store::counters::Counter;
use crate::store::{LiveWorld, StoredDimension, packing, places, plan, status};
use crate::tables::WorldSource;

/// About 3 MB.
const TILES_PER_SLICE: usize = 64;

const MOST_RESTARTS: u64 = 20;

thread_local! {
    static UNFINISHED: RefCell<Option<(WorldSource, Stage)>> = const { RefCell::new(None) };
}

enum Stage {
    Planning(Box<Planner>),
    Storing(Plan),
}

/// The dimension whose unfinished plan is in memory.
pub fn dimension_in_hand() -> Option<u32> {
    UNFINISHED.with_borrow(|unfinished| unfinished.as_ref().map(|(source, _)| source.dimension))
}

/// Runs one slice. The job's cursor counts the tiles that are stored.
pub fn advance(stored: &StoredDimension, stored_tiles: u32) -> Result<Next> {
    let (ctx, world) = (stored.ctx, &*stored.live);
    let stage = match UNFINISHED.take() {
        Some((source, stage)) if source == world.source => stage,
        _ => {
            UNFINISHED.set(Some((world.source, start_over(ctx, world)?)));
            return Ok(Next::Cursor(stored_tiles));
        }
    };
    let (stage, cursor) = match stage {
        Stage::Planning(planner) => (plan_further(ctx, world, planner)?, stored_tiles),
        Stage::Storing(plan) if (stored_tiles as usize) < plan.tiles().len() => {
            plan.check_new_world(stored_tiles..stored_tiles + TILES_PER_SLICE as u32)?;
            let cursor = store_tiles(ctx, world.dimension(), &plan, stored_tiles);
            (Stage::Storing(plan), cursor)
        }
        Stage::Storing(plan) => return Ok(open_world(ctx, world.dimension(), &plan)),
    };
    UNFINISHED.set(Some((world.source, stage)));
    Ok(Next::Cursor(cursor))
}

/// Runs the first slice of a plan. Fails one that keeps being lost before it gets any further, as
/// it would be on a host that gave every call a fresh instance of the module.
fn start_over(ctx: &ReducerContext, world: &LiveWorld) -> Result<Stage> {
    let progress = || status::find(ctx, world.dimension()).map(|status| status.progress);
    let before = progress()?;
    let stage = plan_further(ctx, world, Box::new(Planner::new(world.recipe())))?;
    let is_stuck = before > 0.0 && before <= progress()?;
    let restarts = if is_stuck {
        Counter::PlanRestarts.get(ctx) + 1
    } else {
        0
    };
    Counter::PlanRestarts.set(ctx, restarts);
    ensure!(
        restarts < MOST_RESTARTS,
        "its plan makes no progress, because the module keeps losing its memory between calls"
    );
    Ok(stage)
}

fn plan_further(
    ctx: &ReducerContext,
    world: &LiveWorld,
    mut planner: Box<Planner>,
) -> Result<Stage> {
    let progress = planner.advance(making_milliseconds(ctx) * Planner::WORK_PER_MILLISECOND)?;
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
        plan::put_tile(ctx, dimension, number, tile);
        number += 1;
    }
    number
}

/// It makes no chunk, since a hook that failed there would cost the plan, again and again.
fn open_world(ctx: &ReducerContext, dimension: u32, plan: &Plan) -> Next {
    let start = plan.start();
    status::change(ctx, dimension, |status| {
        status.enter(Phase::Generating);
        (status.start_x, status.start_y, status.start_z) = (start.x, start.y, start.z);
    });
    places::put_all(ctx, dimension, plan.landmarks());
    packing::add_world(ctx, dimension);
    let home = ChunkCoordinates::from_hex(start.to_hex(), dimension);
    packing::add_horizon(ctx, home, plan.recipe().size());
    Next::Cursor(0)
}

/// Removes a slice of a world's plan from tile number `first` on, and gives the number of tiles.
pub(super) fn delete_tiles(ctx: &ReducerContext, dimension: u32, first: u32) -> u32 {
    if dimension_in_hand() == Some(dimension) {
        UNFINISHED.take();
    }
    let numbers = (first..).take(TILES_PER_SLICE);
    let deleted = numbers.filter(|&number| plan::delete_tile(ctx, dimension, number));
    deleted.count() as u32
}
