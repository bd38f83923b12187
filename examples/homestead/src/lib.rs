//! Homestead: a small survival game on Hexfall's public API. Each feature has a file, and this one
//! hands them the hooks. The pickaxe needs no code but its recipe: see `things.toml`.

mod chests;
mod claims;
mod deer;
mod goals;
mod health;
mod hunting;
mod portal;
mod saplings;
mod trader;
mod wolves;

use std::time::Duration;

use hexfall_server::anyhow::{Context, bail, ensure};
use hexfall_server::api::{
    self, Action, BlockChange, Edit, EditKind, Harvest, Move, Press, Thing, Tick, Use, Verb,
};
use hexfall_server::hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_server::spacetimedb::{Identity, ReducerContext};
use hexfall_server::{Game, Recipe, Result};

const ISLAND: u32 = 0;
const CAVERNS: u32 = 1;
const TICK: Duration = Duration::from_millis(250);
/// How far `/near` carries, in cells.
const EARSHOT: u32 = 24;

const WELCOME: &str =
    "Fell a tree, and craft a pickaxe. A banner claims land, and the portal leads to the caverns.";
const HELP: &str = "the only command is /near, to talk to those who are close";

#[rustfmt::skip]
const FILES: api::WorldFiles = hexfall_server::include_world!(
    "things.toml", "art/howl.wav", "art/berries.png", "art/venison.png", "art/bow.png",
    "art/bark.png", "art/rings.png", "art/planks.png", "art/cobbles.png", "art/sapling.png",
    "art/sword.glb", "art/chest.glb", "art/banner.glb", "art/wolf.glb", "art/trader.glb",
);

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
            Recipe::new("door", 1, &[("planks", 6)]),
            Recipe::new("ladder", 3, &[("planks", 2)]),
            Recipe::new("sword", 1, &[("wood", 1), ("iron", 2)]),
            Recipe::new("bow", 1, &[("wood", 2), ("fiber", 3)]),
            Recipe::new("arrow", 4, &[("wood", 1), ("stone", 1)]),
        ]
    }

    fn tick_interval(&self) -> Option<Duration> {
        Some(TICK)
    }

    fn on_init(&self, ctx: &ReducerContext) -> Result<()> {
        self.on_start(ctx)
    }

    /// Makes the worlds, or brings them up to date with `things.toml`.
    fn on_start(&self, ctx: &ReducerContext) -> Result<()> {
        api::ensure_world_over(ctx, ISLAND, "default", FILES, 42, 12, 12)?;
        api::ensure_world_over(ctx, CAVERNS, "caverns", FILES, 42, 5, 5)?;
        chests::migrate(ctx);
        // Another database may have either. Only the portal leads to the caverns.
        let _ = api::set_world_name(ctx, ISLAND, "The island");
        let _ = api::set_world_name(ctx, CAVERNS, "The caverns");
        let _ = api::set_world_listed(ctx, CAVERNS, false);
        Ok(())
    }

    fn on_join(&self, ctx: &ReducerContext, player: Identity, is_newcomer: bool) -> Result<()> {
        if is_newcomer {
            health::restore(ctx, player)?;
            api::give_items(ctx, player, "torch", 8)?;
            api::tell(ctx, player, WELCOME)?;
        }
        goals::show(ctx, player)
    }

    fn on_leave(&self, ctx: &ReducerContext, player: Identity) -> Result<Vec<u8>> {
        Ok(vec![goals::take(ctx, player)])
    }

    fn on_arrive(&self, ctx: &ReducerContext, player: Identity, luggage: &[u8]) -> Result<()> {
        goals::add(ctx, player, luggage.first().copied().unwrap_or(0))
    }

    fn on_adopt(&self, ctx: &ReducerContext, guest: Identity, account: Identity) -> Result<()> {
        claims::hand_over(ctx, guest, account);
        chests::hand_over(ctx, guest, account);
        goals::add(ctx, account, goals::take(ctx, guest))
    }

    fn before_enter(&self, _: &ReducerContext, _: Identity, dimension: u32) -> Result<()> {
        portal::guard(dimension)
    }

    fn after_move(&self, ctx: &ReducerContext, movement: &Move) -> Result<()> {
        health::take_fall(ctx, movement)
    }

    fn before_harvest(&self, ctx: &ReducerContext, harvest: &Harvest) -> Result<()> {
        match claims::intrudes(ctx, harvest) {
            true => Ok(()),
            false => claims::guard(ctx, harvest.by, harvest.dimension, harvest.at),
        }
    }

    fn after_harvest(&self, ctx: &ReducerContext, harvest: &Harvest) -> Result<()> {
        match harvest.remaining == 0 && claims::intrudes(ctx, harvest) {
            true => api::remove_node(ctx, harvest.resource_id),
            false => Ok(()),
        }
    }

    fn before_craft(&self, ctx: &ReducerContext, player: Identity, recipe: &Recipe) -> Result<()> {
        match recipe.name.as_str() {
            "sword" => goals::reach(ctx, player, goals::Goal::Sword),
            _ => Ok(()),
        }
    }

    fn before_edit(&self, ctx: &ReducerContext, edit: &Edit) -> Result<()> {
        claims::guard(ctx, edit.by, edit.dimension, edit.at)?;
        match edit.block.name.as_str() {
            "banner" => claims::stake(ctx, edit),
            "chest" if edit.kind == EditKind::Place => chests::build(ctx, edit),
            "sapling" => saplings::guard(ctx, edit),
            _ => Ok(()),
        }
    }

    fn before_change(&self, ctx: &ReducerContext, change: &BlockChange) -> Result<()> {
        claims::keep_dry(ctx, change)
    }

    /// Whatever takes a block away, be it a dig, an undo or a reset, its rows follow.
    fn after_change(&self, ctx: &ReducerContext, change: &BlockChange) -> Result<()> {
        for voxel in change.voxels.iter().filter(|it| it.before != it.after) {
            if change.name(voxel.before) == "sapling" {
                saplings::forget(ctx, change.dimension, voxel.at)?;
            }
            if change.name(voxel.after) == "sapling" {
                saplings::plant(ctx, change.dimension, voxel.at)?;
            }
        }
        Ok(())
    }

    fn on_use(&self, ctx: &ReducerContext, used: &Use) -> Result<()> {
        match (used.thing, used.thing.name()) {
            (Thing::Node(..), "portal") => portal::enter(ctx, used),
            (Thing::Entity(entity, _), "trader") => trader::greet(ctx, used.by, entity.id),
            (Thing::Entity(..), "deer") => deer::feed(ctx, used.by),
            (_, name) => bail!("the {name} has no use"),
        }
    }

    fn before_open(&self, ctx: &ReducerContext, used: &Use) -> Result<()> {
        chests::guard(ctx, used)
    }

    fn on_action(&self, ctx: &ReducerContext, action: &Action) -> Result<()> {
        match (action.verb, action.item) {
            (Verb::Attack, _) => hunting::strike(ctx, action),
            (Verb::UseItem, Some("bow")) => hunting::shoot(ctx, action),
            (Verb::UseItem, Some(food)) => health::eat(ctx, action, food),
            _ => claims::go_home(ctx, action.by),
        }
    }

    fn on_press(&self, ctx: &ReducerContext, press: &Press) -> Result<()> {
        trader::sell(ctx, press)
    }

    fn on_command(&self, ctx: &ReducerContext, by: Identity, name: &str, rest: &str) -> Result<()> {
        ensure!(name == "near", "{HELP}");
        let speaker = api::player(ctx, by)?;
        let near = api::players_near(ctx, speaker.dimension, speaker.feet, EARSHOT)?;
        let hearers = Vec::from_iter(near.iter().map(|it| it.id));
        api::say_to(ctx, by, &hearers, rest)
    }

    fn on_tick(&self, ctx: &ReducerContext, tick: &Tick) -> Result<()> {
        saplings::grow(ctx)?;
        (tick.players.iter()).try_for_each(|player| claims::outline(ctx, player))?;
        trader::attend(ctx, tick)?;
        wolves::prowl(ctx, tick)?;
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
        chests::clear(ctx, chunk_id);
        Ok(())
    }
}

/// The key by which this game's tables are tied to the chunk that holds a voxel.
fn chunk_id(dimension: u32, at: VoxelCoordinates) -> Result<i64> {
    let chunk = ChunkCoordinates::from_hex(at.to_hex(), dimension);
    Ok(chunk.to_index().context("that is outside the world")?.get())
}

/// A time from `rules.properties`.
fn seconds(ctx: &ReducerContext, dimension: u32, key: &str) -> Result<f32> {
    let text = api::definition(ctx, dimension)?.rules().properties.get(key);
    Ok(text.with_context(|| format!("no rule {key}"))?.parse()?)
}
