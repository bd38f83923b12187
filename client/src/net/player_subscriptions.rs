//! Subscribes to the players and the entities in some chunks.

use std::collections::HashMap;

use hexfall_hex::ChunkCoordinates;

use super::{Connection, Subscription};

/// The chunks whose players one connection is subscribed to.
#[derive(Default)]
pub(crate) struct PlayerSubscriptions(HashMap<ChunkCoordinates, Subscription>);

impl PlayerSubscriptions {
    /// Follows the players and the entities in `chunks`, and no others.
    pub(crate) fn watch(&mut self, connection: &mut Connection, chunks: &[ChunkCoordinates]) {
        self.0.retain(|chunk, &mut subscription| {
            let stays = chunks.contains(chunk);
            if !stays {
                connection.end_subscription(subscription);
            }
            stays
        });
        for &chunk in chunks {
            if let Some(id) = chunk.to_index() {
                let query = || {
                    ["player", "world_entity"]
                        .map(|table| format!("SELECT * FROM {table} WHERE chunk_id = {id}"))
                        .into()
                };
                self.0
                    .entry(chunk)
                    .or_insert_with(|| connection.start_subscription(query()));
            }
        }
    }

    /// Whether the server has sent the players in `chunk`.
    pub(crate) fn has(&self, connection: &Connection, chunk: ChunkCoordinates) -> bool {
        let subscription = self.0.get(&chunk);
        subscription.is_some_and(|&subscription| connection.is_applied(subscription))
    }
}
