//! The game that this module runs, and the rules with its hooks.

mod hooks;

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Command, HistoryLimit, Recipe, Sim};
use spacetimedb::{Identity, ReducerContext};

use crate::store::{Database, time};
use hooks::GameHooks;
pub use hooks::hook;

/// A harvest that the world's rules allow.
pub type Harvest<'a> = hexfall_sim::Harvest<'a, Identity>;

/// A dig or a placement that the world's rules allow.
pub type Edit<'a> = hexfall_sim::Edit<'a, Identity>;

/// A change to blocks by any path, with the water that it moves.
pub type BlockChange<'a> = hexfall_sim::BlockChange<'a, Identity>;

/// A player's change of place.
pub type Move = hexfall_sim::Move<Identity>;

/// A player's use of a block, a node or an entity within their reach.
pub type Use<'a> = hexfall_sim::Use<'a, Identity>;

/// An attack, a use of the held item or a named action, whose range, line and cool-down allow it.
pub type Action<'a> = hexfall_sim::Action<'a, Identity>;

/// A press of a button of the panel that is open for that player.
pub type Press<'a> = hexfall_sim::Press<'a, Identity>;

/// The players who are online in one world, and the entities near them.
pub type Tick = hexfall_sim::Tick<Identity>;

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

    /// The text of the definition that `generate_world` follows in place of the preset, unless an
    /// admin has stored one named `default`.
    fn default_world(&self) -> Option<&str> {
        None
    }

    /// How often [`on_tick`](Self::on_tick) runs: at most every 20 ms, and by default never.
    fn tick_interval(&self) -> Option<Duration> {
        None
    }

    /// How much of the history is kept, for admins to read and undo.
    fn history_limit(&self) -> HistoryLimit {
        HistoryLimit::default()
    }

    /// Runs once, when the database is first published. An error refuses the publishing.
    fn on_init(&self, ctx: &ReducerContext) -> Result<()> {
        Ok(())
    }

    /// Runs after the first publishing, and soon after every restart or republish, in a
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
    /// nothing, and after a panic the player still goes offline.
    fn on_disconnect(&self, ctx: &ReducerContext) -> Result<()> {
        Ok(())
    }

    /// Runs before any command of a player, and in each [`charge_action`](crate::api::charge_action).
    fn before_action(
        &self,
        ctx: &ReducerContext,
        player: Identity,
        command: &Command,
    ) -> Result<()> {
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

    /// Runs before any blocks change, by any cause. It may change none itself. Refusing an undo, a
    /// respawn or more of a flood stops that alone, and does not undo what this hook has written.
    fn before_change(&self, ctx: &ReducerContext, change: &BlockChange) -> Result<()> {
        Ok(())
    }

    /// Runs once they have changed, with their light.
    fn after_change(&self, ctx: &ReducerContext, change: &BlockChange) -> Result<()> {
        Ok(())
    }

    /// Runs before a craft takes its ingredients.
    fn before_craft(&self, ctx: &ReducerContext, player: Identity, recipe: &Recipe) -> Result<()> {
        Ok(())
    }

    /// Runs before a player moves, unless the blocks round them have changed and leave no choice.
    /// If it moves them itself, that takes the place of the move.
    fn before_move(&self, ctx: &ReducerContext, movement: &Move) -> Result<()> {
        Ok(())
    }

    /// Runs once a player has moved, for any cause but joining.
    fn after_move(&self, ctx: &ReducerContext, movement: &Move) -> Result<()> {
        Ok(())
    }

    /// Runs before a player enters a dimension in any way but a teleport.
    fn before_enter(&self, ctx: &ReducerContext, player: Identity, dimension: u32) -> Result<()> {
        Ok(())
    }

    /// Runs when a player uses something within their reach, other than a door or a container.
    fn on_use(&self, ctx: &ReducerContext, used: &Use) -> Result<()> {
        Ok(())
    }

    /// Runs before a player opens or shuts a door, and before they open a container, move items
    /// through its window, or dig it up with something in it.
    fn before_open(&self, ctx: &ReducerContext, used: &Use) -> Result<()> {
        Ok(())
    }

    /// Runs when a player attacks, uses what they hold, or does a named action.
    fn on_action(&self, ctx: &ReducerContext, action: &Action) -> Result<()> {
        Ok(())
    }

    /// Runs when a player presses a button of the panel that is open for them.
    fn on_press(&self, ctx: &ReducerContext, press: &Press) -> Result<()> {
        Ok(())
    }

    /// Runs for a line of chat that starts with `/`, with its first word in lower case and the rest.
    /// Nobody else gets the line.
    fn on_command(
        &self,
        ctx: &ReducerContext,
        player: Identity,
        name: &str,
        rest: &str,
    ) -> Result<()> {
        Ok(())
    }

    /// Who hears any other line, beside its speaker: up to 256, or with `None` everybody.
    fn audience(
        &self,
        ctx: &ReducerContext,
        speaker: Identity,
        text: &str,
    ) -> Result<Option<Vec<Identity>>> {
        Ok(None)
    }

    /// Runs every [`tick_interval`](Self::tick_interval), for each world in which somebody is
    /// online. An error undoes that world's tick, and is logged.
    fn on_tick(&self, ctx: &ReducerContext, tick: &Tick) -> Result<()> {
        Ok(())
    }

    /// Runs once a chunk has been generated and stored, or reset. Its neighbours may not exist yet.
    fn on_chunk_generated(&self, ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<()> {
        Ok(())
    }

    /// Runs before a stored chunk is reset, or goes with its world. Clear your rows of it here.
    fn on_chunk_removed(&self, ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<()> {
        Ok(())
    }

    /// Runs just after a new world's first chunks are made, in a transaction of its own.
    fn on_world_ready(&self, ctx: &ReducerContext, dimension: u32) -> Result<()> {
        Ok(())
    }

    /// Runs in its place for a world that cannot be made. That keeps its dimension until it is deleted.
    fn on_world_failed(&self, ctx: &ReducerContext, dimension: u32, cause: &str) -> Result<()> {
        Ok(())
    }

    /// Runs as a player leaves for another database, and gives what the game sends with them. An
    /// error keeps them here.
    fn on_leave(&self, ctx: &ReducerContext, player: Identity) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// Runs once they have arrived with that `luggage`. An error sends them back, where it runs again.
    fn on_arrive(&self, ctx: &ReducerContext, player: Identity, luggage: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Runs once a `guest` has signed in, and the `account` has their player. Move your rows of
    /// them here. Each other database runs it when the account next arrives there.
    fn on_adopt(&self, ctx: &ReducerContext, guest: Identity, account: Identity) -> Result<()> {
        Ok(())
    }

    /// Runs when the last of a world's chunks has gone.
    fn on_world_deleted(&self, ctx: &ReducerContext, dimension: u32) -> Result<()> {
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
