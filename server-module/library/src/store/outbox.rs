//! What waits for the next batch.
//!
//! Every transaction is a message to each of its watchers. So a call notes its changes here, where
//! no player watches, and the watchdog sends them all together.

use std::collections::BTreeSet;

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::Node;
use hexfall_wire::{Area, ChunkChanges, Contents, Cue, Topic, from_stored, to_stored};
use spacetimedb::{Identity, ReducerContext, Table};

use super::sections::Sections;
use super::{land_cache, packing};
use crate::tables::{WorldOutbox, resource_node, world_outbox};

/// The most cues in one batch for one area. Nobody could tell more apart.
const MOST_CUES: usize = 64;

/// Notes changes to a chunk. One that has yet to be packed will have them anyway.
pub fn change_chunk(
    ctx: &ReducerContext,
    chunk: ChunkCoordinates,
    change: impl FnOnce(&mut ChunkChanges),
) {
    if !packing::awaits(ctx, chunk) {
        amend(ctx, Topic::Chunk(chunk), |old| {
            let mut changes = ChunkChanges::read(old).unwrap_or_default();
            change(&mut changes);
            changes.to_bytes()
        });
    }
}

/// The changes that [`change_chunk`] has noted as `data`, filled from the chunk as it is now.
pub fn chunk_changes(
    ctx: &ReducerContext,
    chunk: ChunkCoordinates,
    data: &[u8],
) -> Option<ChunkChanges> {
    let mut changes = ChunkChanges::read(data).ok()?;
    let (ids, [light, edits]) = changes.marked();
    let nodes = (ids.into_iter()).filter_map(|id| ctx.db.resource_node().id().find(id));
    let read = |sections: Sections, heights: BTreeSet<i32>| match heights.is_empty() {
        true => Vec::new(),
        false => sections.read(ctx, chunk, |y| heights.contains(&y)),
    };
    land_cache::check(ctx);
    changes.fill(&Contents::new(
        Vec::from_iter(nodes.map(|node| (node.to_resource(), node.current_amount))),
        read(Sections::Light, light),
        read(Sections::Edits, edits),
    ));
    Some(changes)
}

/// Notes that a node has come, changed or gone.
pub(super) fn change_node(ctx: &ReducerContext, node: &Node) {
    change_chunk(ctx, node.chunk(), |it| it.mark_resource(node.resource.id));
}

/// Notes that the entities of a chunk have changed. The row is a bit for each chunk of the area.
pub fn change_entities(ctx: &ReducerContext, chunk: ChunkCoordinates) {
    let add = |old: &[u8]| {
        (places(old) | 1 << Area::place_of(chunk))
            .to_le_bytes()
            .to_vec()
    };
    amend(ctx, Topic::Bodies(Area::of(chunk)), add);
}

/// The bits that [`change_entities`] has set.
pub fn places(data: &[u8]) -> u16 {
    data.try_into().map_or(0, u16::from_le_bytes)
}

/// Notes that a player holds something else. The row is the bytes of one identity after another.
pub(super) fn change_hand(ctx: &ReducerContext, identity: Identity) {
    amend(ctx, Topic::Own, |old| {
        match hands(old).any(|known| known == identity) {
            true => old.to_vec(),
            false => [old, &identity.to_byte_array()].concat(),
        }
    });
}

/// The players whom [`change_hand`] has noted.
pub fn hands(data: &[u8]) -> impl Iterator<Item = Identity> {
    (data.as_chunks().0.iter()).map(|&bytes| Identity::from_byte_array(bytes))
}

/// Notes a cue for those who are near a chunk. The row has the key of the area's changes, which need none.
pub(super) fn add_cue(ctx: &ReducerContext, chunk: ChunkCoordinates, cue: Cue) {
    amend(ctx, Topic::Changes(Area::of(chunk)), |old| {
        to_stored(&Vec::from_iter(
            cues(old).into_iter().chain([cue]).take(MOST_CUES),
        ))
    });
}

/// Those that [`add_cue`] has noted.
pub fn cues(data: &[u8]) -> Vec<Cue> {
    from_stored(data).unwrap_or_default()
}

pub fn change_recipes(ctx: &ReducerContext) {
    amend(ctx, Topic::Lobby, |_| Vec::new());
}

/// Empties the outbox.
pub fn take(ctx: &ReducerContext) -> Vec<(Topic, Vec<u8>)> {
    let table = ctx.db.world_outbox();
    let take = |WorldOutbox { topic, data }| {
        table.topic().delete(topic);
        (Topic::from_key(topic), data)
    };
    Vec::from_iter(table.iter()).into_iter().map(take).collect()
}

fn amend(ctx: &ReducerContext, topic: Topic, change: impl FnOnce(&[u8]) -> Vec<u8>) {
    let (table, topic) = (ctx.db.world_outbox(), topic.key());
    let old = table.topic().find(topic).map(|row| row.data);
    let data = change(old.as_deref().unwrap_or_default());
    match old {
        None => drop(table.insert(WorldOutbox { topic, data })),
        Some(old) if old != data => drop(table.topic().update(WorldOutbox { topic, data })),
        Some(_) => {}
    }
}
