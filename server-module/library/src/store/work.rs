//! The rows of the digs and harvests that players have begun.

use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_sim::{Target, Work};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{chunks, time};
use crate::tables::{WorldTarget, WorldWork, world_work};

impl From<WorldTarget> for Target {
    fn from(target: WorldTarget) -> Self {
        match target {
            WorldTarget::Block(at) => Self::Block(at.into()),
            WorldTarget::Node(id) => Self::Node(id),
            WorldTarget::Entity(id) => Self::Entity(id),
        }
    }
}

pub(super) fn find(ctx: &ReducerContext, identity: Identity) -> Option<Work> {
    from_row(ctx.db.world_work().identity().find(identity)?)
}

pub(super) fn in_chunk(ctx: &ReducerContext, chunk: ChunkCoordinates) -> Vec<(Identity, Work)> {
    let by_chunk = ctx.db.world_work().chunk_id();
    let rows = by_chunk.filter(chunks::key(chunk));
    rows.filter_map(|row| Some((row.identity, from_row(row)?)))
        .collect()
}

fn from_row(row: WorldWork) -> Option<Work> {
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
                Target::Block(at) => WorldTarget::Block(at.into()),
                Target::Node(id) => WorldTarget::Node(id),
                Target::Entity(id) => WorldTarget::Entity(id),
            },
            since: time::to_row(work.since),
        });
    }
}
