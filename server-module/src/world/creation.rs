//! Starting a new world. The jobs do the rest.

use anyhow::{Result, bail, ensure};
use hexfall_hex::{MAX_DIMENSION, WorldSize};
use hexfall_worldgen::GENERATOR_VERSION;
use spacetimedb::{ReducerContext, Table, reducer};

use super::definition::{self, WorldDefinition, world_definition};
use super::params::{WorldGenParams, world_gen_params};
use super::status::{self, Phase, WorldStatus, world_status};
use super::{LiveWorld, WorldSource, world_source};
use crate::{access, jobs, weather};

/// Starts dimension 0 from the definition named `default`.
#[reducer]
pub fn generate_world(
    ctx: &ReducerContext,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<()> {
    access::require_admin(ctx, "generate_world")?;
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
    access::require_admin(ctx, "generate_dimension")?;
    let size = WorldSize::new(width_chunks, height_chunks)?;
    create(ctx, dimension, &definition, seed, size)
}

fn create(
    ctx: &ReducerContext,
    dimension: u32,
    definition_name: &str,
    seed: u64,
    size: WorldSize,
) -> Result<()> {
    require_vacant(ctx, dimension)?;
    let (name, definition) = definition::named(ctx, definition_name)?;
    let text = WorldDefinition {
        dimension,
        name,
        toml: definition.to_toml(),
    };
    let source = WorldSource {
        dimension,
        seed,
        width_chunks: size.width(),
        height_chunks: size.height(),
        generator_version: GENERATOR_VERSION,
        definition_hash: text.hash(),
    };
    let world = LiveWorld::new(ctx, source, definition)?;

    ctx.db.world_source().insert(source);
    ctx.db.world_definition().insert(text);
    ctx.db
        .world_gen_params()
        .insert(WorldGenParams::new(&world));
    ctx.db.world_status().insert(WorldStatus::new(dimension));
    weather::start(ctx, &world);
    jobs::begin(ctx, dimension);
    Ok(())
}

fn require_vacant(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    ensure!(
        dimension <= MAX_DIMENSION,
        "a dimension is 0 to {MAX_DIMENSION}, not {dimension}"
    );
    match status::find(ctx, dimension) {
        Err(_) => Ok(()),
        Ok(status) if status.phase() == Phase::Deleting => {
            bail!("dimension {dimension} is still being deleted; try again shortly")
        }
        Ok(status) => bail!(
            "a world already exists in dimension {dimension} (its phase is {}); remove it with \
             delete_world, or use generate_dimension with another dimension",
            status.phase
        ),
    }
}
