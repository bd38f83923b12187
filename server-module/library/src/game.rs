//! The game that this module runs, and the rules with its hooks.

use std::sync::OnceLock;

use anyhow::Result;
use hexfall_sim::{Hooks, Recipe, Refusal, Sim};
use spacetimedb::{Identity, ReducerContext};

use crate::store::{Database, time};

/// A harvest that the world's rules allow.
pub type Harvest<'a> = hexfall_sim::Harvest<'a, Identity>;

/// A dig or a placement that the world's rules allow.
pub type Edit<'a> = hexfall_sim::Edit<'a, Identity>;

/// Your game's rules. Every method has a default, which does nothing.
///
/// Unless it says otherwise, a hook runs inside the caller's transaction. If it returns an error,
/// the caller gets that text, and the host undoes the whole call.
#[expect(unused_variables, reason = "the defaults name their arguments")]
pub trait Game: Sync {
    /// What `craft` can make. It is read whenever [`on_start`](Self::on_start) runs.
    fn recipes(&self) -> Vec<Recipe> {
        Vec::new()
    }

    /// Runs once, when the database is first published. An error refuses the publishing.
    fn on_init(&self, ctx: &ReducerContext) -> Result<()> {
        Ok(())
    }

    /// Runs after the first publishing, and within a second of every restart or republish, in a
    /// transaction of its own. An error or a panic undoes that transaction and is logged.
    fn on_start(&self, ctx: &ReducerContext) -> Result<()> {
        Ok(())
    }

    /// Runs when a client connects, which every call from a shell does too. An error refuses the
    /// connection.
    fn on_connect(&self, ctx: &ReducerContext) -> Result<()> {
        Ok(())
    }

    /// Runs when a connection ends. Nothing can refuse that, so an error is logged and undoes
    /// nothing.
    fn on_disconnect(&self, ctx: &ReducerContext) -> Result<()> {
        Ok(())
    }

    /// Runs after every `join`. `is_newcomer` is true once for each identity.
    fn on_join(&self, ctx: &ReducerContext, player: Identity, is_newcomer: bool) -> Result<()> {
        Ok(())
    }

    /// Runs before a harvest changes anything.
    fn before_harvest(&self, ctx: &ReducerContext, harvest: &Harvest) -> Result<()> {
        Ok(())
    }

    /// Runs once a harvest has changed the node, the inventory and the light.
    fn after_harvest(&self, ctx: &ReducerContext, harvest: &Harvest) -> Result<()> {
        Ok(())
    }

    /// Runs before a dig or a placement changes anything.
    fn before_edit(&self, ctx: &ReducerContext, edit: &Edit) -> Result<()> {
        Ok(())
    }

    /// Runs once a dig or a placement has changed the block, the light and the inventory.
    fn after_edit(&self, ctx: &ReducerContext, edit: &Edit) -> Result<()> {
        Ok(())
    }

    /// Runs before a craft takes its ingredients.
    fn before_craft(&self, ctx: &ReducerContext, player: Identity, recipe: &Recipe) -> Result<()> {
        Ok(())
    }
}

/// Makes this crate a Hexfall module that plays by a [`Game`]: `module!(MyGame);`.
#[macro_export]
macro_rules! module {
    ($game:expr) => {
        const _: () = {
            // The host calls every export of such a name whenever it makes an instance of the
            // module. `init` would not do, since it runs once ever.
            #[unsafe(export_name = "__preinit__30_hexfall_game")]
            extern "C" fn register() {
                $crate::register(::std::boxed::Box::leak(::std::boxed::Box::new($game)));
            }
        };
    };
}

static GAME: OnceLock<&dyn Game> = OnceLock::new();

/// What [`module!`] calls.
pub fn register(game: &'static dyn Game) {
    GAME.get_or_init(|| game);
}

/// The game that [`module!`] named, or else one with no rules of its own.
pub fn game() -> &'static dyn Game {
    struct Plain;
    impl Game for Plain {}
    GAME.get().copied().unwrap_or(&Plain)
}

/// The rules over this call's transaction. Code written for a [`Sim`] of any store also runs on
/// a [`MemoryStore`](hexfall_sim::MemoryStore), with no host.
pub fn sim(ctx: &ReducerContext) -> Sim<'_, Database<'_>> {
    Sim::new(Database(ctx), &GameHooks, time::now(ctx))
}

/// Passes the rules' events to the game, with the real context.
struct GameHooks;

type Outcome = hexfall_sim::Result;

impl<'a> Hooks<Database<'a>> for GameHooks {
    fn on_join(&self, sim: &Sim<Database<'a>>, player: Identity, is_newcomer: bool) -> Outcome {
        outcome(game().on_join(sim.store().0, player, is_newcomer))
    }

    fn before_harvest(&self, sim: &Sim<Database<'a>>, harvest: &Harvest) -> Outcome {
        outcome(game().before_harvest(sim.store().0, harvest))
    }

    fn after_harvest(&self, sim: &Sim<Database<'a>>, harvest: &Harvest) -> Outcome {
        outcome(game().after_harvest(sim.store().0, harvest))
    }

    fn before_edit(&self, sim: &Sim<Database<'a>>, edit: &Edit) -> Outcome {
        outcome(game().before_edit(sim.store().0, edit))
    }

    fn after_edit(&self, sim: &Sim<Database<'a>>, edit: &Edit) -> Outcome {
        outcome(game().after_edit(sim.store().0, edit))
    }

    fn before_craft(&self, sim: &Sim<Database<'a>>, player: Identity, recipe: &Recipe) -> Outcome {
        outcome(game().before_craft(sim.store().0, player, recipe))
    }
}

fn outcome(result: Result<()>) -> Outcome {
    result.map_err(|error| Refusal::Game(error.to_string()))
}
