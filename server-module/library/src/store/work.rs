//! The rows of the digs and harvests that players have begun.

use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_sim::{Target, Work};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{chunks, time};
use crate::tables::{WorldTarget, WorldVoxel, WorldWork, world_work};

impl From<WorldTarget> for Target {
    fn from(target: WorldTarget) -> Self {
        match target {
            WorldTarget::Block(WorldVoxel { x, y, z }) => {
                Self::Block(VoxelCoordinates::new(x, y, z))
            }
            WorldTarget::Node(id) => Self::Node(id),
            WorldTarget::Entity(id) => Self::Entity(id),
        }
    }
}

pub(super) fn find(ctx: &ReducerContext, identity: Identity) -> Option<Work> {
    let row = ctx.db.world_work().identity().find(identity)?;
    Some(Work {
        chunk: ChunkCoordinates::from_index(ChunkId::new(row.chunk_id)?),
        target: row.target.into(),
        since: time::from_row(row.since),
    })
}

pub(super) fn set(ctx: &ReducerContext, identity: Identity, work: Option<Work>) {
    ctx.db.world_work().identity().delete(identity);
    if let Some(work) = work {
        ctx.db.world_work().insert(WorldWork {
            identity,
            chunk_id: chunks::key(work.chunk),
            target: match work.target {
                Target::Block(VoxelCoordinates { x, y, z }) => {
                    WorldTarget::Block(WorldVoxel { x, y, z })
                }
                Target::Node(id) => WorldTarget::Node(id),
                Target::Entity(id) => WorldTarget::Entity(id),
            },
            since: time::to_row(work.since),
        });
    }
}
