//! The rows of the history.

use std::cell::Cell;

use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{BlockSubject, Change, EditKind, Ledger, RemovedNode, Subject};
use hexfall_world::{Effort, ItemStack};
use spacetimedb::{Identity, ReducerContext, Table};

use super::counters::Counter;
use super::{chunks, inventory, time};
use crate::tables::{
    WorldHistory, WorldLastChange, WorldLedger, WorldLoss, world_history, world_last_change,
    world_ledger, world_receipt,
};

// The values of `action`. For the first four, `subject` is the id of a block or of a node.
const DIG: u8 = 0;
const PLACE: u8 = 1;
const HARVEST: u8 = 2;
const SET: u8 = 3;
const CRAFT: u8 = 4;
const GIFT: u8 = 5;
// For these `subject` is an id, and `before` its kind.
const SPAWNED_NODE: u8 = 6;
const SPAWNED_ENTITY: u8 = 7;
/// `after` is its facing, and `previous` has its amount above its greatest amount.
const REMOVED_NODE: u8 = 8;
// For these `subject` is the id of the entity that is the container, or 0 for a block.
const STORE: u8 = 9;
const TAKE: u8 = 10;

const DELETING: Effort = Effort::micros(4);

/// Only one change in so many writes [`Counter::Changes`], which spares the others a table.
const COUNTED_EVERY: u64 = 64;

thread_local! {
    /// Where to look first for the latest change. A refused call leaves it too high.
    static LAST_NUMBERED: Cell<u64> = const { Cell::new(0) };
}

/// The number of the latest change, even if that has gone.
pub fn latest(ctx: &ReducerContext) -> u64 {
    let is_stored = |&number: &u64| ctx.db.world_history().number().find(number).is_some();
    let counted = Counter::Changes.get(ctx);
    let guess = Some(LAST_NUMBERED.get()).filter(|guess| *guess > counted && is_stored(guess));
    let known = guess.unwrap_or(counted);
    (known + 1..).take_while(is_stored).last().unwrap_or(known)
}

/// The number for a change that is about to be stored.
pub(super) fn next_number(ctx: &ReducerContext) -> u64 {
    let number = latest(ctx) + 1;
    LAST_NUMBERED.set(number);
    if number.is_multiple_of(COUNTED_EVERY) {
        Counter::Changes.set(ctx, number);
    }
    number
}

/// Its number is never given again.
pub(super) fn remove(ctx: &ReducerContext, number: u64) {
    if number > Counter::Changes.get(ctx) {
        Counter::Changes.set(ctx, latest(ctx));
    }
    ctx.db.world_history().number().delete(number);
}

/// Whether the `items` of this action were paid, and not gained. A craft has both, the product last.
fn is_paid(action: u8) -> bool {
    matches!(action, PLACE | SET | CRAFT | STORE)
}

impl From<Change<Identity>> for WorldHistory {
    fn from(change: Change<Identity>) -> Self {
        let (action, subject, before, after, previous) = match change.subject {
            Subject::Block(block) => {
                let action = match block.kind {
                    Some(EditKind::Dig) => DIG,
                    Some(EditKind::Place) => PLACE,
                    None => SET,
                };
                (
                    action,
                    block.block.into(),
                    block.before,
                    block.after,
                    block.previous,
                )
            }
            Subject::Harvest(id) => (HARVEST, id, None, None, None),
            Subject::Craft => (CRAFT, 0, None, None, None),
            Subject::Gift => (GIFT, 0, None, None, None),
            Subject::Transfer(entity) => {
                let action = if change.paid.is_empty() { TAKE } else { STORE };
                (action, entity.unwrap_or(0), None, None, None)
            }
            Subject::SpawnedNode(id, kind) => (SPAWNED_NODE, id, Some(kind), None, None),
            Subject::SpawnedEntity(id, kind) => (SPAWNED_ENTITY, id, Some(kind), None, None),
            Subject::RemovedNode(node) => {
                let amounts = u64::from(node.amount) << u32::BITS | u64::from(node.max_amount);
                (
                    REMOVED_NODE,
                    node.id,
                    Some(node.kind),
                    Some(node.facing.into()),
                    Some(amounts),
                )
            }
        };
        let (_, at) = change.place.unwrap_or_default();
        Self {
            number: change.number,
            chunk_id: change.chunk().map_or(0, chunks::key),
            author: change.author,
            changed_at: time::to_row(change.time),
            hex_x: at.x,
            y: at.y,
            hex_z: at.z,
            action,
            subject,
            before,
            after,
            previous,
            items: inventory::to_rows([change.paid, change.gained].concat()),
        }
    }
}

impl From<WorldHistory> for Change<Identity> {
    fn from(row: WorldHistory) -> Self {
        let (id, kind, amounts) = (
            row.subject,
            row.before.unwrap_or(0),
            row.previous.unwrap_or(0),
        );
        let block = |kind| {
            Subject::Block(BlockSubject {
                kind,
                block: row.subject as u16,
                before: row.before,
                after: row.after,
                previous: row.previous,
            })
        };
        let subject = match row.action {
            DIG => block(Some(EditKind::Dig)),
            PLACE => block(Some(EditKind::Place)),
            SET => block(None),
            HARVEST => Subject::Harvest(id),
            CRAFT => Subject::Craft,
            STORE | TAKE => Subject::Transfer(Some(id).filter(|&id| id > 0)),
            SPAWNED_NODE => Subject::SpawnedNode(id, kind),
            SPAWNED_ENTITY => Subject::SpawnedEntity(id, kind),
            REMOVED_NODE => Subject::RemovedNode(RemovedNode {
                id,
                kind,
                facing: row.after.unwrap_or(0) as u8,
                amount: (amounts >> u32::BITS) as u32,
                max_amount: amounts as u32,
            }),
            _ => Subject::Gift,
        };
        let mut paid: Vec<ItemStack> = inventory::from_rows(row.items);
        let gained = match row.action {
            CRAFT => Vec::from_iter(paid.pop()),
            action if is_paid(action) => Vec::new(),
            _ => std::mem::take(&mut paid),
        };
        let at = VoxelCoordinates::new(row.hex_x, row.y, row.hex_z);
        Self {
            number: row.number,
            author: row.author,
            time: time::from_row(row.changed_at),
            place: (row.chunk_id != 0).then(|| (chunks::dimension_of(row.chunk_id), at)),
            subject,
            paid,
            gained,
        }
    }
}

pub(super) fn ledger(ctx: &ReducerContext, author: Identity) -> Ledger {
    let loss = |loss: WorldLoss| (time::from_row(loss.until), loss.changes);
    let row = ctx.db.world_ledger().author().find(author);
    row.map_or_else(Ledger::default, |row| Ledger {
        kept: row.kept,
        oldest: row.oldest,
        losses: row.losses.into_iter().map(loss).collect(),
    })
}

pub(super) fn put_ledger(ctx: &ReducerContext, author: Identity, ledger: Ledger) {
    let loss = |(until, changes)| WorldLoss {
        until: time::to_row(until),
        changes,
    };
    ctx.db.world_ledger().author().delete(author);
    if ledger.kept > 0 || !ledger.losses.is_empty() {
        ctx.db.world_ledger().insert(WorldLedger {
            author,
            kept: ledger.kept,
            oldest: ledger.oldest,
            losses: ledger.losses.into_iter().map(loss).collect(),
        });
    }
}

/// Deletes the rows of a chunk's voxels, a few cells at a time, until that has taken `most`.
pub fn forget_voxels(ctx: &ReducerContext, chunk: ChunkCoordinates, most: Effort) -> Effort {
    const CELLS: u64 = 16;
    let (changes, receipts) = (ctx.db.world_last_change(), ctx.db.world_receipt());
    let (id, mut effort) = (chunks::key(chunk), Effort::default());
    let (has_changes, has_receipts) = (changes.count() > 0, receipts.count() > 0);
    let cells = u64::from(CHUNK_SIZE.unsigned_abs().pow(2));
    let first = id.unsigned_abs() * cells;
    for cell in (first..first + cells).step_by(CELLS as usize) {
        if effort >= most {
            break;
        }
        let voxels = cell << u16::BITS..(cell + CELLS) << u16::BITS;
        if has_changes {
            effort += DELETING * changes.by_chunk().delete((id, voxels.clone())) as usize;
        }
        if has_receipts {
            effort += DELETING * receipts.by_chunk().delete((id, voxels)) as usize;
        }
    }
    effort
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
