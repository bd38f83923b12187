//! One copy of the world, which the whole crowd walks by.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use hexfall::net::{ChunkRows, RemoteWorld};
use hexfall_e2e::Database;
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_play::{ChunkData, LoadedWorld};
use hexfall_world::WorldStore;

/// The world as it was before anybody came.
pub struct Land {
    pub world: LoadedWorld,
    pub rows: Vec<(ChunkCoordinates, ChunkRows)>,
    /// The units that the crowd has asked of each node.
    taken: HashMap<u64, u32>,
}

impl Land {
    pub fn of(database: &Database) -> Result<Self> {
        let mut remote = RemoteWorld::open(database.connect(database.owner()), 0)?;
        let chunks = Vec::from_iter(remote.size().chunks(0));
        remote.load_stored(&chunks)?;
        let mut land = Self {
            world: LoadedWorld::new(Arc::clone(remote.catalog()), 0, remote.size()),
            rows: Vec::new(),
            taken: HashMap::new(),
        };
        for chunk in chunks {
            let rows = remote.rows(chunk).context("a chunk is missing")?;
            let amounts = rows.resources.values().map(|node| node.current_amount);
            let data = ChunkData {
                terrain: remote
                    .memory()
                    .terrain(chunk)
                    .context("a chunk has no terrain")?,
                resources: remote
                    .memory()
                    .resources(chunk)
                    .into_iter()
                    .zip(amounts)
                    .collect(),
                light: Vec::new(),
                edits: Vec::new(),
            };
            land.world.insert(chunk, data);
            land.rows.push((chunk, rows.clone()));
        }
        Ok(land)
    }

    /// Picks a node within reach of `feet` that still has units, and gives its id and an amount.
    pub fn take_harvest(&mut self, feet: VoxelCoordinates) -> Option<(u64, u32)> {
        let catalog = self.world.catalog();
        let near = self
            .world
            .memory()
            .resources(self.world.chunk_of(feet.to_hex()));
        let node = near.into_iter().find(|&node| {
            catalog.check_harvest_reach(feet, node).is_ok()
                && self.taken.get(&node.id).copied().unwrap_or(0) < self.world.amount(node)
        })?;
        let amount = catalog.rules().harvest_per_call;
        *self.taken.entry(node.id).or_default() += amount;
        Some((node.id, amount))
    }
}
