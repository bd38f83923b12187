//! The queue of topics whose large rows are to be written.

use std::collections::BTreeSet;
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, WorldSize};
use hexfall_wire::{Area, Tile, Topic};
use spacetimedb::{ReducerContext, Table};

use super::{feed, time};
use crate::tables::{WorldPacking, world_packing};

/// Ranks of work that is due at once. A tile's is its distance from the start, in tiles.
const AWAITED: i64 = 0;
const NEW_CHUNKS: i64 = 6;

/// An area's changes are folded into its packed chunks after this long. Sooner would write more,
/// and later would give a newcomer more to catch up on.
pub const FOLD_AFTER: Duration = Duration::from_secs(30);

/// Has a world's catalog written.
pub fn add_world(ctx: &ReducerContext, dimension: u32) {
    add(ctx, Topic::World(dimension), AWAITED, 0);
}

/// Has the overview of a world written, outward from its `start`.
pub fn add_horizon(ctx: &ReducerContext, start: ChunkCoordinates, size: WorldSize) {
    let (dimension, home) = (start.dimension, Tile::of(start).corner());
    for tile in BTreeSet::from_iter(Tile::finest(dimension, size).chain(Tile::map(dimension, size)))
    {
        let cells = (tile.corner().row - home.row)
            .abs()
            .max((tile.corner().col - home.col).abs());
        add(
            ctx,
            Topic::Horizon(tile),
            1 + i64::from(cells / tile.side()),
            0,
        );
    }
}

/// Has a chunk packed afresh. Until then it has no packed rows.
pub fn add_chunk(ctx: &ReducerContext, chunk: ChunkCoordinates) {
    feed::clear(ctx, Topic::Chunk(chunk));
    add(
        ctx,
        Topic::Changes(Area::of(chunk)),
        NEW_CHUNKS,
        1 << Area::place_of(chunk),
    );
}

/// Has an area's changes folded into its chunks after `wait`, if not sooner.
pub fn add_fold(ctx: &ReducerContext, area: Area, wait: Duration) {
    add(ctx, Topic::Changes(area), (time::now(ctx) + wait).0, 0);
}

/// Whether `chunk` is stored, and waits to be packed.
pub(super) fn awaits(ctx: &ReducerContext, chunk: ChunkCoordinates) -> bool {
    let row = ctx
        .db
        .world_packing()
        .topic()
        .find(Topic::Changes(Area::of(chunk)).key());
    row.is_some_and(|row| row.chunks >> Area::place_of(chunk) & 1 == 1)
}

/// Whether any chunk may.
pub(super) fn has_new_chunks(ctx: &ReducerContext) -> bool {
    ctx.db
        .world_packing()
        .due_at()
        .filter(..=NEW_CHUNKS)
        .next()
        .is_some()
}

/// Puts `chunk` first, if it waits.
pub(super) fn hurry(ctx: &ReducerContext, chunk: ChunkCoordinates) {
    if awaits(ctx, chunk) {
        add(ctx, Topic::Changes(Area::of(chunk)), AWAITED, 0);
    }
}

/// The work that is due, the most urgent first.
pub fn due(ctx: &ReducerContext) -> impl Iterator<Item = WorldPacking> {
    ctx.db.world_packing().due_at().filter(..=time::now(ctx).0)
}

/// Queues `topic`, or adds these `chunks` to its row and brings that forward.
pub fn add(ctx: &ReducerContext, topic: Topic, due_at: i64, chunks: u16) {
    let (table, topic) = (ctx.db.world_packing(), topic.key());
    match table.topic().find(topic) {
        None => drop(table.insert(WorldPacking {
            topic,
            due_at,
            chunks,
        })),
        Some(old) if old.due_at <= due_at && old.chunks & chunks == chunks => return,
        Some(old) => drop(table.topic().update(WorldPacking {
            topic,
            due_at: old.due_at.min(due_at),
            chunks: old.chunks | chunks,
        })),
    }
    if due_at <= time::now(ctx).0 {
        time::wake_jobs(ctx);
    }
}
