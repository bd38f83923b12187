//! Making, changing and removing worlds. Jobs do the long part.

use anyhow::{Result, bail, ensure};
use hexfall_hex::{MAX_DIMENSION, WorldSize};
use hexfall_sim::{Permission, Phase, require_printable};
use hexfall_worldgen::definition::{Definition, limits};
use spacetimedb::{ReducerContext, reducer};

use crate::compat::sender;
use crate::game::sim;
use crate::jobs::tasks::{self, RegionTask};
use crate::jobs::world_job;
use crate::store::{definitions, format, status, worlds};

/// Starts dimension 0 from the definition named `default`.
#[reducer]
pub fn generate_world(
    ctx: &ReducerContext,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("generate_world"))?;
    let size = WorldSize::new(width_chunks, height_chunks)?;
    create(ctx, 0, "default", seed, size)
}

/// Starts any dimension from a stored definition or a preset.
#[reducer]
pub fn generate_dimension(
    ctx: &ReducerContext,
    dimension: u32,
    definition: String,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("generate_dimension"))?;
    let size = WorldSize::new(width_chunks, height_chunks)?;
    create(ctx, dimension, &definition, seed, size)
}

/// Checks a definition and stores it for new worlds, in place of any with that name.
#[reducer]
pub fn set_definition(ctx: &ReducerContext, name: String, toml: String) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("set_definition"))?;
    require_printable("a definition's name", &name, limits::NAME_LENGTH)?;
    let definition = Definition::from_toml(&toml)?;
    definition.check_new_world()?;
    definitions::put(ctx, &name, &definition);
    Ok(())
}

/// Changes a live world's definition in ways that leave its terrain and resources as they are.
#[reducer]
pub fn update_definition(ctx: &ReducerContext, dimension: u32, toml: String) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("update_definition"))?;
    let old = sim(ctx).world(dimension)?.live;
    let definition = Definition::from_toml(&toml)?;
    old.definition.check_update(&definition)?;
    if definition.rules().flowing_water != old.rules().flowing_water {
        tasks::begin_world(ctx, RegionTask::Settle, dimension, old.size);
    }
    worlds::revise(ctx, &old, definition)
}

/// Removes the world in `dimension`, and moves its players out.
#[reducer]
pub fn delete_world(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("delete_world"))?;
    format::require_current(ctx)?;
    ensure!(
        status::find(ctx, dimension)?.phase != Phase::Deleting,
        "dimension {dimension} is already being deleted"
    );
    status::change(ctx, dimension, |status| status.enter(Phase::Deleting));
    world_job::begin(ctx, dimension);
    Ok(())
}

fn create(
    ctx: &ReducerContext,
    dimension: u32,
    definition: &str,
    seed: u64,
    size: WorldSize,
) -> Result<()> {
    require_vacant(ctx, dimension)?;
    let named = definitions::named(ctx, definition)?;
    named.1.check_new_world()?;
    worlds::insert(ctx, dimension, named, seed, size)?;
    world_job::begin(ctx, dimension);
    Ok(())
}

fn require_vacant(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    ensure!(
        dimension <= MAX_DIMENSION,
        "a dimension is 0 to {MAX_DIMENSION}, not {dimension}"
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
