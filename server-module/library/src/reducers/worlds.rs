//! Making, changing and removing worlds. Jobs do the long part.

use anyhow::Result;
use hexfall_hex::WorldSize;
use hexfall_sim::{Permission, require_printable};
use hexfall_worldgen::definition::{Definition, limits, no_files};
use spacetimedb::{ReducerContext, reducer};

use crate::compat::sender;
use crate::game::{game, sim};

use crate::store::{definitions, files, time, worlds};

/// Starts dimension 0 from the definition named `default`, or else the game's own.
#[reducer]
pub fn generate_world(
    ctx: &ReducerContext,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("generate_world"))?;
    let size = WorldSize::new(width_chunks, height_chunks)?;
    create(ctx, 0, ("default", game().default_world()), seed, size)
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
    create(ctx, dimension, (&definition, None), seed, size)
}

/// Checks a definition and stores it for new worlds, in place of any with that name.
#[reducer]
pub fn set_definition(ctx: &ReducerContext, name: String, toml: String) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("set_definition"))?;
    require_printable("a definition's name", &name, limits::NAME_LENGTH)?;
    let definition = Definition::from_toml(&toml)?;
    definition.check_new_world()?;
    definitions::put(ctx, &name, definition)
}

/// Stores a part of a file of art, for a definition that is to follow.
#[reducer]
pub fn put_file(
    ctx: &ReducerContext,
    hash: String,
    bytes: u32,
    offset: u32,
    data: Vec<u8>,
) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("put_file"))?;
    files::put_part(ctx, hash, bytes, offset, data)
}

/// Changes a live world's definition in ways that leave its terrain and resources as they are.
#[reducer]
pub fn update_definition(ctx: &ReducerContext, dimension: u32, toml: String) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("update_definition"))?;
    let old = sim(ctx).world(dimension)?.live;
    worlds::revise(ctx, &old, old.definition.read_revision(&toml, no_files)?)?;
    time::wake_jobs(ctx);
    Ok(())
}

/// Removes the world in `dimension`, and moves its players out.
#[reducer]
pub fn delete_world(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin("delete_world"))?;
    worlds::delete(ctx, dimension)
}

fn create(
    ctx: &ReducerContext,
    dimension: u32,
    (name, own): (&str, Option<&str>),
    seed: u64,
    size: WorldSize,
) -> Result<()> {
    worlds::require_vacant(ctx, dimension)?;
    worlds::create(
        ctx,
        dimension,
        definitions::named(ctx, name, own)?,
        seed,
        size,
    )
}
