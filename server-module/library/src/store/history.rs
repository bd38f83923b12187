//! The rows of the history.

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{Change, EditKind, Subject};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{chunks, inventory, time};
use crate::tables::{WorldHistory, WorldLastChange, world_last_change};

const DIG: u8 = 0;
const PLACE: u8 = 1;
const HARVEST: u8 = 2;

impl From<Change<Identity>> for WorldHistory {
    fn from(change: Change<Identity>) -> Self {
        let (action, subject, before, after, previous) = match change.subject {
            Subject::Block {
                kind,
                block,
                before,
                after,
                previous,
            } => {
                let action = if kind == EditKind::Dig { DIG } else { PLACE };
                (action, block.into(), before, after, previous)
            }
            Subject::Node(id) => (HARVEST, id, None, None, None),
        };
        Self {
            number: change.number,
            chunk_id: chunks::key(ChunkCoordinates::from_hex(
                change.at.to_hex(),
                change.dimension,
            )),
            author: change.author,
            changed_at: time::to_row(change.time),
            hex_x: change.at.x,
            y: change.at.y,
            hex_z: change.at.z,
            action,
            subject,
            before,
            after,
            previous,
            items: inventory::to_rows(change.items),
        }
    }
}

impl From<WorldHistory> for Change<Identity> {
    fn from(row: WorldHistory) -> Self {
        let block = |kind| Subject::Block {
            kind,
            block: row.subject as u16,
            before: row.before,
            after: row.after,
            previous: row.previous,
        };
        Self {
            number: row.number,
            author: row.author,
            time: time::from_row(row.changed_at),
            dimension: chunks::dimension_of(row.chunk_id),
            at: VoxelCoordinates::new(row.hex_x, row.y, row.hex_z),
            subject: match row.action {
                DIG => block(EditKind::Dig),
                PLACE => block(EditKind::Place),
                _ => Subject::Node(row.subject),
            },
            items: inventory::from_rows(row.items),
        }
    }
}

pub(super) fn last_change_at(
    ctx: &ReducerContext,
    dimension: u32,
    at: VoxelCoordinates,
) -> Option<u64> {
    let (_, voxel_id) = chunks::voxel_keys(dimension, at);
    let row = ctx.db.world_last_change().voxel_id().find(voxel_id);
    row.map(|row| row.number)
}

pub(super) fn set_last_change_at(
    ctx: &ReducerContext,
    dimension: u32,
    at: VoxelCoordinates,
    number: Option<u64>,
) {
    let (chunk_id, voxel_id) = chunks::voxel_keys(dimension, at);
    ctx.db.world_last_change().voxel_id().delete(voxel_id);
    if let Some(number) = number {
        ctx.db.world_last_change().insert(WorldLastChange {
            voxel_id,
            chunk_id,
            number,
        });
    }
}
