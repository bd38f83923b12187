//! Passes the rules' events to the game, with the real context.

use std::cell::Cell;

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Command, HistoryLimit, Hooks, Recipe, Refusal, Result, Sim};
use spacetimedb::Identity;

use super::{Action, BlockChange, Edit, Game, Harvest, Move, Press, Tick, Use, game};
use crate::store::Database;

/// How many hooks may run inside one another. Many more would overflow the stack.
const DEEPEST: u32 = 16;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Runs one of the game's hooks, and makes a refusal of its error.
pub fn hook<T>(call: impl FnOnce(&dyn Game) -> anyhow::Result<T>) -> Result<T> {
    let depth = DEPTH.get();
    if depth == DEEPEST {
        return Err(Refusal::Game(format!(
            "the game's hooks set one another off more than {DEEPEST} deep"
        )));
    }
    DEPTH.set(depth + 1);
    let outcome = call(game());
    DEPTH.set(depth);
    outcome.map_err(|error| Refusal::Game(error.to_string()))
}

pub(super) struct GameHooks;

macro_rules! pass_on {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {
        impl<'a> Hooks<Database<'a>> for GameHooks {
            fn history_limit(&self) -> HistoryLimit {
                game().history_limit()
            }

            fn audience(
                &self,
                sim: &Sim<Database<'a>>,
                speaker: Identity,
                text: &str,
            ) -> Result<Option<Vec<Identity>>> {
                hook(|game| game.audience(sim.store().0, speaker, text))
            }

            $(fn $name(&self, sim: &Sim<Database<'a>>, $($argument: $type),*) -> Result {
                hook(|game| game.$name(sim.store().0, $($argument),*))
            })*
        }
    };
}

pass_on! {
    before_action(player: Identity, command: &Command);
    on_join(player: Identity, is_newcomer: bool);
    before_harvest(harvest: &Harvest);
    after_harvest(harvest: &Harvest);
    before_edit(edit: &Edit);
    after_edit(edit: &Edit);
    before_change(change: &BlockChange);
    after_change(change: &BlockChange);
    before_craft(player: Identity, recipe: &Recipe);
    before_move(movement: &Move);
    after_move(movement: &Move);
    before_enter(player: Identity, dimension: u32);
    on_use(used: &Use);
    before_open(used: &Use);
    on_action(action: &Action);
    on_press(press: &Press);
    on_command(player: Identity, name: &str, rest: &str);
    on_tick(tick: &Tick);
    on_chunk_generated(chunk: ChunkCoordinates);
    on_chunk_removed(chunk: ChunkCoordinates);
}
