//! One copy of the world, which the whole crowd walks by.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result};
use hexfall::bindings::{WorldFeed, WorldStatus};
use hexfall_e2e::{Bound, Database};
use hexfall_hex::VoxelCoordinates;
use hexfall_play::LoadedWorld;
use hexfall_wire::{Header, Row, Topic};
use hexfall_world::WorldStore;

/// The world as it was before anybody came.
pub struct Land {
    pub world: Arc<LoadedWorld>,
    pub start: VoxelCoordinates,
    /// The rows of `world_feed`.
    pub rows: Arc<BTreeMap<Topic, Vec<Vec<u8>>>>,
    activity: Mutex<Activity>,
}

/// What the crowd has done to it.
#[derive(Default)]
pub struct Activity {
    /// The units that have been asked of each node.
    taken: HashMap<u64, u32>,
    /// When a torch was first sent for each voxel, until somebody takes note.
    pub torches: Vec<(VoxelCoordinates, Instant)>,
}

impl Land {
    pub fn of(database: &Database) -> Result<Self> {
        let owner = database.owner();
        database.wait_for_the_feed();
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for row in owner.rows::<WorldFeed>("SELECT * FROM world_feed") {
            rows.entry(Topic::from_key(row.topic))
                .or_default()
                .push(row.data);
        }
        let read = |topic| -> Result<Vec<Row>> {
            let rows = rows.get(&topic).into_iter().flatten();
            let rows =
                rows.map(|bytes| Row::read(Header::read(bytes)?.1)?.context("an unknown row"));
            let mut rows = rows.collect::<Result<Vec<_>>>()?;
            rows.sort_by_key(Row::slot);
            Ok(rows)
        };
        let [Row::World(info), ..] = &read(Topic::World(0))?[..] else {
            anyhow::bail!("there is no world")
        };
        let (catalog, size) = info.inflate()?.open().map_err(anyhow::Error::from_boxed)?;
        let mut world = LoadedWorld::new(catalog, 0, size);
        for chunk in size.chunks(0) {
            let [Row::Terrain(terrain), Row::Contents(contents)] = &read(Topic::Chunk(chunk))?[..]
            else {
                anyhow::bail!("chunk {chunk} is not packed");
            };
            world.insert(
                chunk,
                contents
                    .inflate()?
                    .into_data(chunk, Arc::new(terrain.inflate()?.unpack()?)),
            );
        }
        let statuses: Vec<WorldStatus> = owner.rows("SELECT * FROM world_status");
        let status = statuses.first().context("there is no world")?;
        Ok(Self {
            world: Arc::new(world),
            start: VoxelCoordinates::new(status.start_x, status.start_y, status.start_z),
            rows: Arc::new(rows),
            activity: Mutex::default(),
        })
    }

    pub fn activity(&self) -> MutexGuard<'_, Activity> {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Picks a node within reach of `feet` that still has units, and gives its id and an amount.
    pub fn take_harvest(&self, feet: VoxelCoordinates) -> Option<(u64, u32)> {
        let (catalog, taken) = (self.world.catalog(), &mut self.activity().taken);
        let near = self
            .world
            .memory()
            .resources(self.world.chunk_of(feet.to_hex()));
        let node = near.into_iter().find(|&node| {
            catalog.check_harvest_reach(feet, node).is_ok()
                && taken.get(&node.id).copied().unwrap_or(0) < self.world.amount(node)
        })?;
        let amount = catalog.rules().harvest_per_call;
        *taken.entry(node.id).or_default() += amount;
        Some((node.id, amount))
    }
}
