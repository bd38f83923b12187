//! Hexfall's tables, reducers and jobs, as a library for your SpacetimeDB module.
//!
//! Implement [`Game`], name it in [`module!`], and reach the world through [`api`]. Your own
//! tables and reducers go beside them. `hexfall new-game` writes such a crate.
//!
//! Inside, each of these imports only from those before it:
//!
//! | Module | Job |
//! |---|---|
//! | `compat` | What differs between SpacetimeDB 1.x and 2.x |
//! | `tables` | Every table |
//! | `store` | The tables as `hexfall-sim` sees them, and what is cached from them |
//! | `game` | The [`Game`] trait, and the rules with its hooks |
//! | `api` | What a game calls |
//! | `jobs` | Scheduled work |
//! | `reducers` | What clients and the host call |

#[cfg(feature = "spacetimedb-1")]
pub extern crate spacetimedb;
#[cfg(not(feature = "spacetimedb-1"))]
pub extern crate spacetimedb_2 as spacetimedb;

pub mod api;
mod compat;
mod game;
mod jobs;
mod reducers;
mod store;
mod tables;

pub use anyhow::{self, Result};
pub use game::Game;
#[doc(hidden)]
pub use game::register;
pub use hexfall_sim::Recipe;
pub use {
    hexfall_hex as hex, hexfall_sim as sim, hexfall_world as world, hexfall_worldgen as worldgen,
};
