//! The task that finds the latest changes round a voxel. Its rectangle holds the voxel's x and z,
//! its y and the radius, and its cursor is the number of the next change.

use std::collections::BTreeSet;

use hexfall_hex::{HexCoordinates, VoxelCoordinates};
use hexfall_sim::{Change, Dimension, EditKind, Store, Subject, WIDEST_SEARCH};
use hexfall_world::Effort;
use spacetimedb::{Identity, Table};

use crate::game::sim;
use crate::store::counters::Counter;
use crate::store::tasks::{self, TaskKind};
use crate::store::{StoredDimension, chunks, time};
use crate::tables::{
    WorldHistoryReport, WorldTask, world_history, world_history_report, world_task,
};

const REPORTED_CHANGES: usize = 100;

/// Asking an index, and reading one row.
const READING: Effort = Effort::micros(3);

/// Begins the report of `admin` afresh, and queues what is too much for this call.
pub fn begin(world: &StoredDimension, admin: Identity, centre: VoxelCoordinates, radius: u32) {
    let (ctx, all) = (world.ctx, world.ctx.db.world_task());
    let is_earlier =
        |task: &WorldTask| (task.kind(), task.author) == (Some(TaskKind::History), admin);
    for earlier in Vec::from_iter(all.iter().filter(is_earlier)) {
        all.delete(earlier);
    }
    ctx.db.world_history_report().viewer().delete(admin);
    let task = WorldTask {
        first_x: centre.x,
        first_z: centre.z,
        last_x: centre.y,
        last_z: radius as i32,
        cursor: sim(ctx).store().changes_made(),
        ..tasks::new(ctx, TaskKind::History, world.live.dimension(), admin)
    };
    advance(world, task)
        .into_iter()
        .for_each(|rest| tasks::queue(ctx, rest));
}

/// Runs a slice, and gives what is left.
pub(super) fn advance(world: &StoredDimension, mut task: WorldTask) -> Option<WorldTask> {
    let (ctx, sim, viewer) = (world.ctx, sim(world.ctx), task.author);
    let (centre, radius) = (
        HexCoordinates::new(task.first_x, task.first_z),
        task.last_z.unsigned_abs(),
    );
    let is_near = |change: &Change<Identity>| {
        let (_, at) = change.place.unwrap_or_default();
        at.to_hex()
            .distance_to(centre)
            .max(at.y.abs_diff(task.last_x))
            <= radius
    };
    let chunk_of = |cell| chunks::key(world.chunk_of(VoxelCoordinates::from_hex(cell, 0)));
    let mut chunk_ids = BTreeSet::from_iter(centre.within(radius as u16).map(chunk_of));
    chunk_ids.remove(&0);

    let (reports, by_chunk) = (
        ctx.db.world_history_report(),
        ctx.db.world_history().by_chunk(),
    );
    let mut wanted = REPORTED_CHANGES.saturating_sub(reports.viewer().filter(viewer).count());
    let earliest = Counter::HistoryOutside(task.dimension).get(ctx);
    while wanted > 0 && task.cursor > earliest.max(Counter::Expired.get(ctx)) {
        if sim.is_spent() {
            return Some(task);
        }
        let rest = task.cursor.saturating_sub(WIDEST_SEARCH);
        let rows = (chunk_ids.iter()).flat_map(|&id| by_chunk.filter((id, rest + 1..=task.cursor)));
        let mut changes = Vec::from_iter(rows.map(Change::from));
        sim.spend(READING * (changes.len() + chunk_ids.len()));
        changes.retain(is_near);
        changes.sort_unstable_by_key(|change| change.number);
        for change in changes.into_iter().rev().take(wanted) {
            reports.insert(line(world, viewer, &change));
            wanted -= 1;
        }
        task.cursor = rest;
    }
    None
}

fn line(
    world: &StoredDimension,
    viewer: Identity,
    change: &Change<Identity>,
) -> WorldHistoryReport {
    let node = |kind| world.catalog().resource(kind).map(|kind| kind.name.clone());
    let items = |stacks: &[hexfall_world::ItemStack]| {
        (stacks.first()).map(|it| format!("{} {}", it.amount, it.item))
    };
    let (action, what) = match change.subject {
        Subject::Block(subject) => (
            match subject.kind {
                Some(EditKind::Dig) => "dug",
                Some(EditKind::Place) => "placed",
                None => "set",
            },
            (world.catalog().block(subject.block)).map(|block| block.name.clone()),
        ),
        Subject::SpawnedNode(_, kind) => ("spawned", node(kind)),
        Subject::RemovedNode(removed) => ("removed", node(removed.kind)),
        Subject::SpawnedEntity(_, kind) => (
            "spawned",
            (world.definition().entity(kind)).map(|kind| kind.name.clone()),
        ),
        Subject::Transfer(_) if change.paid.is_empty() => ("took", items(&change.gained)),
        Subject::Transfer(_) => ("stored", items(&change.paid)),
        // The other two have no place, so no search finds them.
        Subject::Harvest(_) | Subject::Craft | Subject::Gift => {
            ("harvested", items(&change.gained))
        }
    };
    let (_, at) = change.place.unwrap_or_default();
    WorldHistoryReport {
        viewer,
        number: change.number,
        author: change.author,
        changed_at: time::to_row(change.time),
        action: action.to_owned(),
        what: what.unwrap_or_default(),
        hex_x: at.x,
        y: at.y,
        hex_z: at.z,
    }
}
