//! What a connection's thread reports to its owner.

use std::sync::{Arc, Mutex, PoisonError};

use hexfall_play::Incoming;
use spacetimedb_sdk::Identity;

use super::NetError;
use super::mirror::Mirror;
use crate::bindings::{DbConnection, Reducer};

/// A set of queries on one [`Connection`](super::Connection).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subscription(pub(super) u64);

/// What came of one call.
pub(super) struct Reply {
    /// The reducer and its arguments.
    pub reducer: Reducer,
    /// The reducer's refusal, if it refused.
    pub result: Result<(), String>,
}

/// One row's arrival, change or departure.
pub(super) type RowChange = Box<dyn FnOnce(&mut Mirror) + Send>;

/// Something that happened on a connection.
pub(super) enum Event {
    /// The server has accepted the client.
    Opened(Arc<DbConnection>, Identity, String),
    Row(RowChange),
    Fed(Incoming),
    Applied(Subscription),
    Replied(Reply),
    /// The connection is of no more use.
    Failed(NetError),
}

/// Where the SDK's callbacks leave the events of the message being handled.
#[derive(Clone, Default)]
pub(super) struct Inbox(Arc<Mutex<Vec<Event>>>);

impl Inbox {
    pub(super) fn push(&self, event: Event) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(event);
    }

    pub(super) fn take(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
