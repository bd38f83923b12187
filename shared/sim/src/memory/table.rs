//! An ordered map whose writes can be taken back.

use std::collections::BTreeMap;
use std::ops::{Deref, RangeBounds};

/// Rows by key. Writes are staged until [`Staged::commit`] or [`Staged::roll_back`].
pub(super) struct Table<K, V> {
    rows: BTreeMap<K, V>,
    /// What each staged write replaced, oldest first.
    undo: Vec<(K, Option<V>)>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self {
            rows: BTreeMap::new(),
            undo: Vec::new(),
        }
    }
}

impl<K, V> Deref for Table<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}

impl<K: Ord + Clone, V> Table<K, V> {
    /// Replaces the row of `key`, or with `None` removes it.
    pub fn set(&mut self, key: K, row: Option<V>) {
        let old = self.replace(key.clone(), row);
        self.undo.push((key, old));
    }

    /// Removes the rows in `range` whose keys are `unwanted`.
    pub fn remove_where(&mut self, range: impl RangeBounds<K>, unwanted: impl Fn(&K) -> bool) {
        let keys = self.rows.range(range).map(|(key, _)| key);
        for key in Vec::from_iter(keys.filter(|key| unwanted(key)).cloned()) {
            self.set(key, None);
        }
    }

    /// Removes the rows that are `unwanted`.
    pub fn remove_rows(&mut self, unwanted: impl Fn(&V) -> bool) {
        let rows = self.rows.iter().filter(|(_, row)| unwanted(row));
        for key in Vec::from_iter(rows.map(|(key, _)| key.clone())) {
            self.set(key, None);
        }
    }

    /// The keys that have staged writes.
    pub fn written(&self) -> impl Iterator<Item = &K> {
        self.undo.iter().map(|(key, _)| key)
    }

    fn replace(&mut self, key: K, row: Option<V>) -> Option<V> {
        match row {
            Some(row) => self.rows.insert(key, row),
            None => self.rows.remove(&key),
        }
    }
}

/// A table of any keys and rows, as a transaction ends.
pub(super) trait Staged {
    /// Keeps the staged writes.
    fn commit(&mut self);

    /// Takes them back.
    fn roll_back(&mut self);
}

impl<K: Ord + Clone, V> Staged for Table<K, V> {
    fn commit(&mut self) {
        self.undo.clear();
    }

    fn roll_back(&mut self) {
        while let Some((key, old)) = self.undo.pop() {
            self.replace(key, old);
        }
    }
}
