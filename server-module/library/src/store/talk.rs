//! The rows of the chat, of the game's messages, and of meters.

use hexfall_sim::{Line, Meter, Voice};
use hexfall_wire::{Row, Slot, Topic};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{feed, mirror, own_feed, time};
use crate::tables::{
    WorldAside, WorldChat, WorldMessage, WorldMeter, WorldMeters, world_aside, world_chat,
    world_message, world_meters,
};

pub(super) fn lines(ctx: &ReducerContext, to: Option<Identity>) -> Vec<Line<Identity>> {
    let line = |id, voice, text, sent_at| Line {
        id,
        voice,
        text,
        sent_at: time::from_row(sent_at),
    };
    let said = |row: WorldChat| {
        line(
            row.id,
            Voice::From(row.author, row.name),
            row.text,
            row.sent_at,
        )
    };
    let told = |row: WorldMessage| line(row.id, Voice::To(row.owner), row.text, row.sent_at);
    let heard = |row: WorldAside| {
        line(
            row.id,
            Voice::Aside(row.author, row.name, row.owner),
            row.text,
            row.sent_at,
        )
    };
    match to {
        None => ctx.db.world_chat().iter().map(said).collect(),
        Some(owner) => (ctx.db.world_message().owner().filter(owner).map(told))
            .chain(ctx.db.world_aside().owner().filter(owner).map(heard))
            .collect(),
    }
}

/// Tells sessions of the chat that is stored.
pub fn publish_chat(ctx: &ReducerContext) {
    lines(ctx, None)
        .into_iter()
        .for_each(|line| publish(ctx, line));
}

fn publish(ctx: &ReducerContext, line: Line<Identity>) {
    let row = |line| Row::Line(hexfall_wire::Line::new(line, feed::identity));
    match line.voice.hearer() {
        None => drop(feed::put(ctx, Topic::Lobby, &row(line))),
        Some(owner) => own_feed::tell(ctx, owner, || row(line)),
    }
}

pub(super) fn insert_line(ctx: &ReducerContext, line: Line<Identity>) {
    publish(ctx, line.clone());
    let (id, text, sent_at) = (line.id, line.text, time::to_row(line.sent_at));
    match line.voice {
        Voice::From(author, name) => drop(ctx.db.world_chat().insert(WorldChat {
            id,
            author,
            name,
            text,
            sent_at,
        })),
        Voice::Aside(author, name, owner) => drop(ctx.db.world_aside().insert(WorldAside {
            id,
            owner,
            author,
            name,
            text,
            sent_at,
        })),
        Voice::To(owner) => drop(ctx.db.world_message().insert(WorldMessage {
            id,
            owner,
            text,
            sent_at,
        })),
    }
}

pub(super) fn remove_line(ctx: &ReducerContext, id: u64) {
    if ctx.db.world_chat().id().delete(id) {
        feed::remove(ctx, Topic::Lobby, Slot::line(id));
    } else if let Some(message) = ctx.db.world_message().id().find(id) {
        own_feed::remove(ctx, message.owner, Slot::line(id));
        ctx.db.world_message().id().delete(id);
    } else if let Some(aside) = ctx.db.world_aside().id().find(id) {
        own_feed::remove(ctx, aside.owner, Slot::line(id));
        ctx.db.world_aside().id().delete(id);
    }
}

mirror!(WorldMeter, Meter: name, value, max, color);

pub(super) fn meters(ctx: &ReducerContext, owner: Identity) -> Vec<Meter> {
    let row = ctx.db.world_meters().owner().find(owner);
    row.into_iter()
        .flat_map(|row| row.meters)
        .map(Into::into)
        .collect()
}

pub(super) fn put_meters(ctx: &ReducerContext, owner: Identity, meters: Vec<Meter>) {
    own_feed::tell(ctx, owner, || Row::Meters(meters.clone()));
    ctx.db.world_meters().owner().delete(owner);
    if !meters.is_empty() {
        let meters = meters.into_iter().map(Into::into).collect();
        ctx.db.world_meters().insert(WorldMeters { owner, meters });
    }
}
