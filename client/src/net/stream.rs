//! Subscribes to chunks, and keeps a [`LoadedWorld`] in step with their rows.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_world::{SectionCoordinates, WorldStore};

use super::{ChunkRows, Connection, Subscription, rows};
use crate::loaded::{LoadedWorld, SLACK};

/// Equality on an indexed column is the only query that is cheap for a host to keep up.
const CHUNK_TABLES: [&str; 5] = [
    "terrain_chunk",
    "chunk_light",
    "resource_node",
    "section_light",
    "section_edit",
];

/// The chunks that one connection is subscribed to.
#[derive(Default)]
pub(crate) struct Stream {
    subscriptions: HashMap<ChunkCoordinates, Subscription>,
    /// Those whose first rows have not been copied yet.
    awaited: HashSet<ChunkCoordinates>,
}

impl Stream {
    /// Subscribes to what a player in `centre` can see, and drops what they have left behind.
    pub(crate) fn follow(
        &mut self,
        connection: &mut Connection,
        world: &mut LoadedWorld,
        centre: ChunkCoordinates,
    ) {
        let is_far = |chunk: &&ChunkCoordinates| chunk.distance_to(centre) > world.radius() + SLACK;
        let far: Vec<_> = self.subscriptions.keys().filter(is_far).copied().collect();
        far.into_iter()
            .for_each(|chunk| self.remove(connection, chunk));
        world
            .left_behind(centre)
            .into_iter()
            .for_each(|chunk| world.forget(chunk));
        world
            .in_sight_of(centre)
            .into_iter()
            .for_each(|chunk| self.add(connection, chunk));
    }

    pub(super) fn add(&mut self, connection: &mut Connection, chunk: ChunkCoordinates) {
        if let Some(id) = chunk
            .to_index()
            .filter(|_| !self.subscriptions.contains_key(&chunk))
        {
            let queries =
                CHUNK_TABLES.map(|table| format!("SELECT * FROM {table} WHERE chunk_id = {id}"));
            self.subscriptions
                .insert(chunk, connection.start_subscription(queries.into()));
            self.awaited.insert(chunk);
        }
    }

    pub(super) fn remove(&mut self, connection: &mut Connection, chunk: ChunkCoordinates) {
        self.awaited.remove(&chunk);
        if let Some(subscription) = self.subscriptions.remove(&chunk) {
            connection.end_subscription(subscription);
        }
    }

    pub(crate) fn remove_all(&mut self, connection: &mut Connection) {
        self.awaited.clear();
        self.subscriptions
            .drain()
            .for_each(|(_, subscription)| connection.end_subscription(subscription));
    }

    /// Whether the server has sent all that it has of `chunk`, which may be nothing.
    pub(crate) fn has(&self, connection: &Connection, chunk: ChunkCoordinates) -> bool {
        self.subscriptions
            .get(&chunk)
            .is_some_and(|&subscription| connection.is_applied(subscription))
    }

    /// Copies the rows that have changed into `world`.
    pub(crate) fn copy_changes(&mut self, connection: &mut Connection, world: &mut LoadedWorld) {
        let changed = std::mem::take(&mut connection.mirror.changed);
        let changed = changed
            .into_iter()
            .filter_map(ChunkId::new)
            .map(ChunkCoordinates::from_index);
        let mut due: HashSet<_> = changed.chain(self.awaited.iter().copied()).collect();
        due.retain(|&chunk| self.has(connection, chunk));
        for chunk in due {
            self.awaited.remove(&chunk);
            let rows = chunk
                .to_index()
                .and_then(|id| connection.mirror.chunks.get(&id.get()));
            copy_chunk(world, chunk, rows.unwrap_or(&ChunkRows::default()));
        }
    }
}

/// Replaces all that `world` holds of `chunk`.
fn copy_chunk(world: &mut LoadedWorld, chunk: ChunkCoordinates, rows: &ChunkRows) {
    let Some(terrain) = &rows.terrain else {
        return world.erase(chunk);
    };
    let resources: Vec<_> = rows.resources.values().map(rows::resource).collect();
    if resources == world.memory.resources(chunk) {
        world.mark_stale([chunk]);
    } else {
        // Shapes hang over chunk borders.
        world.mark_stale(chunk.surrounding());
    }

    world.forget(chunk);
    for (&resource, node) in resources.iter().zip(rows.resources.values()) {
        world.set_amount(resource, node.current_amount);
    }
    let memory = &mut world.memory;
    memory.put_terrain(chunk, Arc::new(rows::terrain(terrain)));
    memory.put_resources(chunk, resources);
    for (&y, data) in &rows.light {
        memory.put_light(SectionCoordinates::new(chunk, y), Some(data.clone()));
    }
    for (&y, data) in &rows.edits {
        memory.put_edits(SectionCoordinates::new(chunk, y), Some(data.clone()));
    }
}
