//! The latest row in each slot of the small topics.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_sim::Timestamp;
use hexfall_wire::{Header, Row, Slot, Topic};

#[derive(Default)]
pub(super) struct Slots {
    topics: BTreeMap<Topic, BTreeMap<Slot, (Timestamp, Row)>>,
    /// The topics whose rows have changed since they were last read.
    pub changed: BTreeSet<Topic>,
}

impl Slots {
    /// Says whether the row is the latest in its slot.
    pub fn put(&mut self, Header { topic, slot, stamp }: Header, row: Row) -> bool {
        let slots = self.topics.entry(topic).or_default();
        let is_latest = slots.get(&slot).is_none_or(|old| old.0 < stamp);
        if is_latest {
            slots.insert(slot, (stamp, row));
            self.changed.insert(topic);
        }
        is_latest
    }

    pub fn remove(&mut self, Header { topic, slot, stamp }: Header) {
        if let Some(slots) = self.topics.get_mut(&topic)
            && slots.get(&slot).is_some_and(|old| old.0 == stamp)
        {
            slots.remove(&slot);
            self.changed.insert(topic);
        }
    }

    pub fn forget(&mut self, topic: Topic) {
        self.topics.remove(&topic);
        self.changed.remove(&topic);
    }

    pub fn rows(&self, topic: Topic) -> impl DoubleEndedIterator<Item = &Row> {
        let slots = self.topics.get(&topic).into_iter();
        slots.flat_map(BTreeMap::values).map(|(_, row)| row)
    }

    pub fn get(&self, topic: Topic, slot: Slot) -> Option<&Row> {
        Some(&self.topics.get(&topic)?.get(&slot)?.1)
    }
}
