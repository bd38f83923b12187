//! From format 1 to format 2: each chunk's light, edits and flows, and then each world's settings.
//!
//! A chunk changes within one transaction, together with the cursor, so a crash loses nothing.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;
use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_sim::Settings;
use hexfall_world::{SectionChange, SectionCoordinates, upgrade};
use hexfall_worldgen::{Definition, GENERATOR_VERSION, Generator, NO_FLOW, Recipe};
use spacetimedb::{ReducerContext, Table};

use crate::jobs::slice::SLICE_MILLISECONDS;
use crate::store::counters::Counter;
use crate::store::plan::StoredPlan;
use crate::store::sections::Sections;
use crate::store::tasks::{self, RegionTask};
use crate::store::{chunks, settings};
use crate::tables::*;

/// Each means parsing a definition.
const WORLDS_PER_SLICE: usize = 4;

/// Rough microseconds: to look for a chunk, to rewrite a section, to make a chunk's terrain again,
/// and to parse a definition.
const PER_CHUNK: u64 = 2;
const PER_SECTION: u64 = 200;
const PER_TERRAIN: u64 = 1800;
const PER_DEFINITION: u64 = 10_000;

thread_local! {
    /// That of the world in hand, or `None` if it cannot be read.
    static GENERATOR: RefCell<Option<(WorldSource, Option<Generator>)>> = const { RefCell::new(None) };
}

pub fn advance(ctx: &ReducerContext) -> Result<bool> {
    Ok(rewrite_chunks(ctx) && add_settings(ctx)?)
}

/// Says whether no chunk was left to rewrite.
fn rewrite_chunks(ctx: &ReducerContext) -> bool {
    let next = ChunkId::new(Counter::NextToUpgrade.get(ctx) as i64);
    let next = next.map(ChunkCoordinates::from_index).unwrap_or_default();
    let mut sources = Vec::from_iter(ctx.db.world_source().iter());
    sources.retain(|source| source.dimension >= next.dimension);
    sources.sort_by_key(|source| source.dimension);

    let (mut spent, mut last) = (0, None);
    for source in sources {
        let size = source.size().into_iter();
        let all = size.flat_map(|size| size.chunks(source.dimension));
        for id in all
            .filter_map(ChunkCoordinates::to_index)
            .filter(|&id| Some(id) >= next.to_index())
        {
            if spent >= SLICE_MILLISECONDS * 1000 {
                Counter::NextToUpgrade.set(ctx, id.get().unsigned_abs());
                return false;
            }
            spent += PER_CHUNK;
            if chunks::is_stored(ctx, id) {
                spent += rewrite_sections(ctx, id) + correct_flow(ctx, source, id);
            }
            last = Some(id);
        }
    }
    if let Some(last) = last {
        Counter::NextToUpgrade.set(ctx, last.get().unsigned_abs() + 1);
        GENERATOR.take();
    }
    last.is_none()
}

/// A row that cannot be read stays as it is. `relight_region` or `reset_region` replaces it.
fn rewrite_sections(ctx: &ReducerContext, id: ChunkId) -> u64 {
    let (chunk, mut spent) = (ChunkCoordinates::from_index(id), 0);
    let light = upgrade::light as fn(&[u8]) -> _;
    for (table, rewrite) in [(Sections::Light, light), (Sections::Edits, upgrade::edits)] {
        let changes = table.rows(ctx, chunk).into_iter().filter_map(|row| {
            spent += PER_SECTION + row.data.len() as u64 / 16;
            Some(SectionChange {
                section: SectionCoordinates::new(chunk, row.section_y),
                data: Some(rewrite(&row.data).ok()?),
            })
        });
        table.write(ctx, changes.collect());
    }
    spent
}

/// In format 1 a river's `flow_direction` could lead round in a circle.
fn correct_flow(ctx: &ReducerContext, source: WorldSource, id: ChunkId) -> u64 {
    let row = ctx.db.terrain_chunk().chunk_id().find(id.get());
    let Some(row) = row.filter(|row| row.flow_direction.iter().any(|&flow| flow != NO_FLOW)) else {
        return 0;
    };
    let mut spent = PER_TERRAIN;
    let fresh = GENERATOR.with_borrow_mut(|held| {
        held.take_if(|held| held.0 != source);
        let (_, generator) = held.get_or_insert_with(|| {
            spent += PER_DEFINITION;
            (source, generator(ctx, source))
        });
        let plan = StoredPlan {
            ctx,
            dimension: source.dimension,
        };
        generator
            .as_mut()?
            .terrain(&plan, ChunkCoordinates::from_index(id))
            .ok()
    });
    if let Some(fresh) = fresh.filter(|fresh| fresh.flow_direction != row.flow_direction) {
        for cell in Vec::from_iter(ctx.db.terrain_cell().chunk_id().filter(id.get())) {
            let flow = fresh.flow_direction.get(usize::from(cell.cell_index));
            if let Some(&flow_direction) = flow.filter(|&&flow| flow != cell.flow_direction) {
                ctx.db.terrain_cell().id().update(TerrainCell {
                    flow_direction,
                    ..cell
                });
            }
        }
        let flow_direction = fresh.flow_direction.clone();
        ctx.db.terrain_chunk().chunk_id().update(TerrainChunk {
            flow_direction,
            ..row
        });
    }
    spent
}

fn generator(ctx: &ReducerContext, source: WorldSource) -> Option<Generator> {
    let size = source.size().ok()?;
    let definition =
        definition(ctx, source).filter(|_| source.generator_version == GENERATOR_VERSION)?;
    Some(Generator::new(Arc::new(Recipe::new(
        Arc::new(definition),
        source.seed,
        size,
    ))))
}

fn definition(ctx: &ReducerContext, source: WorldSource) -> Option<Definition> {
    let text = ctx
        .db
        .world_definition()
        .dimension()
        .find(source.dimension)?;
    Definition::from_toml(&text.toml).ok()
}

/// Gives each world its settings, and a task that mends what format 1 let happen to it.
fn add_settings(ctx: &ReducerContext) -> Result<bool> {
    let has_none = |dimension| {
        ctx.db
            .world_settings()
            .dimension()
            .find(dimension)
            .is_none()
    };
    let sources = ctx.db.world_source();
    let mut waiting = sources.iter().filter(|source| has_none(source.dimension));
    for source in waiting.by_ref().take(WORLDS_PER_SLICE) {
        // A world that cannot be read must not hold up the others. It can only be deleted.
        let definition = definition(ctx, source).map_or_else(|| Definition::preset("flat"), Ok)?;
        settings::put(ctx, source.dimension, Settings::from(definition.rules()));
        if let Ok(size) = source.size() {
            tasks::begin_world(ctx, RegionTask::Mend, source.dimension, size);
        }
    }
    let is_done = waiting.next().is_none();
    if is_done {
        Counter::NextToUpgrade.set(ctx, 0);
    }
    Ok(is_done)
}
