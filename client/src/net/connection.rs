//! One connection to a database: calls, subscriptions and waiting for both.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use hexfall_play::Incoming;
use spacetimedb_sdk::{Compression, DbContext, Identity, SubscriptionHandle as _};

use super::address::is_plain;
use super::event::{Event, Inbox, Reply, Subscription};
use super::mirror::Mirror;
use super::shield::shielded;
use super::{Address, NetError, link, turned_away};
use crate::bindings::{DbConnection, Reducer, RemoteReducers, RemoteTables, SubscriptionHandle};

/// How long a server may take to accept a client. It compiles the module when it first wakes.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

/// A live connection. It never reconnects: after [`NetError::Disconnected`], open another.
///
/// A method that waits gives up after two minutes, with [`NetError::TimedOut`].
pub struct Connection {
    sdk: Arc<DbConnection>,
    identity: Identity,
    token: String,
    inbox: Inbox,
    reports: Receiver<Vec<Event>>,
    failure: Option<NetError>,
    subscriptions: HashMap<Subscription, SubscriptionHandle>,
    applied: HashSet<Subscription>,
    subscriptions_made: u64,
    /// Calls that have no reply yet. The server answers them in order.
    unanswered: usize,
    latest_reply: Option<Reply>,
    pub(crate) mirror: Mirror,
    /// The subscriptions of a session by its own ids, and whether it has heard that their rows have come.
    pub(super) carried: HashMap<u32, (Subscription, bool)>,
}

impl Connection {
    /// How long the blocking calls wait.
    pub(crate) const TIMEOUT: Duration = Duration::from_secs(120);

    /// Connects as the identity that `token` proves, or as a new one.
    pub fn open(address: &Address, token: Option<&str>) -> Result<Self, NetError> {
        match address.is_loopback() {
            true => Self::open_with(address, token, Compression::None),
            false => Self::open_with(address, token, Compression::Gzip),
        }
    }

    /// The same for [a session](Self::carry). Its rows are compressed already, so the host is asked
    /// to spend no time on that.
    pub fn open_for_session(address: &Address, token: Option<&str>) -> Result<Self, NetError> {
        Self::open_with(address, token, Compression::None)
    }

    fn open_with(
        address: &Address,
        token: Option<&str>,
        compression: Compression,
    ) -> Result<Self, NetError> {
        if token.is_some_and(|token| !is_plain(token)) {
            return Err(NetError::BadToken(address.clone()));
        }
        let inbox = Inbox::default();
        let reports = link::start(
            address.clone(),
            token.map(str::to_owned),
            compression,
            inbox.clone(),
        );
        let silence = || NetError::NoServer {
            server: address.server(),
            cause: format!("no reply in {} s", CONNECT_TIMEOUT.as_secs()),
        };
        let (sdk, identity, token) = loop {
            match reports
                .recv_timeout(CONNECT_TIMEOUT)
                .map_err(|_| silence())?
                .pop()
            {
                Some(Event::Opened(sdk, identity, token)) => break (sdk, identity, token),
                Some(Event::Failed(NetError::Disconnected)) => {
                    return Err(turned_away::why(address, token));
                }
                Some(Event::Failed(error)) => return Err(error),
                _ => {}
            }
        };
        Ok(Self {
            sdk,
            identity,
            token,
            inbox,
            reports,
            failure: None,
            subscriptions: HashMap::new(),
            applied: HashSet::new(),
            subscriptions_made: 0,
            unanswered: 0,
            latest_reply: None,
            mirror: Mirror::default(),
            carried: HashMap::new(),
        })
    }

    /// Who the server takes this client to be.
    pub fn identity(&self) -> Identity {
        self.identity
    }

    /// The secret that proves that identity next time.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// The subscribed rows. They change in the background.
    pub fn db(&self) -> &RemoteTables {
        &self.sdk.db
    }

    /// Calls one reducer and waits for its result, and for the rows that it changed.
    pub fn call(
        &mut self,
        reducer: impl FnOnce(&RemoteReducers) -> spacetimedb_sdk::Result<()>,
    ) -> Result<(), NetError> {
        self.send(reducer)?;
        self.wait("a reducer's result", |connection| {
            connection.unanswered == 0
        })?;
        let reply = self.latest_reply.take().ok_or(NetError::Disconnected)?;
        reply.result.map_err(NetError::Refused)
    }

    /// Calls one reducer without waiting.
    pub(super) fn send(
        &mut self,
        reducer: impl FnOnce(&RemoteReducers) -> spacetimedb_sdk::Result<()>,
    ) -> Result<(), NetError> {
        self.check()?;
        reducer(&self.sdk.reducers).map_err(|error| NetError::Incompatible(error.to_string()))?;
        self.unanswered += 1;
        Ok(())
    }

    /// Subscribes, and waits for the rows. A query that the server refuses ends the connection.
    ///
    /// No two queries on one connection should match the same row.
    pub fn subscribe(
        &mut self,
        queries: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Subscription, NetError> {
        let subscription = self.start_subscription(queries.into_iter().map(Into::into).collect());
        self.wait("a subscription's rows", |connection| {
            connection.is_applied(subscription)
        })?;
        Ok(subscription)
    }

    /// Ends a subscription, without waiting. Its rows go a moment later.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> Result<(), NetError> {
        self.end_subscription(subscription);
        self.check()
    }

    /// Waits until `is_done` holds of the subscribed rows. `what` names it if time runs out.
    pub fn wait_until(
        &mut self,
        what: &str,
        mut is_done: impl FnMut(&RemoteTables) -> bool,
    ) -> Result<(), NetError> {
        self.wait(what, |connection| is_done(connection.db()))
    }

    /// Takes in all that the server has sent. If that is nothing, waits up to `timeout` for some.
    pub fn receive(&mut self, timeout: Duration) -> Result<(), NetError> {
        self.check()?;
        match self.reports.recv_timeout(timeout) {
            Ok(events) => self.apply(events),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => self.failure = Some(NetError::Disconnected),
        }
        while let Ok(events) = self.reports.try_recv() {
            self.apply(events);
        }
        self.check()
    }

    pub(crate) fn start_subscription(&mut self, queries: Vec<String>) -> Subscription {
        self.subscriptions_made += 1;
        let subscription = Subscription(self.subscriptions_made);
        let (applied, failed) = (self.inbox.clone(), self.inbox.clone());
        let builder = self
            .sdk
            .subscription_builder()
            .on_applied(move |_| applied.push(Event::Applied(subscription)))
            .on_error(move |_, error| {
                failed.push(Event::Failed(NetError::Incompatible(error.to_string())));
            });
        self.subscriptions
            .insert(subscription, builder.subscribe(queries));
        subscription
    }

    pub(crate) fn end_subscription(&mut self, subscription: Subscription) {
        self.applied.remove(&subscription);
        if let Some(handle) = self.subscriptions.remove(&subscription) {
            // It fails only if it has ended already.
            shielded(|| handle.unsubscribe());
        }
    }

    pub(crate) fn is_applied(&self, subscription: Subscription) -> bool {
        self.applied.contains(&subscription)
    }

    pub(crate) fn wait(
        &mut self,
        what: &str,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<(), NetError> {
        let deadline = Instant::now() + Self::TIMEOUT;
        while !is_done(self) {
            let left = deadline.checked_duration_since(Instant::now());
            let received = self.receive(left.ok_or_else(|| NetError::TimedOut(what.to_owned()))?);
            // What was awaited may have come just before the end.
            if received.is_err() && !is_done(self) {
                return received;
            }
        }
        Ok(())
    }

    fn apply(&mut self, events: Vec<Event>) {
        for event in events {
            match event {
                Event::Row(change) => change(&mut self.mirror),
                Event::Fed(incoming) => self.mirror.feed.push(incoming),
                Event::Applied(subscription) if self.subscriptions.contains_key(&subscription) => {
                    self.applied.insert(subscription);
                }
                Event::Replied(reply) => {
                    self.unanswered = self.unanswered.saturating_sub(1);
                    match reply.reducer {
                        Reducer::CallWorld { data } if !self.carried.is_empty() => {
                            (self.mirror.feed).push(Incoming::Answer(data, reply.result.err()));
                        }
                        _ => self.latest_reply = Some(reply),
                    }
                }
                Event::Failed(error) => self.failure = self.failure.take().or(Some(error)),
                Event::Applied(_) | Event::Opened(..) => {}
            }
        }
    }

    fn check(&self) -> Result<(), NetError> {
        self.failure.clone().map_or(Ok(()), Err)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        shielded(|| self.sdk.disconnect());
    }
}
