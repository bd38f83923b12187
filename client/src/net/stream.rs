//! Subscribes to chunks, and keeps a [`LoadedWorld`] in step with their rows.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_play::{ChunkData, LoadedWorld};
use hexfall_world::SectionRow;

use super::{ChunkRows, Connection, NetError, Subscription, queries, rows};

/// The chunks that one connection is subscribed to.
#[derive(Default)]
pub(super) struct Stream {
    subscriptions: HashMap<ChunkCoordinates, Subscription>,
    /// Those whose first rows have not been copied yet.
    awaited: HashSet<ChunkCoordinates>,
}

impl Stream {
    pub(super) fn add(&mut self, connection: &mut Connection, chunk: ChunkCoordinates) {
        if let Some(id) = chunk
            .to_index()
            .filter(|_| !self.subscriptions.contains_key(&chunk))
        {
            self.subscriptions
                .insert(chunk, connection.start_subscription(queries::land(id)));
            self.awaited.insert(chunk);
        }
    }

    pub(super) fn remove(&mut self, connection: &mut Connection, chunk: ChunkCoordinates) {
        self.awaited.remove(&chunk);
        if let Some(subscription) = self.subscriptions.remove(&chunk) {
            connection.end_subscription(subscription);
        }
    }

    /// Whether the server has sent all that it has of `chunk`, which may be nothing.
    pub(super) fn has(&self, connection: &Connection, chunk: ChunkCoordinates) -> bool {
        self.subscriptions
            .get(&chunk)
            .is_some_and(|&subscription| connection.is_applied(subscription))
    }

    /// Copies the rows that have changed into `world`.
    pub(super) fn copy_changes(
        &mut self,
        connection: &mut Connection,
        world: &mut LoadedWorld,
    ) -> Result<(), NetError> {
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
            match rows
                .map(|rows| chunk_data(chunk, rows))
                .transpose()?
                .flatten()
            {
                Some(data) => drop(world.insert(chunk, data)),
                None => world.remove(chunk),
            }
        }
        Ok(())
    }
}

/// `None` if the chunk is not generated.
fn chunk_data(chunk: ChunkCoordinates, rows: &ChunkRows) -> Result<Option<ChunkData>, NetError> {
    let unreadable = |cause| NetError::Incompatible(format!("chunk {chunk}: {cause}"));
    let nodes = rows.resources.values();
    let light = rows
        .light
        .values()
        .map(|row| (row.section_y, row.data.clone()));
    let edits = rows
        .edits
        .values()
        .map(|row| (row.section_y, row.data.clone()));
    Ok(rows
        .whole_terrain()
        .map_err(unreadable)?
        .map(|terrain| ChunkData {
            terrain: Arc::new(terrain),
            resources: nodes
                .map(|node| (rows::resource(node), node.current_amount))
                .collect(),
            light: SectionRow::join(chunk, light),
            edits: SectionRow::join(chunk, edits),
        }))
}
