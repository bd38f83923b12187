//! Keeps the history within its limit. It follows a little behind the players, so that an action
//! pays nothing for it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use hexfall_world::Effort;

use super::Sim;
use crate::{Change, HistoryMarks, Store, Subject, Timestamp};

/// Changes are counted once there are so many new ones, and expire once they are so overdue.
const TALLY_BATCH: u64 = 256;
const GRACE: Duration = Duration::from_secs(60);

/// A ledger tells losses apart by this, in microseconds, and has no more batches than these.
const LOSS_PERIOD: i64 = 600_000_000;
const LOSS_BATCHES: usize = 32;

/// A store reads all that a search finds before it gives any, so none covers more numbers.
pub const WIDEST_SEARCH: u64 = 2048;

const READING: Effort = Effort::micros(3);
const DROPPING: Effort = Effort::micros(25);

impl<S: Store> Sim<'_, S> {
    /// Whether [`tend_history`](Self::tend_history) has work.
    pub fn history_needs_tending(&self) -> bool {
        let (made, marks) = (self.store.changes_made(), self.store.history_marks());
        let overdue = self.hooks.history_limit().lasts.saturating_add(GRACE);
        let is_due =
            |oldest: Change<S::Id>| oldest.time.max(marks.limited_since) + overdue < self.now;
        made >= marks.tallied + TALLY_BATCH
            || (marks.expired < made && self.store.change(marks.expired + 1).is_none_or(is_due))
    }

    /// Counts a slice of the new changes, and forgets those that are too old, or too many.
    pub fn tend_history(&self) {
        let (limit, mut marks) = (self.hooks.history_limit(), self.store.history_marks());
        let last = self.store.changes_made().min(marks.tallied + TALLY_BATCH);
        let mut counts = BTreeMap::new();
        for change in (marks.tallied + 1..=last).filter_map(|number| self.read_change(number)) {
            counts.entry(change.author).or_insert((change.number, 0)).1 += 1;
        }
        marks.tallied = last;
        self.store.put_history_marks(marks);
        for (author, (first, count)) in counts {
            let mut ledger = self.store.ledger(author);
            if ledger.kept == 0 {
                ledger.oldest = first;
            }
            ledger.kept += count;
            self.store.put_ledger(author, ledger);
            self.trim(author, limit.changes.into(), marks);
        }
        while marks.expired < marks.tallied && !self.is_spent() {
            let end = |change: &Change<S::Id>| change.time.max(marks.limited_since) + limit.lasts;
            match self.read_change(marks.expired + 1) {
                Some(change) if self.now <= end(&change) => break,
                Some(change) => self.drop_change(&change, true),
                None => {}
            }
            marks.expired += 1;
        }
        self.store.put_history_marks(marks);
    }

    /// Forgets the earliest changes of `author`, down to the `most`. What does not fit the slice
    /// waits for their next changes.
    fn trim(&self, author: S::Id, most: u64, marks: HistoryMarks) {
        loop {
            let ledger = self.store.ledger(author);
            let first = ledger.oldest.max(marks.expired + 1);
            if ledger.kept <= most || first > marks.tallied || self.is_spent() {
                return;
            }
            let last = marks.tallied.min(first + TALLY_BATCH);
            let mut changes = self.search(author, first..=last);
            changes.truncate((ledger.kept - most) as usize);
            self.drop_changes(author, &changes, true);
            let mut ledger = self.store.ledger(author);
            ledger.oldest = changes.last().map_or(last, |change| change.number) + 1;
            self.store.put_ledger(author, ledger);
        }
    }

    /// Forgets a slice of the changes in a world that is being deleted, from after the number
    /// `done`. Gives the number to go on from, unless that was all.
    pub fn forget_history_of(&self, dimension: u32, done: u64) -> Option<u64> {
        let first = done.max(self.store.history_marks().expired) + 1;
        for number in first..=self.store.changes_made() {
            if self.is_spent() {
                return Some(number - 1);
            }
            let is_there =
                |change: &Change<S::Id>| change.place.is_some_and(|place| place.0 == dimension);
            if let Some(change) = self.read_change(number).filter(is_there) {
                self.drop_change(&change, false);
            }
        }
        None
    }

    /// The changes of `author` among `numbers`, in order.
    pub(super) fn search(&self, author: S::Id, numbers: RangeInclusive<u64>) -> Vec<Change<S::Id>> {
        let mut changes = self.store.changes_by(author, numbers);
        self.spend(READING * (changes.len() + 2));
        changes.sort_unstable_by_key(|change| change.number);
        changes
    }

    /// How many changes of `author` the history has lost `since` then.
    pub(super) fn losses_since(&self, author: S::Id, since: Timestamp) -> u64 {
        let losses = self.store.ledger(author).losses.into_iter();
        losses
            .filter(|loss| loss.0 >= since)
            .map(|loss| loss.1)
            .sum()
    }

    /// Takes a change out of the history. It `is_lost` if an undo should have had it.
    pub(super) fn drop_change(&self, change: &Change<S::Id>, is_lost: bool) {
        self.drop_changes(change.author, std::slice::from_ref(change), is_lost);
    }

    /// The same for several of one `author`, whose ledger is then written once.
    fn drop_changes(&self, author: S::Id, changes: &[Change<S::Id>], is_lost: bool) {
        self.spend(DROPPING * changes.len());
        let (tallied, mut ledger) = (self.store.history_marks().tallied, None);
        for change in changes {
            self.store.remove_change(change.number);
            match (change.subject, change.place) {
                (Subject::Transfer(_), _) => self.store.set_victim(change.number, None),
                (Subject::Block(_), Some((dimension, at)))
                    if self.store.last_change_at(dimension, at) == Some(change.number) =>
                {
                    self.store.set_last_change_at(dimension, at, None);
                }
                _ => {}
            }
            if change.number <= tallied {
                let ledger = ledger.get_or_insert_with(|| self.store.ledger(author));
                ledger.kept = ledger.kept.saturating_sub(1);
                if is_lost {
                    note_loss(&mut ledger.losses, change.time);
                }
            }
        }
        if let Some(ledger) = ledger {
            self.store.put_ledger(author, ledger);
        }
    }

    fn read_change(&self, number: u64) -> Option<Change<S::Id>> {
        self.spend(READING);
        self.store.change(number)
    }
}

fn note_loss(losses: &mut Vec<(Timestamp, u64)>, time: Timestamp) {
    match losses.last_mut() {
        Some(loss) if loss.0.0 / LOSS_PERIOD >= time.0 / LOSS_PERIOD => {
            *loss = (loss.0.max(time), loss.1 + 1);
        }
        _ => losses.push((time, 1)),
    }
    if losses.len() > LOSS_BATCHES {
        losses[0].1 += losses[1].1;
        losses[0].0 = losses.remove(1).0;
    }
}
