//! Proves a world sound, by looking at every cell of it.
//!
//! ```
//! use std::sync::Arc;
//! use hexfall_worldgen::check::Checker;
//! use hexfall_worldgen::{Definition, Plan, Recipe};
//!
//! let recipe = Recipe::new(Arc::new(Definition::preset("default")?), 42, "4x4".parse()?);
//! let plan = Plan::new(Arc::new(recipe))?;
//! let mut checker = Checker::new(&plan);
//! plan.strips().for_each(|strip| checker.add(&strip));
//!
//! assert!(checker.finish().is_sound());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod borders;
mod caves;
mod cells;
mod construction;
mod drainage;
mod report;
mod statistics;
#[cfg(test)]
mod tests;
mod walking;

pub use report::{Finding, Report, Rule};
pub use statistics::Statistics;

use crate::generator::Chunk;
use crate::hash::ChunkHasher;
use crate::parallel::map_in_parallel;
use crate::plan::Plan;
use crate::resources::check::check as check_resources;
use crate::strip::Strip;
use construction::Promises;
use drainage::{InlandWater, Waterways};
use report::Faults;
use walking::Floors;

/// Tests every [`Rule`] on the strips of one world.
pub struct Checker<'a> {
    plan: &'a Plan,
    promises: Promises<'a>,
    faults: Faults,
    waterways: Waterways,
    floors: Floors,
    statistics: Statistics,
    hasher: ChunkHasher,
}

impl<'a> Checker<'a> {
    /// A checker for the world that `plan` makes.
    pub fn new(plan: &'a Plan) -> Self {
        let mut faults = Faults::default();
        Self {
            plan,
            promises: Promises::new(plan, &mut faults),
            faults,
            waterways: Waterways::new(plan.recipe().size()),
            floors: Floors::new(),
            statistics: Statistics::new(plan),
            hasher: ChunkHasher::new(),
        }
    }

    /// Checks the next row of chunks. Give it each of [`Plan::strips`] in turn.
    pub fn add(&mut self, strip: &Strip) {
        let results = map_in_parallel(strip.chunks(), |chunk| {
            (
                check_chunk(self.plan, &self.promises, strip, chunk),
                InlandWater::of(self.plan, strip, chunk),
            )
        });
        for (chunk, (faults, water)) in strip.chunks().iter().zip(results) {
            self.faults.merge(faults);
            self.waterways.push(water);
            self.floors.add(self.plan, strip, chunk);
            self.statistics.add(chunk);
            self.hasher.add(chunk);
        }
    }

    /// Follows the rivers, which needs the whole world, and reports.
    pub fn finish(mut self) -> Report {
        self.waterways.check(self.plan, &mut self.faults);
        (
            self.statistics.cave_floors,
            self.statistics.walkable_cave_floors,
        ) = self.floors.count();
        Report {
            findings: self.faults.into_findings(),
            statistics: self.statistics,
            hash: self.hasher.finish(),
        }
    }
}

fn check_chunk(plan: &Plan, promises: &Promises, strip: &Strip, chunk: &Chunk) -> Faults {
    let mut faults = Faults::default();
    cells::check(plan, strip, chunk, &mut faults);
    caves::check(plan, strip, chunk, &mut faults);
    borders::check(plan, strip, chunk, &mut faults);
    promises.check(strip, chunk, &mut faults);
    let lookup = |at| {
        strip
            .chunk(at)
            .map(|chunk| (&*chunk.terrain, &chunk.resources[..]))
    };
    for fault in check_resources(
        plan.recipe().definition(),
        chunk.coordinates,
        lookup,
        |placed| promises.is_built(placed),
    ) {
        faults.add(
            Rule::Resources,
            fault.origin,
            format_args!("{}", fault.rule),
        );
    }
    faults
}
