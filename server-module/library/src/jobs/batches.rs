//! Sends what the outbox holds, five times a second and in one transaction.

use std::collections::BTreeMap;
use std::time::Duration;

use hexfall_sim::Store;
use hexfall_wire::{Area, Row, Stand, Topic};
use spacetimedb::ReducerContext;

use crate::game::sim;
use crate::store::packing::{self, FOLD_AFTER};
use crate::store::{feed, outbox};

/// A batch of more bytes than this, as from a flood, is folded soon. Every newcomer would be sent it.
const LARGE_BATCH: usize = 4096;
const FOLD_LARGE_AFTER: Duration = Duration::from_secs(2);

pub(super) fn send(ctx: &ReducerContext) {
    let (store, mut by_area) = (*sim(ctx).store(), BTreeMap::<_, Vec<_>>::new());
    for (topic, data) in outbox::take(ctx) {
        match topic {
            Topic::Chunk(chunk) => {
                let changes = outbox::chunk_changes(ctx, chunk, &data)
                    .map(|changes| (Area::place_of(chunk), changes));
                by_area.entry(Area::of(chunk)).or_default().extend(changes);
            }
            Topic::Bodies(area) => {
                for chunk in area.chunks(outbox::places(&data)) {
                    let entities = store.entities_in(chunk).into_iter();
                    let entities = entities.map(|it| Stand::new(it, store.label(it.id)));
                    feed::put(
                        ctx,
                        topic,
                        &Row::Entities(Area::place_of(chunk), entities.collect()),
                    );
                }
            }
            Topic::Changes(area) => drop(feed::put(
                ctx,
                Topic::Bodies(area),
                &Row::Cues(outbox::cues(&data)),
            )),
            Topic::Own => outbox::hands(&data).for_each(|id| super::figures::show_hand(ctx, id)),
            _ => drop(feed::put(ctx, Topic::Lobby, &Row::Recipes(store.recipes()))),
        }
    }
    for (area, changes) in by_area {
        let is_large = feed::add(ctx, Topic::Changes(area), &Row::Changes(changes)) > LARGE_BATCH;
        packing::add_fold(
            ctx,
            area,
            if is_large {
                FOLD_LARGE_AFTER
            } else {
                FOLD_AFTER
            },
        );
    }
}
