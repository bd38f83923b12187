//! The job that writes the large rows that sessions read: catalogs, packed chunks and the overview.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Dimension, Phase, Store};
use hexfall_wire::{
    Area, ChunkChanges, Contents, Deflated, Header, Row, Slot, Tile, Topic, WorldInfo,
};
use hexfall_world::{Effort, WorldStore};
use spacetimedb::{ReducerContext, Table};

use super::world_job;
use crate::game::sim;
use crate::store::packing::{self, FOLD_AFTER};
use crate::store::plan::StoredPlan;
use crate::store::{LiveWorld, StoredDimension, feed, outbox, own_feed};
use crate::tables::{WorldPacking, world_feed, world_packing};

/// More than a slice gets through.
const CANDIDATES_PER_SLICE: usize = 64;

/// An area is folded if it has so many batches, or if that rewrites at most so many times their bytes.
const MOST_BATCHES: usize = 100;
const MOST_REWRITTEN: usize = 8;

/// Looking at a topic; making a row; each byte of that, deflated and before; and sampling a tile.
const TOPIC: Effort = Effort::micros(100);
const ROW: Effort = Effort::micros(100);
const BYTE: Effort = Effort::nanos(200);
const PLAIN_BYTE: Effort = Effort::nanos(30);
const TILE: Effort = Effort::millis(4);

/// While no session would read it, a new world is left to be generated first. Each of its chunks
/// is then packed once, with the light that its neighbours give it.
pub(super) fn is_waiting(ctx: &ReducerContext) -> bool {
    (own_feed::has_readers(ctx) || world_job::next(ctx, Phase::Generating).is_none())
        && packing::due(ctx).next().is_some()
}

/// Runs a slice, of at `most` so many topics.
pub(super) fn advance(ctx: &ReducerContext, most: usize) -> Result<()> {
    let sim = sim(ctx);
    for work in Vec::from_iter(packing::due(ctx).take(most.min(CANDIDATES_PER_SLICE))) {
        let topic = Topic::from_key(work.topic);
        let dimension = topic.dimension().unwrap_or_default();
        if sim.is_spent() || LiveWorld::warm_up(ctx, dimension) {
            break;
        }
        sim.spend(TOPIC);
        ctx.db.world_packing().topic().delete(work.topic);
        // A world that is being deleted needs none of it.
        match (sim.world(dimension), topic) {
            (Ok(world), Topic::World(_)) => pack_catalog(&world),
            (Ok(world), Topic::Horizon(tile)) => pack_tile(&world, tile)?,
            (Ok(world), Topic::Changes(area)) if work.chunks == 0 => fold(&world, area),
            (Ok(world), Topic::Changes(area)) => pack_new_chunks(&world, area, &work),
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn drop_first(ctx: &ReducerContext) {
    if let Some(work) = packing::due(ctx).next() {
        ctx.db.world_packing().delete(work);
    }
}

fn put(ctx: &ReducerContext, topic: Topic, row: &Row) {
    let (sim, bytes) = (sim(ctx), feed::put(ctx, topic, row));
    sim.spend(ROW);
    sim.spend(BYTE * bytes);
}

fn pack_catalog(world: &StoredDimension) {
    let info = WorldInfo::new(
        world.definition(),
        world.catalog(),
        world.live.source.seed,
        world.size(),
    );
    put(
        world.ctx,
        Topic::World(world.dimension()),
        &Row::World(Deflated::new(&info)),
    );
}

fn pack_tile(world: &StoredDimension, tile: Tile) -> Result<()> {
    let (ctx, dimension) = (world.ctx, world.dimension());
    let plan = StoredPlan { ctx, dimension };
    let mut overview = (world.live)
        .with_generator(|generator| generator.overview(&plan, tile.corner(), tile.step()))?;
    crate::store::places::name_sights(world, &mut overview);
    sim(ctx).spend(TILE * (tile.step() as usize / 4));
    for row in Row::of_overview(&overview) {
        put(ctx, Topic::Horizon(tile), &row);
    }
    Ok(())
}

fn pack_new_chunks(world: &StoredDimension, area: Area, work: &WorldPacking) {
    let (ctx, mut left) = (world.ctx, work.chunks);
    for chunk in area
        .chunks(work.chunks)
        .take_while(|_| !sim(ctx).is_spent())
    {
        left &= !(1 << Area::place_of(chunk));
        if let Some(terrain) = world.terrain(chunk) {
            put(
                ctx,
                Topic::Chunk(chunk),
                &Row::Terrain(Deflated::new(&(&*terrain).into())),
            );
            pack_contents(world, chunk);
            // What was noted before it was queued may be out of date by now.
            outbox::change_chunk(ctx, chunk, |changes| *changes = ChunkChanges::afresh());
        }
    }
    match left {
        0 => packing::add_fold(ctx, area, FOLD_AFTER),
        _ => packing::add(ctx, Topic::Changes(area), work.due_at, left),
    }
}

fn pack_contents(world: &StoredDimension, chunk: ChunkCoordinates) {
    let contents = Contents::of(world, chunk, sim(world.ctx).store().nodes_in(chunk));
    let sections = contents.light.values().chain(contents.edits.values());
    sim(world.ctx).spend(PLAIN_BYTE * sections.map(|it| it.len()).sum::<usize>());
    put(
        world.ctx,
        Topic::Chunk(chunk),
        &Row::Contents(Deflated::new(&contents)),
    );
}

/// Packs again the chunks that an area's rows of changes name, and deletes those rows. It leaves a
/// few small changes to large chunks as they are, or each block in a town would cost the whole town.
fn fold(world: &StoredDimension, area: Area) {
    let (ctx, topic) = (world.ctx, Topic::Changes(area));
    let (mut changed_at, mut count, mut bytes) = (BTreeMap::new(), 0, 0);
    for row in ctx.db.world_feed().topic().filter(topic.key()) {
        (count, bytes) = (count + 1, bytes + row.data.len());
        if let Ok((Header { stamp, .. }, rest)) = Header::read(&row.data)
            && let Ok(Some(Row::Changes(changes))) = Row::read(rest)
        {
            for (place, _) in changes.iter().filter(|(_, changes)| !changes.is_empty()) {
                let latest = changed_at.entry(area.chunk(*place)).or_insert(stamp);
                *latest = stamp.max(*latest);
            }
        }
    }
    let stale = Vec::from_iter(changed_at.into_iter().filter_map(|(chunk, changed_at)| {
        let (packed_at, size) = feed::measure(ctx, Topic::Chunk(chunk), Slot::CONTENTS)?;
        (packed_at < changed_at).then_some((chunk, size))
    }));
    if count < MOST_BATCHES && bytes * MOST_REWRITTEN < stale.iter().map(|it| it.1).sum() {
        return;
    }
    for (done, (chunk, _)) in stale.into_iter().enumerate() {
        if done > 0 && sim(ctx).is_spent() {
            return packing::add_fold(ctx, area, Duration::ZERO);
        }
        pack_contents(world, chunk);
    }
    feed::clear(ctx, topic);
}
