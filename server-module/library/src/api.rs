//! What a game's own rules can see and do. `docs/game-rules.md` shows it in use.
//!
//! Return an error, and the host undoes the whole call.

/// Declares functions that take the context, and call the method of [`Sim`](hexfall_sim::Sim) that
/// has their name.
macro_rules! from_sim {
    ($($(#[$about:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {
        $($(#[$about])*
        pub fn $name(ctx: &spacetimedb::ReducerContext, $($argument: $type),*) -> anyhow::Result<$answer> {
            Ok(crate::game::sim(ctx).$name($($argument),*)?)
        })*
    };
}

mod entities;
mod files;
mod land;
mod players;
mod worlds;

pub use hexfall_sim::{
    Aimed, Cause, Column, Command, EditKind, Entity, HistoryLimit, Holder, Meter, MoveCause, Node,
    Outline, Panel, PanelPart, Quoted, Region, Target, Thing, Verb, Weather,
};
pub use hexfall_world::{ChangedVoxel, Path, Prices};
pub use hexfall_worldgen::WaterBodyType;
pub use hexfall_worldgen::definition::Definition;

pub use crate::game::{Action, BlockChange, Edit, Harvest, Move, Press, Tick, Use, sim};
pub use crate::tables::ItemStack;
pub use entities::*;
pub use files::WorldFiles;
pub use land::*;
pub use players::*;
pub use worlds::*;
