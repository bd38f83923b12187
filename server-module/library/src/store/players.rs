//! Players' rows, the places that they have left, and their connections.

use std::cell::RefCell;
use std::collections::BTreeSet;

use hexfall_hex::{ChunkCoordinates, MAX_WORLD_CHUNKS, VoxelCoordinates};
use hexfall_sim::{self as sim, Pose};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{chunks, time};
use crate::tables::{LastPlace, Player, client_session, last_place, player};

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

thread_local! {
    /// While [`remembering`], whose row is kept, and that row once it has been read.
    static KEPT: RefCell<Option<(Identity, Option<sim::Player<Identity>>)>> = const { RefCell::new(None) };
}

/// Runs `work`, in which the row of `id` is read from the host only once. Each step asks for it thrice.
pub fn remembering<T>(id: Identity, work: impl FnOnce() -> T) -> T {
    KEPT.set(Some((id, None)));
    let outcome = work();
    KEPT.set(None);
    outcome
}

pub(super) fn find(ctx: &ReducerContext, id: Identity) -> Option<sim::Player<Identity>> {
    let read = || ctx.db.player().identity().find(id).map(Into::into);
    KEPT.with_borrow_mut(|kept| match kept {
        Some((whose, row)) if *whose == id => {
            *row = row.take().or_else(read);
            row.clone()
        }
        _ => read(),
    })
}

/// Notes what the row of `id` is about to become.
pub(super) fn note(id: Identity, player: Option<&sim::Player<Identity>>) {
    KEPT.with_borrow_mut(|kept| {
        if let Some((_, row)) = kept.as_mut().filter(|kept| kept.0 == id) {
            *row = player.cloned();
        }
    });
}

/// Up to `most` of the players in `dimension`.
pub fn in_dimension(
    ctx: &ReducerContext,
    dimension: u32,
    most: usize,
) -> Vec<sim::Player<Identity>> {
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

pub(super) fn is_online(ctx: &ReducerContext, identity: Identity) -> bool {
    let mut sessions = ctx.db.client_session().identity().filter(identity);
    sessions.next().is_some()
}
