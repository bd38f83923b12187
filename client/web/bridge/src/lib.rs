//! Hexfall's crates as the browser's wasm. It converts values, and decides nothing.

mod art;
mod entities;
mod far_land;
mod land;
mod look;
mod mesher;
mod packing;
mod rain;
mod session;
mod verbs;
mod walker;

use hexfall_web_values::convert;
