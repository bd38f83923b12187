//! A database's world, read a row of chunks at a time beside a fresh generation.
//!
//! Its rows change only by whole transactions, so players may go on digging meanwhile.

mod as_built;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, ensure};
use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_world::BlockId;
use hexfall_worldgen::{Chunk, Definition, GENERATOR_VERSION, Plan, Recipe, Strip};
use spacetimedb_sdk::Table;

use crate::bindings::{ChunkLightTableAccess, WorldDefinitionTableAccess};
use crate::net::{NetError, RemoteWorld};
use crate::planning;

pub struct StoredWorld {
    pub remote: RemoteWorld,
    /// The lit chunks and those beside them, in which a chunk that lost its light would be found.
    suspects: BTreeSet<ChunkCoordinates>,
    loaded: BTreeSet<ChunkCoordinates>,
}

/// A whole world to draw or to export: as generated or, from a database, as players have left it.
pub struct Subject {
    pub plan: Plan,
    pub stored: Option<StoredWorld>,
}

/// Each voxel that has been dug or built, with its block.
pub type Edits = Vec<(VoxelCoordinates, BlockId)>;

impl StoredWorld {
    /// Plans the database's world afresh, from its definition, seed and size.
    pub fn open(mut remote: RemoteWorld) -> anyhow::Result<(Self, Plan)> {
        let version = remote.params().generator_version;
        ensure!(
            version == GENERATOR_VERSION,
            "the world was made by generator {version}, and this hexfall has generator \
             {GENERATOR_VERSION}; use a hexfall of the module's version"
        );
        let definition = Arc::new(fetch_definition(&mut remote)?);
        remote.refresh()?;
        let plan = planning::plan(Recipe::new(definition, remote.params().seed, remote.size()))?;
        let mut lit = lit_chunks(&mut remote)?;
        lit.push(ChunkCoordinates::from_hex(
            plan.start().to_hex(),
            remote.params().id,
        ));
        let world = Self {
            suspects: with_neighbors(lit),
            loaded: BTreeSet::new(),
            remote,
        };
        Ok((world, plan))
    }

    /// Loads what the database has of a strip, and gives those of its chunks that it may have.
    pub fn load<'a>(
        &mut self,
        strip: &'a Strip,
    ) -> Result<Vec<(ChunkCoordinates, &'a Chunk)>, NetError> {
        let dimension = self.remote.params().id;
        let fresh = strip.chunks().iter().map(|chunk| {
            (
                ChunkCoordinates {
                    dimension,
                    ..chunk.coordinates
                },
                chunk,
            )
        });
        let fresh = Vec::from_iter(fresh.filter(|(at, _)| self.suspects.contains(at)));
        let wanted = with_neighbors(fresh.iter().map(|&(at, _)| at).collect());
        let passed = Vec::from_iter(self.loaded.difference(&wanted).copied());
        let ahead = Vec::from_iter(wanted.difference(&self.loaded).copied());
        self.loaded = wanted;
        self.remote.unload(&passed)?;
        self.remote.load_stored(&ahead)?;
        Ok(fresh)
    }

    fn as_built(
        &mut self,
        strip: &Strip,
        definition: &Definition,
        edits: &mut Edits,
    ) -> anyhow::Result<Arc<[Chunk]>> {
        let mut row = strip.chunks().to_vec();
        for (at, _) in self.load(strip)? {
            if self.remote.memory().contains(at) {
                as_built::apply(
                    self.remote.memory(),
                    at,
                    definition,
                    &mut row[at.x as usize],
                    edits,
                )?;
            }
        }
        Ok(row.into())
    }
}

impl Subject {
    /// Hands `take` the world's strips, under a bar that says what it is `doing` with them.
    pub fn read<T>(
        &mut self,
        doing: &'static str,
        take: impl FnOnce(&Plan, &mut dyn Iterator<Item = Strip>) -> T,
    ) -> anyhow::Result<(T, Edits)> {
        let (plan, mut edits, mut outcome) = (&self.plan, Edits::new(), Ok(()));
        let mut fresh = planning::strips(plan, doing);
        let Some(stored) = &mut self.stored else {
            return Ok((take(plan, &mut fresh), edits));
        };
        let rows = fresh.map_while(|strip| {
            let row = stored.as_built(&strip, plan.recipe().definition(), &mut edits);
            row.map_err(|error| outcome = Err(error)).ok()
        });
        let taken = take(plan, &mut Strip::over(rows));
        outcome.map(|()| (taken, edits))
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
