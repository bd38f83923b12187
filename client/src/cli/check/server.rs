//! Compares a live database with a fresh generation and a relight.

use std::collections::BTreeSet;

use hexfall_world::Catalog;
use hexfall_worldgen::{Plan, Strip};
use spacetimedb_sdk::Table;

use super::feed::FeedCheck;
use super::light::LightCheck;
use super::outcome::Outcome;
use super::rule::RuleOutcome;
use super::stored;
use crate::bindings::{
    RemoteTables, WorldRemovedNodeTableAccess, WorldStatusTableAccess, WorldTaskTableAccess,
};
use crate::net::{NetError, RemoteWorld};
use crate::stored_world::StoredWorld;

pub struct ServerCheck {
    world: StoredWorld,
    terrain: RuleOutcome,
    resources: RuleOutcome,
    light: LightCheck,
    feed: FeedCheck,
}

impl ServerCheck {
    pub fn new(remote: RemoteWorld) -> anyhow::Result<(Self, Plan)> {
        let (mut world, plan) = StoredWorld::open(remote)?;
        let (remote, definition) = (&mut world.remote, plan.recipe().definition());
        let mut terrain =
            RuleOutcome::unbroken("terrain", "stored terrain equals a fresh generation");
        if remote.catalog().rows() != Catalog::from_definition(definition).rows() {
            terrain.add_fault("world_gen_params differs from the definition");
        }
        if remote.start() != plan.start() {
            terrain.add_fault(format!(
                "the start is {}, not {}",
                remote.start(),
                plan.start()
            ));
        }
        let dimension = remote.params().id;
        let connection = remote.connection();
        connection.subscribe([
            "SELECT * FROM world_removed_node",
            "SELECT * FROM world_task",
        ])?;
        let status = connection.db().world_status().dimension().find(&dimension);
        if let Some(status) = status.filter(|status| !status.error.is_empty()) {
            terrain.add_fault(status.error);
        }
        let check = Self {
            terrain,
            resources: RuleOutcome::unbroken("nodes", "stored resources equal a fresh generation"),
            light: LightCheck::new(),
            feed: FeedCheck::new(remote, &plan)?,
            world,
        };
        Ok((check, plan))
    }

    /// Compares one row of the database with `strip`.
    pub fn add(&mut self, strip: &Strip) -> Result<(), NetError> {
        let fresh = self.world.load(strip)?;
        let remote = &mut self.world.remote;
        let is_still = |db: &RemoteTables| db.world_task().iter().all(|task| task.kind != "flood");
        remote
            .connection()
            .wait_until("a flood to come to rest", is_still)?;
        remote.refresh()?;
        let row: Vec<_> = fresh.iter().map(|&(at, _)| at).collect();
        let removed = self.world.remote.connection().db().world_removed_node();
        let removed = BTreeSet::from_iter(removed.iter().map(|row| row.id));
        let has_removed = |id: &u64| removed.contains(id);
        for (at, chunk) in fresh {
            let Some(rows) = self.world.remote.rows(at) else {
                continue;
            };
            let in_chunk = |fault| format!("chunk {at}: {fault}");
            if let Some(fault) =
                stored::terrain_fault(rows, at, chunk, self.world.remote.params().seed)
            {
                self.terrain.add_fault(in_chunk(fault));
            }
            for fault in stored::resource_faults(rows, at, chunk, has_removed) {
                self.resources.add_fault(in_chunk(fault));
            }
            if let Some(fault) = stored::sky_fault(rows, chunk) {
                self.light.add_fault(in_chunk(fault));
            }
        }
        self.light.forget_views();
        self.light.add(self.world.remote.memory(), &row);
        match row.is_empty() {
            true => Ok(()),
            false => self.feed.add(&mut self.world.remote, &row),
        }
    }

    pub fn finish(self, mut outcome: Outcome) -> Outcome {
        outcome.add_rule(self.terrain);
        outcome.add_rule(self.resources);
        outcome.add_rule(self.feed.rule);
        self.light.finish(outcome)
    }
}
