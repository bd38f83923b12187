//! A connection as the transport of a player's session.

use std::time::Duration;

use hexfall_play::{Identity, Incoming, Outgoing, Session};

use super::{Connection, NetError};
use crate::bindings::call_world;

impl Connection {
    /// Its identity, to [connect](Session::connect) a session with.
    pub fn player(&self) -> Identity {
        Identity(self.identity().to_be_byte_array())
    }

    /// Sends what `session` has to say, and hands it what has come. If that is nothing, waits up
    /// to `timeout` for some.
    pub fn carry(&mut self, session: &mut Session, timeout: Duration) -> Result<(), NetError> {
        (session.take_outgoing().into_iter()).try_for_each(|message| self.post(message))?;
        // What came just before the end still counts.
        let outcome = self.receive(timeout);
        self.take_incoming()
            .into_iter()
            .for_each(|incoming| session.receive(incoming));
        outcome
    }

    /// Sends one message of a session's.
    pub fn post(&mut self, message: Outgoing) -> Result<(), NetError> {
        match message {
            Outgoing::Subscribe(id, topics) => {
                let queries = topics
                    .iter()
                    .map(|topic| topic.query(self.player()))
                    .collect();
                let subscription = self.start_subscription(queries);
                self.carried.insert(id, (subscription, false));
            }
            Outgoing::Unsubscribe(id) => {
                if let Some((subscription, _)) = self.carried.remove(&id) {
                    self.end_subscription(subscription);
                }
            }
            Outgoing::Call(data) => self.send(|reducers| reducers.call_world(data))?,
        }
        Ok(())
    }

    /// What [`Self::receive`] has taken in for a session.
    pub fn take_incoming(&mut self) -> Vec<Incoming> {
        let mut carried = std::mem::take(&mut self.carried);
        for (&id, (subscription, is_told)) in &mut carried {
            if self.is_applied(*subscription) && !std::mem::replace(is_told, true) {
                self.mirror.feed.push(Incoming::Subscribed(id));
            }
        }
        self.carried = carried;
        std::mem::take(&mut self.mirror.feed)
    }
}
