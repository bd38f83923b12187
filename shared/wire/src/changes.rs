//! What has changed in a chunk. Each change gives a new value, so making one twice does no harm.
//!
//! A torch is 7 bytes of edits and 1,000 of light. So light is not sent: a session works it out
//! with the server's own engine, and holds the result to the server's hash of it.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_light::parts::{FORMAT_VERSION, read_parts, write_part};
use hexfall_world::Resource;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Contents, WireError, codec};

/// Stands for a section's encoded light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LightHash([u8; 4]);

impl LightHash {
    /// The hash of these bytes.
    pub fn of(light: &[u8]) -> Self {
        Self((xxh3_64(light) as u32).to_le_bytes())
    }

    /// The hash of each section of a chunk, by its height.
    pub fn all(contents: &Contents) -> BTreeMap<i32, Self> {
        contents
            .light
            .iter()
            .map(|(&y, light)| (y, Self::of(light)))
            .collect()
    }
}

/// Some changes to one chunk. `None` is the value of what has gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChunkChanges {
    /// Whether it has been packed afresh, as when it is new, and must be fetched.
    pub is_new: bool,
    resources: BTreeMap<u64, Option<(Resource, u32)>>,
    /// By a section's height and a part's number.
    edits: BTreeMap<(i32, u8), Option<ByteBuf>>,
    light: BTreeMap<i32, Option<LightHash>>,
}

impl ChunkChanges {
    /// The news that a chunk must be fetched.
    pub fn afresh() -> Self {
        Self {
            is_new: true,
            ..Self::default()
        }
    }

    /// The changes that turn `old` into `new`.
    pub fn between(old: &Contents, new: &Contents) -> Self {
        let mut changes = Self::default();
        for (one, other) in [(old, new), (new, old)] {
            let differing = (one.resources.iter()).filter(|node| !other.resources.contains(node));
            differing.for_each(|(resource, _)| changes.mark_resource(resource.id));
        }
        for y in old.edits.keys().chain(new.edits.keys()) {
            let [old, new] =
                [old, new].map(|contents| contents.edits.get(y).map(|bytes| &bytes[..]));
            changes.mark_edits(*y, old, new);
        }
        for y in old.light.keys().chain(new.light.keys()) {
            if old.light.get(y) != new.light.get(y) {
                changes.mark_light(*y);
            }
        }
        changes.fill(new);
        changes
    }

    /// Notes that a resource has come, changed or gone.
    pub fn mark_resource(&mut self, id: u64) {
        self.resources.insert(id, None);
    }

    /// Notes which parts of the section at height `y` differ between its `old` edits and its `new`.
    pub fn mark_edits(&mut self, y: i32, old: Option<&[u8]>, new: Option<&[u8]>) {
        let (old, new) = (parts_of(old), parts_of(new));
        let numbers = old.keys().chain(new.keys());
        let differing = numbers.filter(|number| old.get(number) != new.get(number));
        (self.edits).extend(differing.map(|&number| ((y, number), None)));
    }

    /// Notes that the light of the section at height `y` has changed.
    pub fn mark_light(&mut self, y: i32) {
        self.light.insert(y, None);
    }

    /// The ids of the marked resources, and the heights of the marked light and edits.
    pub fn marked(&self) -> (Vec<u64>, [BTreeSet<i32>; 2]) {
        let light = self.light.keys().copied().collect();
        let edits = self.edits.keys().map(|&(y, _)| y).collect();
        (self.resources.keys().copied().collect(), [light, edits])
    }

    /// Gives what is marked the value that it has in `contents`. Until then it has none, so changes
    /// are small while they wait, and making one again rewrites nothing.
    pub fn fill(&mut self, contents: &Contents) {
        for (&id, value) in &mut self.resources {
            *value = contents.resources.iter().find(|it| it.0.id == id).copied();
        }
        for (y, hash) in &mut self.light {
            *hash = contents.light.get(y).map(|light| LightHash::of(light));
        }
        for (&y, bytes) in &contents.edits {
            let parts = parts_of(Some(bytes));
            for ((_, number), part) in self.edits.range_mut((y, 0)..=(y, u8::MAX)) {
                *part = parts.get(number).map(|part| part.to_vec().into());
            }
        }
    }

    /// Whether the chunk's contents are as they were.
    pub fn is_empty(&self) -> bool {
        self.resources.is_empty() && self.edits.is_empty() && self.light.is_empty()
    }

    /// Whether any block, water or resource has changed, and not light alone.
    pub fn has_matter(&self) -> bool {
        !self.resources.is_empty() || !self.edits.is_empty()
    }

    /// Makes them to the resources and edits of `contents`, and to the hashes of its `light`.
    pub fn apply(&self, contents: &mut Contents, light: &mut BTreeMap<i32, LightHash>) {
        let resources = &mut contents.resources;
        resources.retain(|(resource, _)| !self.resources.contains_key(&resource.id));
        resources.extend(self.resources.values().flatten());
        resources.sort_unstable_by_key(|(resource, _)| resource.id);

        let edits = Vec::from_iter(&self.edits);
        for section in edits.chunk_by(|a, b| a.0.0 == b.0.0) {
            let y = section[0].0.0;
            let old = contents.edits.remove(&y);
            let mut parts = parts_of(old.as_ref().map(|bytes| &bytes[..]));
            for &(&(_, number), part) in section {
                put(&mut parts, number, part.as_ref().map(|part| &part[..]));
            }
            let mut bytes = vec![FORMAT_VERSION];
            for (&number, part) in &parts {
                write_part(&mut bytes, number, |bytes| bytes.extend_from_slice(part));
            }
            put(
                &mut contents.edits,
                y,
                (!parts.is_empty()).then(|| bytes.into()),
            );
        }
        self.light
            .iter()
            .for_each(|(&y, &hash)| put(light, y, hash));
    }

    /// Its bytes, for a server to keep until they are sent.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::write(self)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn read(bytes: &[u8]) -> Result<Self, WireError> {
        Ok(codec::read(bytes)?.0)
    }
}

/// Edits that are damaged have none.
fn parts_of(edits: Option<&[u8]>) -> BTreeMap<u8, &[u8]> {
    edits.into_iter().flat_map(read_parts).flatten().collect()
}

fn put<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    };
}
