//! Players' rows, how they move, the places that they have left, and their connections.

use std::cell::RefCell;
use std::collections::BTreeSet;

use hexfall_hex::{ChunkCoordinates, MAX_WORLD_CHUNKS, VoxelCoordinates};
use hexfall_sim::{self as sim, Pose, Timestamp, Walker};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{chunks, own_feed, time};
use crate::tables::{
    LastPlace, Player, WorldWalker, client_session, last_place, player, world_walker,
};

impl From<Player> for sim::Player<Identity> {
    fn from(row: Player) -> Self {
        Self {
            id: row.identity,
            name: row.name,
            dimension: row.dimension,
            feet: VoxelCoordinates::new(row.hex_x, row.y, row.hex_z),
            pose: Pose {
                offset_x: row.offset_x,
                offset_z: row.offset_z,
                yaw: row.yaw,
                pitch: row.pitch,
            },
            moved_at: time::from_row(row.moved_at),
            online: row.online,
            is_hidden: row.chunk_id < 0,
        }
    }
}

impl From<sim::Player<Identity>> for Player {
    fn from(player: sim::Player<Identity>) -> Self {
        Self {
            identity: player.id,
            chunk_id: chunks::key(player.chunk()) * if player.is_hidden { -1 } else { 1 },
            name: player.name,
            dimension: player.dimension,
            hex_x: player.feet.x,
            y: player.feet.y,
            hex_z: player.feet.z,
            offset_x: player.pose.offset_x,
            offset_z: player.pose.offset_z,
            yaw: player.pose.yaw,
            pitch: player.pose.pitch,
            moved_at: time::to_row(player.moved_at),
            online: player.online,
        }
    }
}

/// The rows of the session's player whose call is in hand. A batch of inputs reads and changes them
/// many times, so each is read once and written once.
struct Kept {
    id: Identity,
    player: Option<sim::Player<Identity>>,
    walker: Option<Option<Walker>>,
    /// Whether each of the two has yet to be written, and whether the player has changed at all.
    is_unwritten: [bool; 2],
    has_changed: bool,
}

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

/// Runs `work` with the rows of `id` kept in memory, and says whether it changed their player.
pub fn keeping<E>(
    ctx: &ReducerContext,
    id: Identity,
    work: impl FnOnce() -> Result<(), E>,
) -> Result<bool, E> {
    let player = find(ctx, id);
    KEPT.set(Some(Kept {
        id,
        player,
        walker: None,
        is_unwritten: [false; 2],
        has_changed: false,
    }));
    let outcome = work().map(|()| write_kept(ctx));
    let has_changed = KEPT.take().is_some_and(|kept| kept.has_changed);
    outcome.map(|()| has_changed)
}

fn with_kept<T>(id: Identity, work: impl FnOnce(&mut Kept) -> T) -> Option<T> {
    KEPT.with_borrow_mut(|kept| kept.as_mut().filter(|kept| kept.id == id).map(work))
}

/// Brings the tables up to date, as must be done before any search of them.
fn write_kept(ctx: &ReducerContext) {
    KEPT.with_borrow_mut(|kept| {
        let Some(kept) = kept else { return };
        let [player, walker] = std::mem::take(&mut kept.is_unwritten);
        if let Some(player) = kept.player.clone().filter(|_| player) {
            ctx.db.player().identity().update(player.into());
        }
        if let Some(walker) = kept.walker.flatten().filter(|_| walker) {
            write_walker(ctx, kept.id, walker);
        }
    });
}

pub fn find(ctx: &ReducerContext, id: Identity) -> Option<sim::Player<Identity>> {
    let read = || ctx.db.player().identity().find(id).map(Into::into);
    with_kept(id, |kept| kept.player.clone()).unwrap_or_else(read)
}

/// Adds or removes the player of `id`.
pub(super) fn set(ctx: &ReducerContext, id: Identity, player: Option<sim::Player<Identity>>) {
    with_kept(id, |kept| kept.player.clone_from(&player));
    ctx.db.player().identity().delete(id);
    own_feed::tell_player(ctx, id, player.as_ref());
    if let Some(player) = player {
        ctx.db.player().insert(player.into());
    }
}

pub(super) fn update(ctx: &ReducerContext, player: sim::Player<Identity>) {
    let keep = |kept: &mut Kept| {
        kept.player = Some(player.clone());
        (kept.is_unwritten[0], kept.has_changed) = (true, true);
    };
    if with_kept(player.id, keep).is_none() {
        own_feed::tell_player(ctx, player.id, Some(&player));
        ctx.db.player().identity().update(player.into());
    }
}

pub(super) fn walker(ctx: &ReducerContext, id: Identity) -> Option<Walker> {
    let read = || read_walker(&ctx.db.world_walker().identity().find(id)?);
    with_kept(id, |kept| *kept.walker.get_or_insert_with(read)).unwrap_or_else(read)
}

pub(super) fn put_walker(ctx: &ReducerContext, id: Identity, walker: Walker) {
    let keep = |kept: &mut Kept| (kept.walker, kept.is_unwritten[1]) = (Some(Some(walker)), true);
    with_kept(id, keep).unwrap_or_else(|| write_walker(ctx, id, walker));
}

/// Those who are in the air or thrown, and whose clocks are `before` a moment, the earliest first.
pub fn restless(
    ctx: &ReducerContext,
    before: Timestamp,
) -> impl Iterator<Item = (Identity, Walker)> {
    let rows = ctx.db.world_walker().clock().filter(1..before.0);
    rows.map(|row| (row.identity, read_walker(&row).unwrap_or_default()))
}

/// Has `id` count as at rest, wherever they are.
pub fn calm(ctx: &ReducerContext, id: Identity, walker: Walker) {
    write_walker(
        ctx,
        id,
        Walker {
            is_restless: false,
            ..walker
        },
    );
}

fn read_walker(row: &WorldWalker) -> Option<Walker> {
    Some(Walker {
        clock: Timestamp(row.clock.saturating_abs()),
        ..hexfall_wire::from_stored(&row.data).ok()?
    })
}

fn write_walker(ctx: &ReducerContext, identity: Identity, walker: Walker) {
    ctx.db.world_walker().identity().delete(identity);
    ctx.db.world_walker().insert(WorldWalker {
        identity,
        clock: walker.clock.0 * if walker.is_restless { 1 } else { -1 },
        data: hexfall_wire::to_stored(&walker),
    });
}

pub(super) fn in_chunk(
    ctx: &ReducerContext,
    chunk: ChunkCoordinates,
) -> Vec<sim::Player<Identity>> {
    write_kept(ctx);
    let by_chunk = ctx.db.player().chunk_id();
    let rows = chunk.to_index().map(|id| by_chunk.filter(id.get()));
    rows.into_iter().flatten().map(Into::into).collect()
}

/// Up to `most` of the players in `dimension`.
pub fn in_dimension(
    ctx: &ReducerContext,
    dimension: u32,
    most: usize,
) -> Vec<sim::Player<Identity>> {
    write_kept(ctx);
    let [first, last] = [0, MAX_WORLD_CHUNKS as i32]
        .map(|corner| chunks::key(ChunkCoordinates::new(corner, corner, dimension)));
    let by_chunk = ctx.db.player().chunk_id();
    let inside = by_chunk
        .filter(first..last)
        .chain(by_chunk.filter(-last..=-first));
    inside.take(most).map(Into::into).collect()
}

/// It goes by the open connections, so past players cost nothing.
pub fn online(ctx: &ReducerContext) -> Vec<sim::Player<Identity>> {
    write_kept(ctx);
    let connected = BTreeSet::from_iter(
        ctx.db
            .client_session()
            .iter()
            .map(|session| session.identity),
    );
    let rows = connected
        .into_iter()
        .filter_map(|id| ctx.db.player().identity().find(id));
    rows.map(sim::Player::from)
        .filter(|player| player.online && !player.is_hidden)
        .collect()
}

pub(super) fn put_last_place(ctx: &ReducerContext, player: &sim::Player<Identity>) {
    ctx.db.last_place().insert(LastPlace {
        identity: player.id,
        chunk_id: chunks::key(player.chunk()),
        dimension: player.dimension,
        hex_x: player.feet.x,
        y: player.feet.y,
        hex_z: player.feet.z,
    });
}

pub(super) fn take_last_place(
    ctx: &ReducerContext,
    identity: Identity,
    dimension: u32,
) -> Option<VoxelCoordinates> {
    let mut places = ctx.db.last_place().identity().filter(identity);
    let place = places.find(|place| place.dimension == dimension)?;
    let feet = VoxelCoordinates::new(place.hex_x, place.y, place.hex_z);
    ctx.db.last_place().delete(place);
    Some(feet)
}

/// Gives `to` the places that `from` has left, but for any in the world that `to` is in.
pub fn hand_over_places(ctx: &ReducerContext, from: Identity, to: Identity) {
    let (places, here) = (ctx.db.last_place(), find(ctx, to).map(|it| it.dimension));
    for place in Vec::from_iter(places.identity().filter(from)) {
        take_last_place(ctx, from, place.dimension);
        take_last_place(ctx, to, place.dimension);
        if Some(place.dimension) != here {
            places.insert(LastPlace {
                identity: to,
                ..place
            });
        }
    }
}

pub(super) fn is_online(ctx: &ReducerContext, identity: Identity) -> bool {
    let mut sessions = ctx.db.client_session().identity().filter(identity);
    sessions.next().is_some()
}
