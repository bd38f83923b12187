//! Subscribes to the players and the entities in some chunks.

use std::collections::HashMap;

use hexfall_hex::ChunkCoordinates;

use super::{Connection, Subscription, queries};

/// The chunks whose players one connection is subscribed to.
#[derive(Default)]
pub(super) struct PlayerSubscriptions {
    chunks: HashMap<ChunkCoordinates, Subscription>,
}

impl PlayerSubscriptions {
    /// Follows the players and the entities in `chunks`, and no others.
    pub(super) fn watch(&mut self, connection: &mut Connection, chunks: &[ChunkCoordinates]) {
        self.chunks.retain(|chunk, &mut subscription| {
            let stays = chunks.contains(chunk);
            if !stays {
                connection.end_subscription(subscription);
            }
            stays
        });
        for &chunk in chunks {
            if let Some(id) = chunk.to_index() {
                self.chunks
                    .entry(chunk)
                    .or_insert_with(|| connection.start_subscription(queries::players(id)));
            }
        }
    }

    /// Whether the server has sent the players in `chunk`.
    pub(super) fn has(&self, connection: &Connection, chunk: ChunkCoordinates) -> bool {
        let subscription = self.chunks.get(&chunk);
        subscription.is_some_and(|&subscription| connection.is_applied(subscription))
    }
}
