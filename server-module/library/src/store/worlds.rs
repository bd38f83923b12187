//! The rows that describe a world: making them, and revising them.

use anyhow::{Result, bail, ensure};
use hexfall_hex::{MAX_DIMENSION, WorldSize};
use hexfall_sim::{Phase, Refusal, Settings, Weather};
use hexfall_worldgen::{Definition, GENERATOR_VERSION};
use spacetimedb::{ReducerContext, Table};
use xxhash_rust::xxh3::xxh3_64;

use super::counters::Counter;
use super::files::{self, User};
use super::tasks::{self, RegionTask};
use super::{
    LiveWorld, cluster, entities, format, history, packing, params, settings, status, time, weather,
};
use crate::tables::weather as _;
use crate::tables::{
    WorldDefinition, WorldJob, WorldRevision, WorldSource, WorldStatus, world_definition,
    world_gen_params, world_job, world_revision, world_source, world_status,
};

/// What the world in `dimension` is made from, if there is one.
pub fn source(ctx: &ReducerContext, dimension: u32) -> Option<WorldSource> {
    ctx.db.world_source().dimension().find(dimension)
}

/// Stores a world that began as the definition called `name`, and has it planned.
pub fn create(
    ctx: &ReducerContext,
    dimension: u32,
    (name, mut definition): (String, Definition),
    seed: u64,
    size: WorldSize,
) -> Result<()> {
    definition.check_steepness()?;
    files::keep(ctx, User::World(dimension), &mut definition)?;
    let toml = definition.to_toml();
    let source = WorldSource {
        dimension,
        seed,
        width_chunks: size.width(),
        height_chunks: size.height(),
        generator_version: GENERATOR_VERSION,
        definition_hash: xxh3_64(toml.as_bytes()),
    };
    let world = LiveWorld::new(ctx, source, definition)?;

    ctx.db.world_source().insert(source);
    ctx.db.world_definition().insert(WorldDefinition {
        dimension,
        name,
        toml,
    });
    ctx.db.world_gen_params().insert(params::row(&world, 1));
    let status = ctx.db.world_status().insert(WorldStatus::new(dimension));
    status::publish(ctx, status.into());
    let settings = Settings::from(world.rules());
    settings::put(ctx, dimension, settings);
    weather::put(ctx, dimension, Weather::new(&settings, time::now(ctx)));
    entities::put_kinds(ctx, &world);
    Counter::HistoryOutside(dimension).set(ctx, history::latest(ctx));
    Counter::MadeAt(dimension).set(ctx, time::now(ctx).0.unsigned_abs());
    begin_job(ctx, dimension);
    Ok(())
}

/// Gives the world `old` another definition, if that leaves its terrain and light as they are. It
/// is in force at once, and changes no public row until [`publish_revision`].
pub fn revise(ctx: &ReducerContext, old: &LiveWorld, mut definition: Definition) -> Result<()> {
    let (dimension, toml) = (old.dimension(), definition.to_toml());
    old.definition.check_update(&definition)?;
    files::keep(ctx, User::World(dimension), &mut definition)?;
    let source = WorldSource {
        definition_hash: xxh3_64(toml.as_bytes()),
        ..old.source
    };
    LiveWorld::forget(old.source);
    let world = LiveWorld::new(ctx, source, definition)?;
    ctx.db.world_source().dimension().update(source);
    settings::keep_first_costs(ctx, dimension, &old.catalog, &world.catalog);

    let revisions = ctx.db.world_revision();
    let earlier = revisions.dimension().find(dimension);
    let (updates, stirs_water) = earlier.map_or((0, false), |row| (row.updates, row.stirs_water));
    revisions.dimension().delete(dimension);
    revisions.insert(WorldRevision {
        dimension,
        toml,
        updates: updates + 1,
        stirs_water: stirs_water || world.rules().flowing_water != old.rules().flowing_water,
    });
    Ok(())
}

/// Brings a world's public rows up to its definition.
pub fn publish_revision(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    let world = LiveWorld::load(ctx, dimension)?;
    let Some(WorldRevision {
        toml,
        updates,
        stirs_water,
        ..
    }) = ctx.db.world_revision().dimension().find(dimension)
    else {
        return Ok(());
    };
    ctx.db.world_revision().dimension().delete(dimension);
    if stirs_water {
        tasks::begin_world(ctx, RegionTask::Settle, dimension, world.size);
    }

    let (texts, params) = (
        ctx.db.world_definition().dimension(),
        ctx.db.world_gen_params().id(),
    );
    let gone = || Refusal::NoWorld(dimension);
    let text = texts.find(dimension).ok_or_else(gone)?;
    let revision = params.find(dimension).ok_or_else(gone)?.revision;
    let sky = ctx.db.weather().dimension().find(dimension);
    let sky = Weather::from(sky.ok_or_else(gone)?);

    texts.update(WorldDefinition { toml, ..text });
    params.update(params::row(&world, revision.saturating_add(updates)));
    entities::put_kinds(ctx, &world);
    packing::add_world(ctx, dimension);
    let is_open = settings::find(ctx, dimension)?.is_open;
    let settings = Settings {
        is_open,
        ..world.rules().into()
    };
    settings::put(ctx, dimension, settings);
    weather::put(ctx, dimension, sky.under(&settings, time::now(ctx)));
    Ok(())
}

/// Starts the job that the phase of `dimension` calls for, in place of any other.
pub fn begin_job(ctx: &ReducerContext, dimension: u32) {
    ctx.db.world_job().dimension().delete(dimension);
    ctx.db.world_job().insert(WorldJob {
        dimension,
        cursor: 0,
    });
    time::wake_jobs(ctx);
}

/// Has the world in `dimension` removed, and its players moved out.
pub fn delete(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    format::require_current(ctx)?;
    ensure!(
        status::find(ctx, dimension)?.phase != Phase::Deleting,
        "dimension {dimension} is already being deleted"
    );
    status::change(ctx, dimension, |status| status.enter(Phase::Deleting));
    begin_job(ctx, dimension);
    Ok(())
}

/// Refuses unless a new world can be made in `dimension`.
pub fn require_vacant(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    ensure!(
        dimension <= MAX_DIMENSION,
        "a dimension is 0 to {MAX_DIMENSION}, not {dimension}"
    );
    ensure!(
        cluster::holder_abroad(ctx, dimension).is_none(),
        "`hexfall link` has given dimension {dimension} to another database"
    );
    match status::find(ctx, dimension).map(|status| status.phase) {
        Err(_) => Ok(()),
        Ok(Phase::Deleting) => {
            bail!("dimension {dimension} is still being deleted; try again shortly")
        }
        Ok(phase) => bail!(
            "a world already exists in dimension {dimension} (its phase is {}); remove it with \
             delete_world, or use generate_dimension with another dimension",
            phase.name()
        ),
    }
}
