//! Whole worlds: their definitions, their clocks and their weather.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use hexfall_hex::{HexCoordinates, VoxelCoordinates, WorldSize};
use hexfall_sim::Weather;
use hexfall_worldgen::definition::{Definition, no_files};
use spacetimedb::ReducerContext;

use super::WorldFiles;
use crate::game::sim;
use crate::store::{LiveWorld, worlds};
use crate::tables::{WorldPlace, world_place};

/// What `world_definition` calls a world that [`ensure_world`] has made.
const OWN_DEFINITION: &str = "game";

/// A world's definition: its `rules()`, and its kinds of block, resource and entity, each with
/// their `properties`.
pub fn definition(ctx: &ReducerContext, dimension: u32) -> Result<Arc<Definition>> {
    Ok(Arc::clone(&LiveWorld::load(ctx, dimension)?.definition))
}

/// One of a definition's places, or a settlement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// What the map calls it.
    pub name: String,
    /// For a settlement, the name of its kind.
    pub settlement: Option<String>,
    /// Its middle.
    pub cell: HexCoordinates,
}

/// A world's places and settlements, in the order of their cells, once it is planned.
pub fn places(ctx: &ReducerContext, dimension: u32) -> Vec<Place> {
    let place = |row: WorldPlace| Place {
        name: row.name,
        settlement: Some(row.settlement).filter(|kind| !kind.is_empty()),
        cell: HexCoordinates::new(row.hex_x, row.hex_z),
    };
    let mut places = Vec::from_iter(
        ctx.db
            .world_place()
            .dimension()
            .filter(dimension)
            .map(place),
    );
    places.sort_by_key(|place| place.cell);
    places
}

/// Starts a world from `toml` if `dimension` has none. One that is there keeps its seed, its size
/// and its edition of the presets, and takes any change that `update_definition` would accept.
pub fn ensure_world(
    ctx: &ReducerContext,
    dimension: u32,
    toml: &str,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<()> {
    let size = WorldSize::new(width_chunks, height_chunks)?;
    ensure(ctx, dimension, (toml, &no_files), seed, size)
}

/// The same from the files that [`include_world!`](crate::include_world) has put in the module.
pub fn ensure_world_from(
    ctx: &ReducerContext,
    dimension: u32,
    files: WorldFiles,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<()> {
    let size = WorldSize::new(width_chunks, height_chunks)?;
    ensure_included(ctx, dimension, ("", files), seed, size)
}

/// The same for a definition that has no `extends`, laid over a `preset`. One file can then serve several worlds.
pub fn ensure_world_over(
    ctx: &ReducerContext,
    dimension: u32,
    preset: &str,
    files: WorldFiles,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<()> {
    let size = WorldSize::new(width_chunks, height_chunks)?;
    ensure_included(
        ctx,
        dimension,
        (&format!("extends = {preset:?}\n"), files),
        seed,
        size,
    )
}

fn ensure_included(
    ctx: &ReducerContext,
    dimension: u32,
    (head, files): (&str, WorldFiles),
    seed: u64,
    size: WorldSize,
) -> Result<()> {
    let (name, toml) = files.definition()?;
    let text = (
        &*format!("{head}{toml}"),
        &(|named: &str| files.read(named)) as Reader,
    );
    ensure(ctx, dimension, text, seed, size).map_err(|error| anyhow!("{name}: {error}"))
}

type Reader<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

fn ensure(
    ctx: &ReducerContext,
    dimension: u32,
    (toml, read): (&str, Reader),
    seed: u64,
    size: WorldSize,
) -> Result<()> {
    if worlds::source(ctx, dimension).is_none() {
        worlds::require_vacant(ctx, dimension)?;
        let wanted = Definition::from_toml_with_files(toml, read)?;
        wanted.check_new_world()?;
        return worlds::create(ctx, dimension, (OWN_DEFINITION.into(), wanted), seed, size);
    }
    let live = definition(ctx, dimension)?;
    let wanted = live.read_revision(toml, read)?;
    if wanted == *live {
        return Ok(());
    }
    worlds::revise(ctx, &sim(ctx).world(dimension)?.live, wanted)?;
    worlds::publish_revision(ctx, dimension)
}

from_sim! {
    /// Where a new player's feet go in `dimension`.
    fn start_of(dimension: u32) -> VoxelCoordinates;
    /// The hour in a world, from 0 up to 24.
    fn hour(dimension: u32) -> f32;
    /// Sets a world's clock, which runs on from there.
    fn set_hour(dimension: u32, hour: f32) -> ();
    /// Plays one of a world's sounds at a place, for those who are near.
    fn play_sound(dimension: u32, at: VoxelCoordinates, name: &str) -> ();
    /// A world's rain and wind.
    fn weather(dimension: u32) -> Weather;
    /// Sets the rain, from 0 to 1, and the wind toward the east and the south, each from -1 to 1,
    /// whatever the rules allow. After `lasts`, the weather changes by the rules again.
    fn set_weather(dimension: u32, rain: f32, wind: [f32; 2], lasts: Duration) -> ();
}
