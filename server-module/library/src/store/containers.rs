//! The rows of containers.

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{Holder, Share};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{chunks, mirror};
use crate::tables::{WorldContainer, WorldShare, world_container};

mirror!(WorldShare, Share<Identity>: item, amount, owner);

pub(super) fn id(holder: Holder) -> u64 {
    match holder {
        Holder::Block(dimension, at) => chunks::voxel_keys(dimension, at).1,
        Holder::Entity(id) => 1 << 63 | id,
    }
}

pub(super) fn contents(ctx: &ReducerContext, holder: Holder) -> Vec<Share<Identity>> {
    let row = ctx.db.world_container().id().find(id(holder));
    row.into_iter()
        .flat_map(|row| row.shares)
        .map(Into::into)
        .collect()
}

pub(super) fn put(ctx: &ReducerContext, holder: Holder, shares: Vec<Share<Identity>>) {
    ctx.db.world_container().id().delete(id(holder));
    if shares.is_empty() {
        return;
    }
    let (chunk_id, at) = match holder {
        Holder::Block(dimension, at) => (chunks::voxel_keys(dimension, at).0, at),
        Holder::Entity(_) => Default::default(),
    };
    ctx.db.world_container().insert(WorldContainer {
        id: id(holder),
        chunk_id,
        hex_x: at.x,
        y: at.y,
        hex_z: at.z,
        shares: shares.into_iter().map(Into::into).collect(),
    });
}

pub(super) fn any_in(ctx: &ReducerContext, chunk: ChunkCoordinates) -> Option<VoxelCoordinates> {
    let row = (ctx
        .db
        .world_container()
        .chunk_id()
        .filter(chunks::key(chunk)))
    .next()?;
    Some(VoxelCoordinates::new(row.hex_x, row.y, row.hex_z))
}
