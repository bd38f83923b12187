//! The generator and the rules as the studio's wasm. It is a file of its own, so that a player does
//! not download it.

mod atlas;
mod draft;
mod sandbox;

use hexfall_web_values::convert;
