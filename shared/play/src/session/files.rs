//! Fetches the files of a world's art that a front end asks for, behind all else.

use std::collections::{BTreeMap, VecDeque};

use hexfall_wire::{PART_BYTES, Topic, file_topics};
use hexfall_worldgen::definition::{file_hash, limits};

use super::Session;
use super::messages::Event;

/// The bytes in one subscription. A step's answer may have to wait behind them.
const BATCH_BYTES: usize = 2 * PART_BYTES;

#[derive(Default)]
pub(super) struct Files(VecDeque<Fetch>);

struct Fetch {
    hash: String,
    length: usize,
    parts: BTreeMap<Topic, Option<Vec<u8>>>,
}

impl Files {
    pub fn take_part(&mut self, topic: Topic, bytes: &[u8]) {
        for part in self.0.iter_mut().filter_map(|it| it.parts.get_mut(&topic)) {
            *part = Some(bytes.to_vec());
        }
    }

    /// Hears that all of `topic` has come, and tells of the file if that ends its fetch.
    pub fn finish_part(&mut self, topic: Topic) -> Option<Event> {
        let is_over = |fetch: &Fetch| match fetch.parts.get(&topic) {
            Some(Some(_)) => fetch.parts.values().all(Option::is_some),
            part => part.is_some(),
        };
        let Fetch { hash, parts, .. } = self.0.remove(self.0.iter().position(is_over)?)?;
        let bytes = Vec::from_iter(parts.into_values().flatten()).concat();
        let bytes = Some(bytes).filter(|bytes| file_hash(bytes) == hash);
        Some(Event::File(hash, bytes))
    }
}

impl Session {
    /// Has a file of the world's [art](crate::State::art) fetched. An [`Event::File`] tells of it.
    pub fn fetch_file(&mut self, hash: &str) {
        let length = self.state.art.files.get(hash).map(|&bytes| bytes as usize);
        let Some(length) = length.filter(|it| (1..=limits::FILE_BYTES).contains(it)) else {
            return self.events.push(Event::File(hash.to_owned(), None));
        };
        if self.files.0.iter().all(|fetch| fetch.hash != hash) {
            let parts = file_topics(hash, length)
                .map(|topic| (topic, None))
                .collect();
            self.files.0.push_back(Fetch {
                hash: hash.to_owned(),
                length,
                parts,
            });
        }
    }

    /// Asks for the next parts, once the land is here and nothing else is awaited.
    pub(super) fn fetch_files(&mut self) {
        if self.line.awaited() > 0 || !self.visit.as_ref().is_some_and(|it| it.has_horizon) {
            return;
        }
        let mut asked = 0;
        let missing = self.files.0.iter().flat_map(|fetch| {
            let parts = fetch.parts.iter().filter(|part| part.1.is_none());
            parts.map(|(&topic, _)| (topic, fetch.length.min(PART_BYTES)))
        });
        let due = missing.take_while(|&(_, bytes)| {
            asked += bytes;
            asked <= BATCH_BYTES
        });
        let due = Vec::from_iter(due.map(|(topic, _)| topic));
        if !due.is_empty() {
            self.line.subscribe(due);
        }
    }
}
