//! The rows of floods.

use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Cause, Flood};
use spacetimedb::{Identity, ReducerContext, Table};

use super::tasks::{self, TaskKind};
use super::{mirror, time};
use crate::tables::{WorldFlood, WorldTask, WorldVoxel, world_flood, world_task};

mirror!(WorldVoxel, VoxelCoordinates: x, y, z);

pub fn all(ctx: &ReducerContext) -> Vec<Flood<Identity>> {
    let flood = |row: WorldFlood| Flood {
        id: row.id,
        dimension: row.dimension,
        origin: row.origin.into(),
        cause: Cause::from_number(row.cause),
        author: row.author,
        payer: row.payer,
        change: row.change,
        unsettled: row.unsettled.into_iter().map(Into::into).collect(),
    };
    match any(ctx) {
        true => ctx.db.world_flood().iter().map(flood).collect(),
        false => Vec::new(),
    }
}

pub fn any(ctx: &ReducerContext) -> bool {
    ctx.db.world_flood().count() > 0
}

pub(super) fn put(ctx: &ReducerContext, flood: Flood<Identity>) {
    let Flood { id, dimension, .. } = flood;
    remove(ctx, id);
    ctx.db.world_flood().insert(WorldFlood {
        id,
        dimension,
        origin: flood.origin.into(),
        cause: flood.cause as u8,
        author: flood.author,
        payer: flood.payer,
        change: flood.change,
        unsettled: flood.unsettled.into_iter().map(Into::into).collect(),
    });
    ctx.db.world_task().insert(WorldTask {
        id,
        ..tasks::new(ctx, TaskKind::Flood, dimension, Identity::ZERO)
    });
    time::wake_jobs(ctx);
}

pub fn remove(ctx: &ReducerContext, id: u64) {
    ctx.db.world_flood().id().delete(id);
    ctx.db.world_task().id().delete(id);
}
