//! The subscribed rows, arranged by chunk.
//!
//! The SDK's cache changes in the background and can be searched only by copying a whole table.
//! This copy changes only when its owner receives, and then by whole transactions.

use std::collections::{BTreeMap, HashMap, HashSet};

use hexfall_play::Incoming;
use hexfall_worldgen::{DamagedUnderground, Terrain, Underground};
use spacetimedb_sdk::{Identity, Table, TableWithPrimaryKey};

use super::link::{Event, Inbox};
use super::rows;
use crate::bindings::*;

/// One row's arrival, change or departure.
pub(super) type RowChange = Box<dyn FnOnce(&mut Mirror) + Send>;

/// All the rows of one chunk.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ChunkRows {
    /// Its terrain, once it is generated.
    pub terrain: Option<TerrainChunk>,
    /// Its `chunk_light` row, which comes with the terrain.
    pub chunk_light: Option<ChunkLight>,
    /// Its resources, by id.
    pub resources: BTreeMap<u64, ResourceNode>,
    /// Its caves and ore, if it has any.
    pub underground: Option<WorldUnderground>,
    /// Its rows of light, by id.
    pub light: BTreeMap<u64, SectionLight>,
    /// Its rows of edits, by id.
    pub edits: BTreeMap<u64, SectionEdit>,
}

impl ChunkRows {
    /// Its terrain with its caves and ore, once it is generated.
    pub fn whole_terrain(&self) -> Result<Option<Terrain>, DamagedUnderground> {
        let underground = self
            .underground
            .as_ref()
            .map(|row| Underground::from_bytes(&row.data));
        let underground = underground.transpose()?.unwrap_or_default();
        Ok((self.terrain.as_ref()).map(|row| Terrain {
            underground,
            ..rows::terrain(row)
        }))
    }
}

/// Each table by its primary key, and the chunks' tables by `chunk_id`.
#[derive(Default)]
pub(crate) struct Mirror {
    pub(crate) params: BTreeMap<u32, WorldGenParams>,
    /// How often each dimension's `params` have gone. Nothing in the rows tells a world from one
    /// that was made again in its place.
    pub(super) departures: HashMap<u32, u32>,
    pub(crate) statuses: BTreeMap<u32, WorldStatus>,
    pub(crate) weather: BTreeMap<u32, Weather>,
    pub(crate) players: BTreeMap<Identity, Player>,
    pub(crate) entity_kinds: BTreeMap<u32, WorldEntityKind>,
    pub(crate) entities: BTreeMap<u64, WorldEntity>,
    pub(crate) outbox: BTreeMap<u64, WorldOutbox>,
    pub(crate) packing: BTreeMap<u64, WorldPacking>,
    pub(super) chunks: HashMap<i64, ChunkRows>,
    /// The chunks whose rows have changed since this was last taken.
    pub(super) changed: HashSet<i64>,
    /// What has come for a session since this was last taken.
    pub(crate) feed: Vec<Incoming>,
}

impl Mirror {
    fn change_chunk(&mut self, chunk_id: i64, change: impl FnOnce(&mut ChunkRows)) {
        let rows = self.chunks.entry(chunk_id).or_default();
        change(rows);
        if *rows == ChunkRows::default() {
            self.chunks.remove(&chunk_id);
        }
        self.changed.insert(chunk_id);
    }
}

/// Has the SDK report every change to the mirrored tables.
pub(super) fn report_rows(db: &RemoteTables, inbox: &Inbox) {
    report_feed(db.world_feed(), inbox, |row| &row.data);
    report_feed(db.world_own_feed(), inbox, |row| &row.data);
    report(db.world_outbox(), inbox, |mirror, row, stays| {
        put(&mut mirror.outbox, row.topic, row, stays);
    });
    report(db.world_packing(), inbox, |mirror, row, stays| {
        put(&mut mirror.packing, row.topic, row, stays);
    });
    report(db.world_gen_params(), inbox, |mirror, row, stays| {
        *mirror.departures.entry(row.id).or_default() += u32::from(!stays);
        put(&mut mirror.params, row.id, row, stays);
    });
    report(db.world_status(), inbox, |mirror, row, stays| {
        put(&mut mirror.statuses, row.dimension, row, stays);
    });
    report(db.weather(), inbox, |mirror, row, stays| {
        put(&mut mirror.weather, row.dimension, row, stays);
    });
    report(db.player(), inbox, |mirror, row, stays| {
        put(&mut mirror.players, row.identity, row, stays);
    });

    report(db.world_entity_kind(), inbox, |mirror, row, stays| {
        put(&mut mirror.entity_kinds, row.id, row, stays);
    });
    report(db.world_entity(), inbox, |mirror, row, stays| {
        put(&mut mirror.entities, row.id, row, stays);
    });

    report(db.terrain_chunk(), inbox, |mirror, row, stays| {
        mirror.change_chunk(row.chunk_id, |rows| rows.terrain = stays.then_some(row));
    });
    report(db.chunk_light(), inbox, |mirror, row, stays| {
        mirror.change_chunk(row.chunk_id, |rows| rows.chunk_light = stays.then_some(row));
    });
    report(db.world_underground(), inbox, |mirror, row, stays| {
        mirror.change_chunk(row.chunk_id, |rows| rows.underground = stays.then_some(row));
    });
    report(db.resource_node(), inbox, |mirror, row, stays| {
        mirror.change_chunk(row.chunk_id, |rows| {
            put(&mut rows.resources, row.id, row, stays);
        });
    });
    report(db.section_light(), inbox, |mirror, row, stays| {
        mirror.change_chunk(row.chunk_id, |rows| {
            put(&mut rows.light, row.id, row, stays);
        });
    });
    report(db.section_edit(), inbox, |mirror, row, stays| {
        mirror.change_chunk(row.chunk_id, |rows| {
            put(&mut rows.edits, row.id, row, stays);
        });
    });
}

/// `store` gets each row of `table` that changes, and whether it is there to stay.
fn report<T>(table: T, inbox: &Inbox, store: fn(&mut Mirror, T::Row, bool))
where
    T: TableWithPrimaryKey<Row: Clone + Send>,
{
    let reporter = |stays| {
        let inbox = inbox.clone();
        move |row: &T::Row| {
            let row = row.clone();
            inbox.push(Event::Row(Box::new(move |mirror| {
                store(mirror, row, stays);
            })));
        }
    };
    let (inserted, updated, deleted) = (reporter(true), reporter(true), reporter(false));
    table.on_insert(move |_, row| inserted(row));
    table.on_update(move |_, _, row| updated(row));
    table.on_delete(move |_, row| deleted(row));
}

fn report_feed<T: Table>(table: T, inbox: &Inbox, data: fn(&T::Row) -> &Vec<u8>) {
    let (inserted, deleted) = (inbox.clone(), inbox.clone());
    table.on_insert(move |_, row| inserted.push(Event::Fed(Incoming::Row(data(row).clone()))));
    table.on_delete(move |_, row| deleted.push(Event::Fed(Incoming::Gone(data(row).clone()))));
}

fn put<K: Ord, V>(table: &mut BTreeMap<K, V>, key: K, row: V, stays: bool) {
    if stays {
        table.insert(key, row);
    } else {
        table.remove(&key);
    }
}
