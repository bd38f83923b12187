//! The sample game's rules. They work on any store, so its module and `hexfall preview` share them.

use hexfall_sim::{Dimension, Hooks, Recipe, Refusal, Result, Sim, Store};

/// The definition of the world that `generate_world` makes.
pub const WORLD: &str = include_str!("../world.toml");

/// What each player is given, once.
pub const STARTER_KIT: &[(&str, u64)] = &[("torch", 8)];

/// What players can craft.
pub fn recipes() -> Vec<Recipe> {
    vec![
        Recipe::new("torch", 4, &[("wood", 1)]),
        Recipe::new("planks", 4, &[("wood", 1)]),
        Recipe::new("bricks", 2, &[("dirt", 1), ("stone", 1)]),
        Recipe::new("glass", 2, &[("sand", 2), ("wood", 1)]),
        Recipe::new("door", 1, &[("planks", 6)]),
        Recipe::new("ladder", 3, &[("planks", 2)]),
        Recipe::new("pickaxe", 1, &[("wood", 3), ("stone", 2)]),
        Recipe::new("iron_pickaxe", 1, &[("wood", 2), ("iron", 3), ("coal", 2)]),
    ]
}

/// Gives a newcomer the starter kit.
pub fn on_join<S: Store>(sim: &Sim<S>, player: S::Id, is_newcomer: bool) -> Result {
    if is_newcomer {
        for &(item, amount) in STARTER_KIT {
            sim.give_items(player, item, amount)?;
        }
    }
    Ok(())
}

/// Spares a player a door or a ladder in an older world, which has no such block.
pub fn before_craft<S: Store>(sim: &Sim<S>, player: S::Id, recipe: &Recipe) -> Result {
    let (item @ ("door" | "ladder"), Ok(player)) = (&*recipe.name, sim.player(player)) else {
        return Ok(());
    };
    let world = sim.world(player.dimension)?;
    match (world.catalog().placeable()).any(|block| block.cost.iter().any(|it| it.item == item)) {
        true => Ok(()),
        false => Err(Refusal::Game(format!(
            "no {item} can be placed in this world"
        ))),
    }
}

/// It has no commands, and says so.
pub fn on_command() -> Result {
    Err(Refusal::Game(
        "this game has no commands, and a line that starts with / is not said".into(),
    ))
}

/// The sample game where there is no database.
pub struct SampleHooks;

impl<S: Store> Hooks<S> for SampleHooks {
    fn on_join(&self, sim: &Sim<S>, player: S::Id, is_newcomer: bool) -> Result {
        on_join(sim, player, is_newcomer)
    }

    fn before_craft(&self, sim: &Sim<S>, player: S::Id, recipe: &Recipe) -> Result {
        before_craft(sim, player, recipe)
    }

    fn on_command(&self, _: &Sim<S>, _: S::Id, _: &str, _: &str) -> Result {
        on_command()
    }
}
