//! Hexfall's crates as the browser's wasm. It converts values, and decides nothing.
//!
//! Rows come and go in the shape that the TypeScript SDK gives them. A place is in the space of
//! `hexfall-mesh`, and a chunk is named by its id. `src/types.ts` has the types of all the values.

mod convert;
mod entities;
mod land;
mod look;
mod mesher;
mod packing;
mod rain;
mod rows;
mod sandbox;
mod studio;
mod walker;
