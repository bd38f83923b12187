//! The tables as the rules see them, and what is cached from them.

mod call;
pub mod cell_window;
pub mod chunks;
pub mod cluster;
mod containers;
pub mod counters;
mod database;
pub mod definitions;
mod dimension;
mod entities;
pub mod feed;
pub mod files;
pub mod floods;
pub mod format;
pub mod history;
pub mod inventory;
pub mod land_cache;
pub mod listings;
mod live_world;
mod nodes;
pub mod outbox;
pub mod own_feed;
pub mod packing;
mod params;
pub mod places;
pub mod plan;
pub mod players;
pub mod queue;
mod recipes;
mod screens;
pub mod sections;
pub mod settings;
pub mod status;
pub mod talk;
pub mod tasks;
pub mod time;
pub mod weather;
mod work;
pub mod worlds;

pub use database::Database;
pub use dimension::StoredDimension;
pub use live_world::LiveWorld;

/// Converts both ways between a row's type and the rules' own, which have the same fields.
macro_rules! mirror {
    ($row:ty, $own:ty: $($field:ident),*) => {
        mirror!($row => $own: $($field),*);
        mirror!($own => $row: $($field),*);
    };
    ($from:ty => $to:ty: $($field:ident),*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                Self { $($field: value.$field),* }
            }
        }
    };
}
use mirror;
