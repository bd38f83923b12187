//! One connection's subscriptions and calls.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hexfall_wire::{Call, Request, Topic, Walk};

use super::messages::{Outgoing, Ticket};
use crate::Link;

const SLOW_AFTER: Duration = Duration::from_secs(2);
const DEAD_AFTER: Duration = Duration::from_secs(10);
/// A frame counts for no more silence than this. In a longer one, it was the client that stalled.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Line {
    pub outgoing: Vec<Outgoing>,
    /// The subscription that each topic is in.
    topics: BTreeMap<Topic, u32>,
    /// The subscriptions whose rows have yet to come.
    awaited: BTreeSet<u32>,
    last_id: u32,
    pub under_way: BTreeMap<Ticket, Call>,
    /// How long the server has owed an answer, and sent nothing.
    pub silence: Duration,
}

impl Line {
    /// Ids go on from `last_id`, so that no late word of an earlier connection is taken for this one's.
    pub fn after(last_id: u32) -> Self {
        Self {
            last_id,
            ..Self::default()
        }
    }

    pub fn ticket(&mut self) -> Ticket {
        self.last_id = self.last_id.wrapping_add(1);
        Ticket(self.last_id)
    }

    pub fn call(&mut self, request: Request) -> Ticket {
        let ticket = self.ticket();
        self.call_as(ticket, None, request);
        ticket
    }

    pub fn call_as(&mut self, ticket: Ticket, walk: Option<Walk>, request: Request) {
        let call = Call {
            serial: ticket.0,
            walk,
            request,
        };
        self.outgoing.push(Outgoing::Call(call.to_bytes()));
        self.under_way.insert(ticket, call);
    }

    /// The call with these bytes, if it is one of this line's and has had no answer yet.
    pub fn answered(&mut self, call: &[u8]) -> Option<(Ticket, Call)> {
        self.under_way
            .remove_entry(&Ticket(Call::read(call).ok()?.serial))
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.topics.contains_key(&topic)
    }

    /// Whether the first rows of `topic` have all come.
    pub fn knows(&self, topic: Topic) -> bool {
        (self.topics.get(&topic)).is_some_and(|id| !self.awaited.contains(id))
    }

    /// How many subscriptions wait for their rows.
    pub fn awaited(&self) -> usize {
        self.awaited.len()
    }

    /// Subscribes to `topics` all together.
    pub fn subscribe(&mut self, topics: Vec<Topic>) {
        let Ticket(id) = self.ticket();
        self.topics.extend(topics.iter().map(|&topic| (topic, id)));
        self.awaited.insert(id);
        self.outgoing.push(Outgoing::Subscribe(id, topics));
    }

    /// Has each of `wanted` subscribed to by itself, and no other topic that `is_of_kind`. Gives those that it drops.
    pub fn hold(&mut self, is_of_kind: fn(&Topic) -> bool, wanted: &[Topic]) -> Vec<Topic> {
        let held = self.topics.keys().copied();
        let dropped =
            Vec::from_iter(held.filter(|topic| is_of_kind(topic) && !wanted.contains(topic)));
        dropped.iter().for_each(|&topic| self.unsubscribe(topic));
        for &topic in wanted {
            if !self.has(topic) {
                self.subscribe(vec![topic]);
            }
        }
        dropped
    }

    /// Ends the subscription that `topic` is in.
    pub fn unsubscribe(&mut self, topic: Topic) {
        if let Some(&id) = self.topics.get(&topic) {
            self.topics.retain(|_, held| *held != id);
            self.awaited.remove(&id);
            self.outgoing.push(Outgoing::Unsubscribe(id));
        }
    }

    /// Hears no more of `topic`, and leaves its subscription to end with the connection.
    pub fn forget(&mut self, topic: Topic) {
        self.topics.remove(&topic);
    }

    /// Notes that a subscription's rows have come, and gives its topics.
    pub fn subscribed(&mut self, id: u32) -> Vec<Topic> {
        self.awaited.remove(&id);
        let topics = self.topics.iter().filter(|&(_, &held)| held == id);
        topics.map(|(&topic, _)| topic).collect()
    }

    /// Lets `time` pass, and says how the connection is.
    pub fn wait(&mut self, time: Duration) -> Link {
        match self.under_way.is_empty() && self.awaited.is_empty() {
            true => self.silence = Duration::ZERO,
            false => self.silence += time.min(LONGEST_FRAME),
        }
        match self.silence {
            silence if silence > DEAD_AFTER => Link::Dead,
            silence if silence > SLOW_AFTER => Link::Slow,
            _ => Link::Up,
        }
    }
}
