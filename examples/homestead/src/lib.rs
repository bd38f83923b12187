//! Homestead: a small survival game on Hexfall's public API. Each feature has a file, and this one
//! hands them the hooks. The pickaxe needs no code but its recipe: see `things.toml`.

mod chests;
mod claims;
mod deer;
mod health;
mod portal;
mod saplings;

use std::time::Duration;

use hexfall_server::anyhow::{Context, bail};
use hexfall_server::api::{self, BlockChange, Edit, Harvest, Move, Thing, Tick, Use};
use hexfall_server::hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_server::spacetimedb::{Identity, ReducerContext};
use hexfall_server::{Game, Recipe, Result};

const ISLAND: u32 = 0;
const CAVERNS: u32 = 1;

const WELCOME: &str =
    "Fell a tree, and craft a pickaxe. A banner claims land, and the portal leads to the caverns.";

struct Homestead;

hexfall_server::module!(Homestead);

impl Game for Homestead {
    fn recipes(&self) -> Vec<Recipe> {
        vec![
            Recipe::new("pickaxe", 1, &[("wood", 2), ("stone", 3)]),
            Recipe::new("torch", 4, &[("wood", 1)]),
            Recipe::new("planks", 4, &[("wood", 1)]),
            Recipe::new("sapling", 1, &[("wood", 1)]),
            Recipe::new("chest", 1, &[("planks", 8)]),
            Recipe::new("banner", 1, &[("wood", 1), ("iron", 2)]),
        ]
    }

    fn tick_interval(&self) -> Option<Duration> {
        Some(Duration::from_millis(250))
    }

    fn on_init(&self, ctx: &ReducerContext) -> Result<()> {
        self.on_start(ctx)
    }

    /// Makes the worlds, or brings them up to date with `things.toml`.
    fn on_start(&self, ctx: &ReducerContext) -> Result<()> {
        let text = |preset| format!("extends = '{preset}'\n{}", include_str!("../things.toml"));
        api::ensure_world(ctx, ISLAND, &text("default"), 42, 12, 12)?;
        api::ensure_world(ctx, CAVERNS, &text("caverns"), 42, 5, 5)
    }

    fn on_join(&self, ctx: &ReducerContext, player: Identity, is_newcomer: bool) -> Result<()> {
        if is_newcomer {
            health::restore(ctx, player)?;
            api::give_items(ctx, player, "torch", 8)?;
            api::tell(ctx, player, WELCOME)?;
        }
        Ok(())
    }

    fn before_enter(&self, _: &ReducerContext, _: Identity, dimension: u32) -> Result<()> {
        portal::guard(dimension)
    }

    fn after_move(&self, ctx: &ReducerContext, movement: &Move) -> Result<()> {
        health::take_fall(ctx, movement)
    }

    fn before_harvest(&self, ctx: &ReducerContext, harvest: &Harvest) -> Result<()> {
        claims::guard(ctx, harvest.by, harvest.dimension, harvest.at)
    }

    fn before_edit(&self, ctx: &ReducerContext, edit: &Edit) -> Result<()> {
        claims::guard(ctx, edit.by, edit.dimension, edit.at)?;
        match edit.block.name.as_str() {
            "banner" => claims::stake(ctx, edit),
            "chest" => chests::guard(ctx, edit),
            "sapling" => saplings::guard(ctx, edit),
            _ => Ok(()),
        }
    }

    fn before_change(&self, ctx: &ReducerContext, change: &BlockChange) -> Result<()> {
        claims::keep_dry(ctx, change)
    }

    /// Whatever takes a block away, be it a dig, an undo or a reset, its rows follow.
    fn after_change(&self, ctx: &ReducerContext, change: &BlockChange) -> Result<()> {
        for voxel in change
            .voxels
            .iter()
            .filter(|voxel| voxel.before != voxel.after)
        {
            match change.name(voxel.before) {
                "chest" => chests::spill(ctx, change, voxel.at)?,
                "sapling" => saplings::forget(ctx, change.dimension, voxel.at)?,
                _ => {}
            }
            if change.name(voxel.after) == "sapling" {
                saplings::plant(ctx, change.dimension, voxel.at)?;
            }
        }
        Ok(())
    }

    fn on_use(&self, ctx: &ReducerContext, used: &Use) -> Result<()> {
        match (used.thing, used.thing.name()) {
            (Thing::Block(_), "chest") => {
                claims::guard(ctx, used.by, used.dimension, used.at)?;
                chests::open(ctx, used)
            }
            (Thing::Node(..), "portal") => portal::enter(ctx, used),
            (Thing::Node(..), "berry bush") => health::eat(ctx, used.by),
            (Thing::Entity(..), "deer") => deer::feed(ctx, used.by),
            (_, name) => bail!("the {name} has no use"),
        }
    }

    fn on_tick(&self, ctx: &ReducerContext, tick: &Tick) -> Result<()> {
        saplings::grow(ctx)?;
        deer::roam(ctx, tick)
    }

    fn on_chunk_generated(&self, ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<()> {
        portal::raise(ctx, chunk)?;
        deer::scatter(ctx, chunk)
    }

    fn on_chunk_removed(&self, ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<()> {
        let chunk_id = chunk.to_index().context("no such chunk")?.get();
        claims::clear(ctx, chunk_id);
        saplings::clear(ctx, chunk_id);
        chests::clear(ctx, chunk_id)
    }
}

/// The key by which this game's tables are tied to the chunk that holds a voxel.
fn chunk_id(dimension: u32, at: VoxelCoordinates) -> Result<i64> {
    let chunk = ChunkCoordinates::from_hex(at.to_hex(), dimension);
    Ok(chunk.to_index().context("that is outside the world")?.get())
}
