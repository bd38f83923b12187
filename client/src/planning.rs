//! Plans and generates a local world, with progress bars when standard error is a terminal.

use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{Catalog, MemoryWorld, NewChunk};
use hexfall_worldgen::{Plan, PlanError, Planner, Recipe, Strip};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};

/// The work between two updates of the bar.
const SLICE: u64 = 50 * Planner::WORK_PER_MILLISECOND;
const PLAN_STEPS: u64 = 100;

/// Plans a world.
pub fn plan(recipe: Recipe) -> Result<Plan, PlanError> {
    let mut planner = Planner::new(Arc::new(recipe));
    let bar = progress_bar("planning", PLAN_STEPS);
    loop {
        let progress = planner.advance(SLICE)?;
        if progress.is_done {
            return planner.finish();
        }
        bar.set_message(progress.stage);
        bar.set_position((progress.fraction * PLAN_STEPS as f32) as u64);
    }
}

/// The world's strips, under a bar that says what is being done with them.
pub fn strips(plan: &Plan, doing: &'static str) -> impl Iterator<Item = Strip> {
    plan.strips()
        .progress_with(progress_bar(doing, plan.recipe().size().height().into()))
}

/// A world that holds `chunks` and no others, generated and lit as dimension 0.
pub fn lit_world(plan: &Plan, chunks: &[ChunkCoordinates]) -> anyhow::Result<MemoryWorld> {
    let catalog = Catalog::from_definition(plan.recipe().definition());
    let mut world = MemoryWorld::new(Arc::new(catalog), 0, plan.recipe().size());
    let chunks: Vec<_> = plan.chunks(chunks)?.iter().map(NewChunk::from).collect();
    world.add_chunks(&chunks)?;
    Ok(world)
}

/// A bar that leaves nothing behind when it is dropped.
fn progress_bar(doing: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:>10} {bar:36} {percent:>3}% {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps)
        .with_style(style)
        .with_prefix(doing)
        .with_finish(ProgressFinish::AndClear)
}
