//! The rows of a [`MemoryStore`](super::MemoryStore).

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_world::Catalog;
use hexfall_worldgen::{Plan, Terrain};

use super::table::{Staged, Table};
use crate::{
    Buckets, Change, Entity, Flood, Hand, HistoryMarks, Holder, Label, Ledger, Line, Meter, Node,
    Player, Receipt, Recipe, Role, Screen, Share, Timestamp, Walker, Weather, Work,
};

/// What a world is made from.
pub(super) struct Planned {
    pub plan: Plan,
    pub catalog: Arc<Catalog>,
}

/// Encoded sections, by chunk and height.
pub(super) type Sections = Table<(ChunkCoordinates, i32), Vec<u8>>;

/// Declares the tables, so that no transaction can miss one.
macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident: $table:ty,)*) => {
        pub(super) struct Tables<Id> {
            $($(#[$doc])* pub $name: $table,)*
        }

        impl<Id: Copy + Ord> Tables<Id> {
            pub fn new() -> Self {
                Self { $($name: Table::default(),)* }
            }

            pub fn each(&mut self, mut act: impl FnMut(&mut dyn Staged)) {
                $(act(&mut self.$name);)*
            }
        }
    };
}

tables! {
    roles: Table<Id, Role>,
    bans: Table<Id, String>,
    muted: Table<Id, ()>,
    /// Who holds each name, by its key.
    names: Table<String, Id>,
    last_id: Table<(), u64>,
    offline: Table<Id, ()>,
    accounts: Table<Id, Timestamp>,
    buckets: Table<Option<Id>, Buckets>,
    players: Table<Id, Player<Id>>,
    walkers: Table<Id, Walker>,
    last_places: Table<(Id, u32), VoxelCoordinates>,
    items: Table<(Id, String), u64>,
    debts: Table<(Id, String), u64>,
    work: Table<Id, Work>,
    meters: Table<Id, Vec<Meter>>,
    hands: Table<Id, Hand>,
    screens: Table<Id, Screen>,
    contents: Table<Holder, Vec<Share<Id>>>,
    victims: Table<u64, Id>,
    labels: Table<u64, Label>,
    lines: Table<u64, Line<Id>>,
    recipes: Table<String, Recipe>,
    added_recipes: Table<String, ()>,
    worlds: Table<u32, Rc<Planned>>,
    closed: Table<u32, ()>,
    weather: Table<u32, Weather>,
    terrain: Table<ChunkCoordinates, Arc<Terrain>>,
    light: Sections,
    edits: Sections,
    nodes: Table<(ChunkCoordinates, u64), Node>,
    entities: Table<(ChunkCoordinates, u64), Entity>,
    /// The chunk of each entity, and of each node that a game has spawned. Their ids may be equal.
    homes: Table<u64, ChunkCoordinates>,
    node_homes: Table<u64, ChunkCoordinates>,
    /// The chunk that each entity came with, if any.
    birthplaces: Table<u64, ChunkCoordinates>,
    receipts: Table<(ChunkCoordinates, VoxelCoordinates), Receipt>,
    /// When each depleted node is to be tried, and its id.
    respawns: Table<(Timestamp, u64), ()>,
    changes_made: Table<(), u64>,
    changes: Table<u64, Change<Id>>,
    last_changes: Table<(u32, VoxelCoordinates), u64>,
    history_marks: Table<(), HistoryMarks>,
    ledgers: Table<Id, Ledger>,
    floods: Table<u64, Flood<Id>>,
    being_reset: Table<(), ChunkCoordinates>,
    /// The chunks that play has changed, which the generator could not make again.
    played_in: Table<ChunkCoordinates, ()>,
}

impl<Id: Copy + Ord> Tables<Id> {
    /// The chunks whose rows have staged writes.
    pub fn written_chunks(&self) -> BTreeSet<ChunkCoordinates> {
        let sections = self.light.written().chain(self.edits.written());
        let chunks = sections.map(|key| key.0);
        chunks
            .chain(self.nodes.written().map(|key| key.0))
            .chain(self.terrain.written().copied())
            .collect()
    }

    pub fn filled_voxel_in(&self, chunk: ChunkCoordinates) -> Option<VoxelCoordinates> {
        self.contents.keys().find_map(|&holder| match holder {
            Holder::Block(dimension, at) => {
                (ChunkCoordinates::from_hex(at.to_hex(), dimension) == chunk).then_some(at)
            }
            Holder::Entity(_) => None,
        })
    }

    pub fn remove_chunk(&mut self, chunk: ChunkCoordinates) {
        self.terrain.set(chunk, None);
        self.forget_voxels(chunk);
        self.light.remove_where(sections_of(chunk), |_| true);
        self.edits.remove_where(sections_of(chunk), |_| true);
        let ids: BTreeSet<u64> = (self.nodes.range(ids_in(chunk)))
            .map(|(&(_, id), _)| id)
            .collect();
        self.nodes.remove_where(ids_in(chunk), |_| true);
        self.respawns.remove_where(.., |(_, id)| ids.contains(id));
    }

    pub fn forget_voxels(&mut self, chunk: ChunkCoordinates) {
        if self.played_in.contains_key(&chunk) {
            self.receipts.remove_where(.., |key| key.0 == chunk);
            (self.last_changes).remove_where(.., |&(dimension, at)| {
                ChunkCoordinates::from_hex(at.to_hex(), dimension) == chunk
            });
        }
    }

    /// Removes a world's chunks, with all that is in them or remembered of them.
    pub fn remove_world(&mut self, dimension: u32) {
        let is_inside = |chunk: ChunkCoordinates| chunk.dimension == dimension;
        for chunk in Vec::from_iter(
            self.terrain
                .keys()
                .copied()
                .filter(|&chunk| is_inside(chunk)),
        ) {
            self.remove_chunk(chunk);
        }
        self.played_in.remove_where(.., |&chunk| is_inside(chunk));
        (self.contents).remove_where(
            ..,
            |key| matches!(key, Holder::Block(its, _) if *its == dimension),
        );
        self.entities.remove_where(.., |key| is_inside(key.0));
        self.floods
            .remove_rows(|flood| flood.dimension == dimension);
        self.changes
            .remove_rows(|change| change.chunk().is_some_and(is_inside));
    }
}

pub(super) fn sections_of(chunk: ChunkCoordinates) -> RangeInclusive<(ChunkCoordinates, i32)> {
    (chunk, i32::MIN)..=(chunk, i32::MAX)
}

pub(super) fn ids_in(chunk: ChunkCoordinates) -> RangeInclusive<(ChunkCoordinates, u64)> {
    (chunk, u64::MIN)..=(chunk, u64::MAX)
}
