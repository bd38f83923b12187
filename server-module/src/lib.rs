//! The sample game: Hexfall as it comes, with a starter kit, some recipes and two tools.
//!
//! `hexfall new-game` starts a game of your own. This one keeps its rules in `rules/`, where
//! `hexfall preview` can play by them too.

use hexfall_server::spacetimedb::{Identity, ReducerContext};
use hexfall_server::{Game, Recipe, Result, api};

struct Sample;

impl Game for Sample {
    fn recipes(&self) -> Vec<Recipe> {
        hexfall_sample::recipes()
    }

    fn default_world(&self) -> Option<&str> {
        Some(hexfall_sample::WORLD)
    }

    fn on_join(&self, ctx: &ReducerContext, player: Identity, is_newcomer: bool) -> Result<()> {
        Ok(hexfall_sample::on_join(
            &api::sim(ctx),
            player,
            is_newcomer,
        )?)
    }

    fn before_craft(&self, ctx: &ReducerContext, player: Identity, recipe: &Recipe) -> Result<()> {
        Ok(hexfall_sample::before_craft(
            &api::sim(ctx),
            player,
            recipe,
        )?)
    }

    fn on_command(&self, _: &ReducerContext, _: Identity, _: &str, _: &str) -> Result<()> {
        Ok(hexfall_sample::on_command()?)
    }
}

hexfall_server::module!(Sample);
