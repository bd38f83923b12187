//! Compares a live database with a fresh generation and a relight.
//!
//! It holds three rows of chunks at a time. Their rows change only by whole transactions, so players
//! may go on digging while it runs.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, ensure};
use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_world::Catalog;
use hexfall_worldgen::{Definition, GENERATOR_VERSION, Plan, Strip};
use spacetimedb_sdk::Table;

use super::light::LightCheck;
use super::outcome::Outcome;
use super::rule::RuleOutcome;
use super::stored;
use crate::bindings::{
    ChunkLightTableAccess, WorldDefinitionTableAccess, WorldRemovedNodeTableAccess,
};
use crate::net::{NetError, RemoteWorld};
use crate::planning;

pub struct ServerCheck {
    remote: RemoteWorld,
    /// The lit chunks and those beside them, in which a chunk that lost its light would be found.
    suspects: BTreeSet<ChunkCoordinates>,
    loaded: BTreeSet<ChunkCoordinates>,
    terrain: RuleOutcome,
    resources: RuleOutcome,
    light: LightCheck,
}

impl ServerCheck {
    /// Plans the database's world afresh, from its definition, seed and size.
    pub fn new(mut remote: RemoteWorld) -> anyhow::Result<(Self, Plan)> {
        let version = remote.params().generator_version;
        ensure!(
            version == GENERATOR_VERSION,
            "the world was made by generator {version}, and this hexfall has generator \
             {GENERATOR_VERSION}; use a hexfall of the module's version"
        );
        let definition = Arc::new(fetch_definition(&mut remote)?);
        remote.refresh()?;
        let plan = planning::plan(Arc::clone(&definition), remote.params().seed, remote.size())?;

        let mut terrain =
            RuleOutcome::unbroken("terrain", "stored terrain equals a fresh generation");
        if remote.catalog().rows() != Catalog::from_definition(&definition).rows() {
            terrain.add_fault("world_gen_params differs from the definition");
        }
        if remote.start() != plan.start() {
            terrain.add_fault(format!(
                "the start is {}, not {}",
                remote.start(),
                plan.start()
            ));
        }
        remote
            .connection()
            .subscribe(["SELECT * FROM world_removed_node"])?;
        let mut lit = lit_chunks(&mut remote)?;
        lit.push(ChunkCoordinates::from_hex(
            plan.start().to_hex(),
            remote.params().id,
        ));
        let check = Self {
            suspects: with_neighbors(lit),
            loaded: BTreeSet::new(),
            terrain,
            resources: RuleOutcome::unbroken("nodes", "stored resources equal a fresh generation"),
            light: LightCheck::new(),
            remote,
        };
        Ok((check, plan))
    }

    /// Compares one row of the database with `strip`.
    pub fn add(&mut self, strip: &Strip) -> Result<(), NetError> {
        let dimension = self.remote.params().id;
        let fresh = strip.chunks().iter();
        let fresh = fresh.map(|chunk| {
            (
                ChunkCoordinates {
                    dimension,
                    ..chunk.coordinates
                },
                chunk,
            )
        });
        let fresh: Vec<_> = fresh.filter(|(at, _)| self.suspects.contains(at)).collect();
        let row: Vec<_> = fresh.iter().map(|&(at, _)| at).collect();
        self.hold_only(with_neighbors(row.clone()))?;

        let removed = self.remote.connection().db().world_removed_node();
        let removed = BTreeSet::from_iter(removed.iter().map(|row| row.id));
        let has_removed = |id: &u64| removed.contains(id);
        for (at, chunk) in fresh {
            let Some(rows) = self.remote.rows(at) else {
                continue;
            };
            let in_chunk = |fault| format!("chunk {at}: {fault}");
            if let Some(fault) = stored::terrain_fault(rows, at, chunk, self.remote.params().seed) {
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
        self.light.add(self.remote.memory(), &row);
        Ok(())
    }

    pub fn finish(self, mut outcome: Outcome) -> Outcome {
        outcome.add_rule(self.terrain);
        outcome.add_rule(self.resources);
        self.light.finish(outcome)
    }

    fn hold_only(&mut self, wanted: BTreeSet<ChunkCoordinates>) -> Result<(), NetError> {
        let passed: Vec<_> = self.loaded.difference(&wanted).copied().collect();
        let ahead: Vec<_> = wanted.difference(&self.loaded).copied().collect();
        self.loaded = wanted;
        self.remote.unload(&passed)?;
        self.remote.load_stored(&ahead)
    }
}

fn fetch_definition(remote: &mut RemoteWorld) -> anyhow::Result<Definition> {
    let dimension = remote.params().id;
    let connection = remote.connection();
    connection.subscribe([format!(
        "SELECT * FROM world_definition WHERE dimension = {dimension}"
    )])?;
    let row = connection.db().world_definition().iter().next();
    let text = row
        .context("the world has no row in world_definition")?
        .toml;
    Definition::from_toml(&text).context("the world's stored definition cannot be read")
}

fn lit_chunks(remote: &mut RemoteWorld) -> Result<Vec<ChunkCoordinates>, NetError> {
    let dimension = remote.params().id;
    let connection = remote.connection();
    let everything = connection.subscribe(["SELECT * FROM chunk_light"])?;
    let table = connection.db().chunk_light();
    let ids = table.iter().filter_map(|row| ChunkId::new(row.chunk_id));
    let chunks = ids.map(ChunkCoordinates::from_index);
    let chunks = chunks
        .filter(|chunk| chunk.dimension == dimension)
        .collect();

    // No two subscriptions may overlap, so this one has to be gone before any chunk's begins.
    connection.unsubscribe(everything)?;
    connection.wait_until("a subscription to end", |db| db.chunk_light().count() == 0)?;
    Ok(chunks)
}

fn with_neighbors(chunks: Vec<ChunkCoordinates>) -> BTreeSet<ChunkCoordinates> {
    chunks
        .into_iter()
        .flat_map(ChunkCoordinates::surrounding)
        .collect()
}
