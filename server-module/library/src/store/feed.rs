//! The rows of `world_feed`.

use hexfall_sim::Timestamp;
use hexfall_wire::{Header, Identity, Row, Slot, Topic};
use spacetimedb::{ReducerContext, Table};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::counters::Counter;
use super::time;
use crate::tables::{WorldFeed, world_feed, world_outbox, world_packing};

pub fn identity(identity: spacetimedb::Identity) -> Identity {
    Identity(identity.to_be_byte_array())
}

/// Writes `row` in place of any in its slot, and gives its length.
pub fn put(ctx: &ReducerContext, topic: Topic, row: &Row) -> usize {
    remove(ctx, topic, row.slot());
    add(ctx, topic, row)
}

/// Writes `row` beside any others in its slot, and gives its length.
pub fn add(ctx: &ReducerContext, topic: Topic, row: &Row) -> usize {
    // A call that has waited in the host's queue may have an earlier time than the one before it.
    let stamp = Counter::Stamp.raise(ctx, time::now(ctx).0.unsigned_abs());
    let data = row.to_bytes(topic, Timestamp(stamp as i64));
    let (length, topic, key) = (data.len(), topic.key(), key(topic, row.slot()));
    ctx.db.world_feed().insert(WorldFeed { topic, key, data });
    length
}

pub fn remove(ctx: &ReducerContext, topic: Topic, slot: Slot) {
    ctx.db.world_feed().key().delete(key(topic, slot));
}

pub fn clear(ctx: &ReducerContext, topic: Topic) {
    ctx.db.world_feed().topic().delete(topic.key());
}

/// When the row in a slot was written, and its size.
pub fn measure(ctx: &ReducerContext, topic: Topic, slot: Slot) -> Option<(Timestamp, usize)> {
    let row = ctx.db.world_feed().key().filter(key(topic, slot)).next()?;
    Some((Header::read(&row.data).ok()?.0.stamp, row.data.len()))
}

/// Removes all that sessions read of a world, and the work that waits for it.
pub fn forget_world(ctx: &ReducerContext, dimension: u32) {
    let (keys, outbox, packing) = (
        Topic::keys_of(dimension),
        ctx.db.world_outbox(),
        ctx.db.world_packing(),
    );
    for row in outbox.iter().filter(|row| keys.contains(&row.topic)) {
        outbox.topic().delete(row.topic);
    }
    for row in packing.iter().filter(|row| keys.contains(&row.topic)) {
        packing.topic().delete(row.topic);
    }
    ctx.db.world_feed().topic().delete(keys);
    remove(ctx, Topic::Lobby, Slot::status(dimension));
    remove(ctx, Topic::Lobby, Slot::listing(dimension));
}

fn key(topic: Topic, slot: Slot) -> u64 {
    xxh3_64_with_seed(&topic.key().to_le_bytes(), slot.0)
}
