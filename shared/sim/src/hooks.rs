//! What the rules tell a game, and where it can refuse.

use hexfall_hex::ChunkCoordinates;

use crate::{
    Action, BlockChange, Command, Edit, Harvest, HistoryLimit, Move, Press, Recipe, Result, Sim,
    Store, Tick, Use,
};

/// A game's own rules. Each hook runs inside the command, and a refusal undoes all of it.
#[expect(unused_variables, reason = "the defaults name their arguments")]
pub trait Hooks<S: Store> {
    /// How much of the history is kept.
    fn history_limit(&self) -> HistoryLimit {
        HistoryLimit::default()
    }

    /// Runs before any command, once the gate has let it through.
    fn before_action(&self, sim: &Sim<S>, sender: S::Id, command: &Command) -> Result {
        Ok(())
    }

    /// Runs after every join. `is_newcomer` is true once for each player.
    fn on_join(&self, sim: &Sim<S>, player: S::Id, is_newcomer: bool) -> Result {
        Ok(())
    }

    /// Runs before a harvest changes anything.
    fn before_harvest(&self, sim: &Sim<S>, harvest: &Harvest<S::Id>) -> Result {
        Ok(())
    }

    /// Runs once a harvest has changed the node, the inventory and the light.
    fn after_harvest(&self, sim: &Sim<S>, harvest: &Harvest<S::Id>) -> Result {
        Ok(())
    }

    /// Runs before a dig or a placement changes anything.
    fn before_edit(&self, sim: &Sim<S>, edit: &Edit<S::Id>) -> Result {
        Ok(())
    }

    /// Runs once a dig or a placement has changed the block, the light and the inventory.
    fn after_edit(&self, sim: &Sim<S>, edit: &Edit<S::Id>) -> Result {
        Ok(())
    }

    /// Runs before any blocks change, and may change none itself.
    fn before_change(&self, sim: &Sim<S>, change: &BlockChange<S::Id>) -> Result {
        Ok(())
    }

    /// Runs once they have changed, with their light.
    fn after_change(&self, sim: &Sim<S>, change: &BlockChange<S::Id>) -> Result {
        Ok(())
    }

    /// Runs before a craft takes its ingredients.
    fn before_craft(&self, sim: &Sim<S>, player: S::Id, recipe: &Recipe) -> Result {
        Ok(())
    }

    /// Runs before a player moves, unless the blocks round them have changed and leave no choice.
    /// If it moves them itself, that takes the place of the move.
    fn before_move(&self, sim: &Sim<S>, movement: &Move<S::Id>) -> Result {
        Ok(())
    }

    /// Runs once a player has moved, for any cause but joining.
    fn after_move(&self, sim: &Sim<S>, movement: &Move<S::Id>) -> Result {
        Ok(())
    }

    /// Runs before a player enters a dimension in any way but a teleport.
    fn before_enter(&self, sim: &Sim<S>, player: S::Id, dimension: u32) -> Result {
        Ok(())
    }

    /// Runs when a player uses something within their reach, other than a door or a container.
    fn on_use(&self, sim: &Sim<S>, used: &Use<S::Id>) -> Result {
        Ok(())
    }

    /// Runs before a player opens or shuts a door, and before they open a container, move items
    /// through its window, or dig it up with something in it.
    fn before_open(&self, sim: &Sim<S>, used: &Use<S::Id>) -> Result {
        Ok(())
    }

    /// Runs when a player attacks, uses what they hold, or does a named action.
    fn on_action(&self, sim: &Sim<S>, action: &Action<S::Id>) -> Result {
        Ok(())
    }

    /// Runs when a player presses a button of the panel that is open for them.
    fn on_press(&self, sim: &Sim<S>, press: &Press<S::Id>) -> Result {
        Ok(())
    }

    /// Runs for a line of chat that starts with `/`, with its first word in lower case and the rest.
    fn on_command(&self, sim: &Sim<S>, player: S::Id, name: &str, rest: &str) -> Result {
        Ok(())
    }

    /// Who hears any other line, beside its speaker. With `None`, everybody does.
    fn audience(&self, sim: &Sim<S>, speaker: S::Id, text: &str) -> Result<Option<Vec<S::Id>>> {
        Ok(None)
    }

    /// Runs in each [`Sim::tick`], for each world in which somebody is online.
    fn on_tick(&self, sim: &Sim<S>, tick: &Tick<S::Id>) -> Result {
        Ok(())
    }

    /// Runs once a chunk has been generated and stored, or reset.
    fn on_chunk_generated(&self, sim: &Sim<S>, chunk: ChunkCoordinates) -> Result {
        Ok(())
    }

    /// Runs before a stored chunk is reset, or goes with its world.
    fn on_chunk_removed(&self, sim: &Sim<S>, chunk: ChunkCoordinates) -> Result {
        Ok(())
    }
}

/// A game that adds no rules.
pub struct NoHooks;

impl<S: Store> Hooks<S> for NoHooks {}
