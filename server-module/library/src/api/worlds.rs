//! Whole worlds: their definitions, their clocks and their weather.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use hexfall_hex::{HexCoordinates, MAX_DIMENSION, VoxelCoordinates, WorldSize};
use hexfall_sim::{Phase, Weather, require_printable};
use hexfall_worldgen::definition::{Definition, DefinitionError, no_files};
use spacetimedb::ReducerContext;

use super::WorldFiles;
use crate::game::sim;
use crate::store::{LiveWorld, cluster, listings, status, worlds};
use crate::tables::{WorldListing, WorldPlace, world_place};

/// What `world_definition` calls a world that [`ensure_world`] has made.
const OWN_DEFINITION: &str = "game";
const MAX_NAME_CHARS: usize = 48;

/// A world's definition: its `rules()`, and its kinds of block, resource and entity, each with
/// their `properties`.
pub fn definition(ctx: &ReducerContext, dimension: u32) -> Result<Arc<Definition>> {
    Ok(Arc::clone(&LiveWorld::load(ctx, dimension)?.definition))
}

/// One of a definition's places, or a settlement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedPlace {
    /// What the map calls it.
    pub name: String,
    /// For a settlement, the name of its kind.
    pub settlement: Option<String>,
    /// Its middle.
    pub cell: HexCoordinates,
}

/// A world's places and settlements, in the order of their cells, once it is planned.
pub fn places(ctx: &ReducerContext, dimension: u32) -> Vec<NamedPlace> {
    let place = |row: WorldPlace| NamedPlace {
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
/// None is started in a dimension that another database has.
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
    let head = format!("extends = {preset:?}\n");
    ensure_included(ctx, dimension, (&head, files), seed, size)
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
    ensure(ctx, dimension, text, seed, size).map_err(|error| {
        match error.downcast::<DefinitionError>() {
            Ok(error) => anyhow!("{name}: {}", error.after_lines(head.lines().count() as u32)),
            Err(error) => anyhow!("{name}: {error}"),
        }
    })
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
        if cluster::holder_abroad(ctx, dimension).is_some() {
            return Ok(());
        }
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
    let world = match status::find(ctx, dimension)?.phase {
        Phase::Planning => LiveWorld::load(ctx, dimension)?,
        _ => sim(ctx).world(dimension)?.live,
    };
    worlds::revise(ctx, &world, wanted)?;
    worlds::publish_revision(ctx, dimension)
}

/// The highest of this database's dimensions that has no world.
pub fn free_dimension(ctx: &ReducerContext) -> Result<u32> {
    let cluster = cluster::find(ctx);
    let is_own = |&dimension: &u32| {
        cluster
            .as_ref()
            .is_none_or(|it| it.holder(dimension) == it.own)
    };
    let mut own = (0..=MAX_DIMENSION).rev().filter(is_own);
    let free = own.find(|&dimension| worlds::source(ctx, dimension).is_none());
    free.context("there is no room for another world; try again shortly")
}

/// Starts a world from `toml` in a free dimension, and gives that. It is closed and unlisted, so
/// only those whom the game teleports get in.
pub fn create_world(
    ctx: &ReducerContext,
    toml: &str,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
) -> Result<u32> {
    let dimension = free_dimension(ctx)?;
    ensure_world(ctx, dimension, toml, seed, width_chunks, height_chunks)?;
    set_world_open(ctx, dimension, false)?;
    set_world_listed(ctx, dimension, false).map(|()| dimension)
}

/// Begins to remove a world. Its players go to the lowest that is listed and open.
pub fn delete_world(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    worlds::delete(ctx, dimension)
}

/// Says whether players may go to a world by themselves. Those who are there stay either way.
pub fn set_world_open(ctx: &ReducerContext, dimension: u32, is_open: bool) -> Result<()> {
    Ok(listings::set_open(ctx, dimension, is_open)?)
}

/// Says whether the Travel panel offers a world, and whether newcomers may be put there.
pub fn set_world_listed(ctx: &ReducerContext, dimension: u32, is_listed: bool) -> Result<()> {
    let old = listings::find(ctx, dimension);
    Ok(listings::put(ctx, WorldListing { is_listed, ..old })?)
}

/// Gives a world a name of up to 48 characters, which anybody can read. An empty one is none.
pub fn set_world_name(ctx: &ReducerContext, dimension: u32, name: &str) -> Result<()> {
    if !name.is_empty() {
        require_printable("a world's name", name, MAX_NAME_CHARS)?;
    }
    let (name, old) = (name.trim().to_owned(), listings::find(ctx, dimension));
    Ok(listings::put(ctx, WorldListing { name, ..old })?)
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
