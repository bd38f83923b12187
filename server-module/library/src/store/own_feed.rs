//! The rows of `world_own_feed`, and the seats.

use hexfall_sim::{Player, Timestamp};
use hexfall_wire::{Header, Line, Me, Row, Seat, Slot, Topic};
use spacetimedb::{ConnectionId, Identity, ReducerContext, Table};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{cluster, feed, inventory, players, screens, talk, time};
use crate::tables::{WorldOwnFeed, WorldSeat, client_session, world_own_feed, world_seat};

/// Whether any session is connected.
pub fn has_readers(ctx: &ReducerContext) -> bool {
    ctx.db.world_own_feed().count() > 0
}

/// Starts to publish the rows of `owner`, and gives their session the seat if it may have it.
pub fn attend(ctx: &ReducerContext, owner: Identity, seat: Option<(Seat, ConnectionId)>) {
    let is_first = find(ctx, owner, Slot::ME).is_none();
    let player = players::find(ctx, owner);
    // Its stamp sets the session's clock.
    put(ctx, owner, &Row::Me(player.map(|player| me(ctx, &player))));
    if is_first {
        let stacks = inventory::all(ctx, owner).into_iter();
        let lines = talk::lines(ctx, Some(owner)).into_iter();
        let rows = (stacks.map(|(item, amount)| Row::Item(item, amount)))
            .chain(lines.map(|line| Row::Line(Line::new(line, feed::identity))))
            .chain([Row::Meters(talk::meters(ctx, owner)), Row::Seat(None)])
            .chain([Row::Screen(screens::screen(ctx, owner))]);
        rows.for_each(|row| put(ctx, owner, &row));
    }
    cluster::tell(ctx, owner);
    let (seats, holder) = (
        ctx.db.world_seat(),
        ctx.db.world_seat().identity().find(owner),
    );
    if let Some((Seat { session, insists }, connection_id)) = seat
        && (insists || holder.is_none_or(|holder| holder.session == session))
    {
        seats.identity().delete(owner);
        seats.insert(WorldSeat {
            identity: owner,
            session,
            connection_id,
        });
        put(ctx, owner, &Row::Seat(Some(session)));
    }
}

/// Frees the seat that a connection had. If that `was_last`, the rows of `owner` go too.
pub fn leave(ctx: &ReducerContext, owner: Identity, connection: ConnectionId, was_last: bool) {
    let seats = ctx.db.world_seat().identity();
    if was_last {
        seats.delete(owner);
        ctx.db.world_own_feed().owner().delete(owner);
    } else if seats
        .find(owner)
        .is_some_and(|seat| seat.connection_id == connection)
    {
        seats.delete(owner);
        put(ctx, owner, &Row::Seat(None));
    }
}

/// Tells `owner` of their player's new row.
pub fn tell_player(ctx: &ReducerContext, owner: Identity, player: Option<&Player<Identity>>) {
    tell(ctx, owner, || Row::Me(player.map(|player| me(ctx, player))));
}

pub fn me(ctx: &ReducerContext, player: &Player<Identity>) -> Me {
    Me::new(
        player,
        players::walker(ctx, player.id),
        ctx.db.client_session().count(),
    )
}

/// Writes the row that `row` makes, if a session of `owner` would read it.
pub(super) fn tell(ctx: &ReducerContext, owner: Identity, row: impl FnOnce() -> Row) {
    if let Some(me) = find(ctx, owner, Slot::ME) {
        match row() {
            row @ Row::Me(_) => replace(ctx, owner, Some(me), &row),
            row => put(ctx, owner, &row),
        }
    }
}

pub(super) fn remove(ctx: &ReducerContext, owner: Identity, slot: Slot) {
    ctx.db.world_own_feed().key().delete(key(owner, slot));
}

fn find(ctx: &ReducerContext, owner: Identity, slot: Slot) -> Option<WorldOwnFeed> {
    ctx.db
        .world_own_feed()
        .key()
        .filter(key(owner, slot))
        .next()
}

fn put(ctx: &ReducerContext, owner: Identity, row: &Row) {
    replace(ctx, owner, find(ctx, owner, row.slot()), row);
}

/// A stamp here need only be later than the last in its slot, which spares each step a counter.
fn replace(ctx: &ReducerContext, owner: Identity, old: Option<WorldOwnFeed>, row: &Row) {
    let (slot, mut stamp) = (row.slot(), time::now(ctx));
    if let Some((header, _)) = old.as_ref().and_then(|old| Header::read(&old.data).ok()) {
        stamp = stamp.max(Timestamp(header.stamp.0 + 1));
        remove(ctx, owner, slot);
    }
    let (key, data) = (key(owner, slot), row.to_bytes(Topic::Own, stamp));
    ctx.db
        .world_own_feed()
        .insert(WorldOwnFeed { owner, key, data });
}

fn key(owner: Identity, slot: Slot) -> u64 {
    xxh3_64_with_seed(&owner.to_byte_array(), slot.0)
}
