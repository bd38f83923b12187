//! What a database says of itself to a session, for tools.

use hexfall_play::Incoming;
use hexfall_wire::{Header, Row, Topic};

use super::{Connection, NetError};

impl Connection {
    /// The rows of its lobby: its worlds, and the databases that it is linked with.
    pub(crate) fn lobby(&mut self) -> Result<Vec<Row>, NetError> {
        let subscription = self.subscribe([Topic::Lobby.query(self.player())])?;
        self.unsubscribe(subscription)?;
        let rows = self.take_incoming().into_iter().filter_map(|it| match it {
            Incoming::Row(bytes) => Row::read(Header::read(&bytes).ok()?.1).ok()?,
            _ => None,
        });
        Ok(rows.collect())
    }
}
