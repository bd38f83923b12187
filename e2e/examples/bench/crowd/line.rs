//! What a player of the crowd needs of a connection.

use std::time::Duration;

use anyhow::Result;
use hexfall::net::Connection;
use hexfall_play::{Incoming, Outgoing};
use hexfall_world::Stance;

/// The transport of one session.
pub trait Line: Send {
    fn send(&mut self, messages: Vec<Outgoing>) -> Result<()>;

    /// What has come. If that is nothing, a line that can waits up to `timeout` for some.
    fn receive(&mut self, timeout: Duration) -> Result<Vec<Incoming>>;

    /// Hears where its player is, for a module that has no rules to say so.
    fn trust(&mut self, _stance: Stance) {}

    /// The bytes and the messages that have come since this was last called, if they are counted.
    fn take_traffic(&mut self) -> Option<[usize; 2]> {
        None
    }
}

/// The real SDK, which decodes and keeps every row as it comes.
impl Line for Connection {
    fn send(&mut self, messages: Vec<Outgoing>) -> Result<()> {
        Ok(messages
            .into_iter()
            .try_for_each(|message| self.post(message))?)
    }

    fn receive(&mut self, timeout: Duration) -> Result<Vec<Incoming>> {
        Connection::receive(self, timeout)?;
        Ok(self.take_incoming())
    }
}
