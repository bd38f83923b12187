//! The rules of light and water: what is stored equals what the blocks give from scratch.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{
    Catalog, ChunkView, MemoryWorld, NewChunk, WorldError, WorldStore, check_light, check_water,
};
use hexfall_worldgen::{Plan, Strip};
use rayon::prelude::*;

use super::outcome::Outcome;
use super::rule::RuleOutcome;

/// Checks light and water a row of chunks at a time. A chunk counts as one fault, however wrong it is.
pub struct LightCheck {
    rule: RuleOutcome,
    water: RuleOutcome,
    views: BTreeMap<ChunkCoordinates, Result<ChunkView, WorldError>>,
    chunks: u64,
    bytes: u64,
}

impl LightCheck {
    pub fn new() -> Self {
        Self {
            rule: RuleOutcome::unbroken("light", "stored light equals a relight from scratch"),
            water: RuleOutcome::unbroken(
                "water",
                "stored water is at rest, as the blocks alone have it",
            ),
            views: BTreeMap::new(),
            chunks: 0,
            bytes: 0,
        }
    }

    /// Checks the stored chunks among `row`. `world` has to hold every stored chunk beside them.
    pub fn add(&mut self, world: &MemoryWorld, row: &[ChunkCoordinates]) {
        let round = row.iter().flat_map(|chunk| chunk.surrounding());
        let needed: BTreeSet<_> = round.filter(|&chunk| world.contains(chunk)).collect();
        self.views.retain(|chunk, _| needed.contains(chunk));
        let missing = needed
            .into_par_iter()
            .filter(|chunk| !self.views.contains_key(chunk));
        let decoded: Vec<_> = missing.map(|chunk| (chunk, world.view(chunk))).collect();
        self.views.extend(decoded);

        let readable = |chunk| self.views.get(&chunk)?.as_ref().ok();
        let is_damaged = |chunk| self.views.get(&chunk).is_some_and(Result::is_err);
        let fault = |chunk: &ChunkCoordinates| match self.views.get(chunk)? {
            Err(damage) => Some(damage.to_string()),
            // The light that a damaged neighbour passes is unknown, and the fault is its own.
            Ok(_) if chunk.surrounding().into_iter().any(is_damaged) => None,
            Ok(view) => Some(check_light(view, readable).err()?.to_string()),
        };
        let faults: Vec<_> = row.par_iter().filter_map(fault).collect();
        faults.iter().for_each(|fault| self.rule.add_fault(fault));
        let sound = row.par_iter().filter(|&&chunk| {
            world.contains(chunk) && !chunk.surrounding().into_iter().any(is_damaged)
        });
        let faults: Vec<_> = sound
            .filter_map(|&chunk| check_water(world.catalog(), world, chunk).err())
            .collect();
        faults.iter().for_each(|fault| self.water.add_fault(fault));

        for &chunk in row.iter().filter(|&&chunk| world.contains(chunk)) {
            let sections = world.light(chunk).into_iter();
            self.bytes += sections
                .map(|section| section.data.len() as u64)
                .sum::<u64>();
            self.chunks += 1;
        }
    }

    /// Drops the decoded chunks, since their rows may change before they are next needed.
    pub fn forget_views(&mut self) {
        self.views.clear();
    }

    pub fn add_fault(&mut self, fault: String) {
        self.rule.add_fault(fault);
    }

    pub fn finish(self, mut outcome: Outcome) -> Outcome {
        outcome.add_rule(self.water);
        outcome.add_rule(self.rule);
        outcome.lit_chunks = self.chunks;
        outcome.light_bytes_per_chunk = self.bytes / self.chunks.max(1);
        outcome
    }
}

/// Lights a local world from north to south as a server would, and checks it close behind.
pub struct LocalLight {
    world: MemoryWorld,
    check: LightCheck,
}

impl LocalLight {
    /// A structure reaches through the row beside its own, and its light and shade into the one
    /// beyond. So a row's light is final once two more have arrived, and checking it reads the next.
    const LAG: i32 = 3;

    pub fn new(plan: &Plan) -> Self {
        let catalog = Catalog::from_definition(plan.recipe().definition());
        Self {
            world: MemoryWorld::new(Arc::new(catalog), 0, plan.recipe().size()),
            check: LightCheck::new(),
        }
    }

    pub fn add(&mut self, strip: &Strip) -> Result<(), WorldError> {
        let chunks: Vec<_> = strip.chunks().iter().map(NewChunk::from).collect();
        self.world.add_chunks(&chunks)?;
        self.check_row(strip.z() - Self::LAG);
        Ok(())
    }

    pub fn finish(mut self, outcome: Outcome) -> Outcome {
        let height = self.world.size().height() as i32;
        (height - Self::LAG..height).for_each(|z| self.check_row(z));
        self.check.finish(outcome)
    }

    fn check_row(&mut self, z: i32) {
        let row: Vec<_> = self.world.chunks().filter(|chunk| chunk.z == z).collect();
        self.check.add(&self.world, &row);
        for chunk in row {
            self.world.remove_chunk(chunk.shifted(0, -1));
        }
    }
}
