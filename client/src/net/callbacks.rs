//! Turns the SDK's callbacks into events.

use std::collections::BTreeMap;

use hexfall_play::Incoming;
use spacetimedb_sdk::{DbContext, Status, Table, TableWithPrimaryKey};

use super::event::{Event, Inbox, Reply};
use super::mirror::Mirror;
use crate::bindings::*;

/// Has the SDK report the result of every call.
pub(super) fn report_replies(reducers: &RemoteReducers, inbox: &Inbox) {
    let inbox = inbox.clone();
    reducers.on_any_reducer(move |context| report_own(context, &inbox));
}

/// The callbacks may also fire for other clients' calls.
fn report_own(context: &ReducerEventContext, inbox: &Inbox) {
    let event = &context.event;
    let is_own = Some(event.caller_identity) == context.try_identity()
        && event.caller_connection_id == context.try_connection_id();
    if is_own {
        let result = match &event.status {
            Status::Committed => Ok(()),
            Status::Failed(refusal) => Err(refusal.to_string()),
            Status::OutOfEnergy => Err("the database has run out of energy".to_owned()),
        };
        inbox.push(Event::Replied(Reply {
            reducer: event.reducer.clone(),
            result,
        }));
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
