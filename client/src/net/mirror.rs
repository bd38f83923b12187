//! The subscribed rows, arranged by chunk.
//!
//! The SDK's cache changes in the background and can be searched only by copying a whole table.
//! This copy changes only when its owner receives, and then by whole transactions.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use hexfall_play::{EntityKind, Incoming};
use hexfall_sim::Entity;
use hexfall_worldgen::{DamagedUnderground, Terrain, Underground};
use spacetimedb_sdk::Identity;

use super::rows;
use crate::bindings::*;

/// All the rows of one chunk.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ChunkRows {
    /// Its terrain, once it is generated.
    pub terrain: Option<TerrainChunk>,
    /// Its `chunk_light` row, which comes with the terrain.
    pub chunk_light: Option<ChunkLight>,
    /// Its resources, by id.
    pub resources: BTreeMap<u64, ResourceNode>,
    /// Its caves and ore, if it has any.
    pub underground: Option<WorldUnderground>,
    /// Its rows of light, by id.
    pub light: BTreeMap<u64, SectionLight>,
    /// Its rows of edits, by id.
    pub edits: BTreeMap<u64, SectionEdit>,
}

impl ChunkRows {
    /// Its terrain with its caves and ore, once it is generated.
    pub fn whole_terrain(&self) -> Result<Option<Terrain>, DamagedUnderground> {
        let underground = self
            .underground
            .as_ref()
            .map(|row| Underground::from_bytes(&row.data));
        let underground = underground.transpose()?.unwrap_or_default();
        Ok((self.terrain.as_ref()).map(|row| Terrain {
            underground,
            ..rows::terrain(row)
        }))
    }
}

/// Each table by its primary key, and the chunks' tables by `chunk_id`.
#[derive(Default)]
pub(crate) struct Mirror {
    pub(crate) params: BTreeMap<u32, WorldGenParams>,
    /// How often each dimension's `params` have gone. Nothing in the rows tells a world from one
    /// that was made again in its place.
    pub(super) departures: HashMap<u32, u32>,
    pub(crate) statuses: BTreeMap<u32, WorldStatus>,
    pub(crate) weather: BTreeMap<u32, Weather>,
    pub(crate) players: BTreeMap<Identity, Player>,
    pub(crate) entity_kinds: BTreeMap<u32, WorldEntityKind>,
    pub(crate) entities: BTreeMap<u64, WorldEntity>,
    pub(crate) outbox: BTreeMap<u64, WorldOutbox>,
    pub(crate) packing: BTreeMap<u64, WorldPacking>,
    pub(super) chunks: HashMap<i64, ChunkRows>,
    /// The chunks whose rows have changed since this was last taken.
    pub(super) changed: HashSet<i64>,
    /// What has come for a session since this was last taken.
    pub(crate) feed: Vec<Incoming>,
}

impl Mirror {
    /// The kinds of entity of `dimension`, and those of its entities that are subscribed to.
    pub(crate) fn entities(&self, dimension: u32) -> (Vec<Arc<EntityKind>>, Vec<Entity>) {
        rows::entities(
            self.entity_kinds.values(),
            self.entities.values(),
            dimension,
        )
    }

    pub(super) fn change_chunk(&mut self, chunk_id: i64, change: impl FnOnce(&mut ChunkRows)) {
        let rows = self.chunks.entry(chunk_id).or_default();
        change(rows);
        if *rows == ChunkRows::default() {
            self.chunks.remove(&chunk_id);
        }
        self.changed.insert(chunk_id);
    }
}
