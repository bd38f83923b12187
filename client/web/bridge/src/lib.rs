//! Hexfall's crates as the browser's wasm. It has no rule of play. It converts values, and picks
//! what the page draws: the far land's detail, its maps, and where the rain lands.

mod art;
mod entities;
mod far_land;
mod land;
mod look;
mod mesher;
mod packing;
mod rain;
mod session;
mod spares;
mod verbs;
mod walker;

use hexfall_web_values::convert;
