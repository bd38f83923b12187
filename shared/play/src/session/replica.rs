//! The chunks as the server has them.
//!
//! A chunk comes with its light. After that only blocks are sent, with hashes of the light that
//! they lead to. The engine follows each change, and where its result has another hash, as at the
//! edge of what is held, the chunk is lit afresh from the blocks round it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::Timestamp;
use hexfall_wire::{ChunkChanges, ChunkData, Contents, LightHash};
use hexfall_world::{Changes, MemoryWorld, WorldError, WorldStore};
use hexfall_worldgen::Terrain;

use crate::loaded::put_chunk;

/// Each takes a few milliseconds.
const RELIGHTS_PER_FRAME: usize = 3;
/// Light that still differs is damaged on the server. By this time that has packed it again.
const FETCH_AGAIN_AFTER: Duration = Duration::from_secs(40);

pub(super) struct Replica {
    pub memory: MemoryWorld,
    chunks: BTreeMap<ChunkCoordinates, Held>,
    /// The chunks whose light may not be the server's.
    doubted: BTreeSet<ChunkCoordinates>,
    /// Those of them that came with old light, and are not to be seen until it is mended.
    unlit: BTreeSet<ChunkCoordinates>,
    /// Those whose light was not even when it was made afresh, and when that was.
    unmended: BTreeMap<ChunkCoordinates, Duration>,
    /// The chunks that have come, changed or gone since this was last taken.
    pub changed: BTreeSet<ChunkCoordinates>,
}

struct Held {
    /// It had every change up to this one when it came.
    stamp: Timestamp,
    /// Its resources and edits.
    matter: Contents,
    light: BTreeMap<i32, LightHash>,
}

impl Replica {
    pub fn new(memory: MemoryWorld) -> Self {
        Self {
            memory,
            chunks: BTreeMap::new(),
            doubted: BTreeSet::new(),
            unlit: BTreeSet::new(),
            unmended: BTreeMap::new(),
            changed: BTreeSet::new(),
        }
    }

    pub fn stamp(&self, chunk: ChunkCoordinates) -> Option<Timestamp> {
        self.chunks.get(&chunk).map(|held| held.stamp)
    }

    pub fn data(&self, chunk: ChunkCoordinates) -> Option<ChunkData> {
        let matter = self.chunks.get(&chunk)?.matter.clone();
        Some(ChunkData {
            light: self.memory.light(chunk),
            ..matter.into_data(chunk, self.memory.terrain(chunk)?)
        })
    }

    /// Takes a packed chunk, and the changes that have been made to it since.
    pub fn insert<'a>(
        &mut self,
        (chunk, stamp): (ChunkCoordinates, Timestamp),
        terrain: Terrain,
        mut contents: Contents,
        since: impl Iterator<Item = &'a ChunkChanges>,
    ) {
        let mut light = LightHash::all(&contents);
        since.for_each(|changes| changes.apply(&mut contents, &mut light));
        if !self.chunks.contains_key(&chunk) && light != LightHash::all(&contents) {
            self.unlit.insert(chunk);
        }
        put_chunk(
            &mut self.memory,
            chunk,
            contents.clone().into_data(chunk, Arc::new(terrain)),
        );
        contents.light.clear();
        self.chunks.insert(
            chunk,
            Held {
                stamp,
                matter: contents,
                light,
            },
        );
        self.changed.insert(chunk);
        self.doubted.insert(chunk);
        let waiting = chunk.surrounding().into_iter();
        (self.doubted).extend(waiting.filter(|near| self.unmended.contains_key(near)));
    }

    pub fn remove(&mut self, chunk: ChunkCoordinates) {
        if self.chunks.remove(&chunk).is_some() {
            self.memory.remove_chunk(chunk);
            self.trust(chunk);
            self.unmended.remove(&chunk);
            self.changed.insert(chunk);
        }
    }

    /// Makes `changes` to a chunk, if it is held.
    pub fn change(
        &mut self,
        chunk: ChunkCoordinates,
        changes: &ChunkChanges,
    ) -> Result<(), WorldError> {
        let (Some(held), Some(terrain)) = (self.chunks.get_mut(&chunk), self.memory.terrain(chunk))
        else {
            return Ok(());
        };
        changes.apply(&mut held.matter, &mut held.light);
        self.doubted.insert(chunk);
        if changes.has_matter() {
            let new = held.matter.clone().into_data(chunk, terrain);
            let resources = Vec::from_iter(new.resources.iter().map(|&(resource, _)| resource));
            self.store(&self.memory.world().follow(chunk, &resources, &new.edits)?);
            self.memory.put_resources(chunk, resources);
            self.changed.insert(chunk);
        }
        Ok(())
    }

    pub fn is_unlit(&self, chunk: ChunkCoordinates) -> bool {
        self.unlit.contains(&chunk)
    }

    /// Whether the light of every chunk that `is_seen` has been held to the server's.
    pub fn is_sure(&self, is_seen: impl Fn(ChunkCoordinates) -> bool) -> bool {
        !self.doubted.iter().any(|&chunk| is_seen(chunk))
    }

    /// Does a frame's worth of that, among the chunks that are `ready` and nearest to `centre` first.
    /// Gives those that should be fetched again.
    pub fn mend_light(
        &mut self,
        centre: ChunkCoordinates,
        is_ready: impl Fn(ChunkCoordinates) -> bool,
        now: Duration,
    ) -> Result<Vec<ChunkCoordinates>, WorldError> {
        let mut wrong = Vec::from_iter(
            self.doubted
                .iter()
                .copied()
                .filter(|&chunk| is_ready(chunk)),
        );
        wrong.retain(|&chunk| !self.confirm(chunk));
        wrong.sort_by_key(|chunk| chunk.distance_to(centre));
        wrong.truncate(RELIGHTS_PER_FRAME);
        if !wrong.is_empty() {
            let relit = self.memory.world().relight_chunks(&wrong);
            relit.iter().for_each(|changes| self.store(changes));
            for chunk in wrong {
                if !self.confirm(chunk) {
                    self.trust(chunk);
                    self.unmended.entry(chunk).or_insert(now);
                }
            }
            relit?;
        }
        let overdue = self
            .unmended
            .iter()
            .filter(|&(_, &since)| since + FETCH_AGAIN_AFTER < now);
        let overdue = Vec::from_iter(overdue.map(|(&chunk, _)| chunk));
        self.unmended.retain(|chunk, _| !overdue.contains(chunk));
        Ok(overdue)
    }

    /// Says whether a chunk's light is the server's, and if so doubts it no more.
    fn confirm(&mut self, chunk: ChunkCoordinates) -> bool {
        let rows = self.memory.light(chunk).into_iter();
        let hashes = BTreeMap::from_iter(rows.map(|row| (row.section.y, LightHash::of(&row.data))));
        let is_right = self
            .chunks
            .get(&chunk)
            .is_none_or(|held| held.light == hashes);
        if is_right {
            self.trust(chunk);
            self.unmended.remove(&chunk);
        }
        is_right
    }

    fn trust(&mut self, chunk: ChunkCoordinates) {
        self.doubted.remove(&chunk);
        self.changed.extend(self.unlit.take(&chunk));
    }

    fn store(&mut self, changes: &Changes) {
        self.memory.apply(changes);
        self.doubted.extend(&changes.stale);
        self.changed.extend(&changes.stale);
    }
}
