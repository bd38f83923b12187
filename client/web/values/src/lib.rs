//! The values that Hexfall's wasm trades with JavaScript, in the package and in the studio alike.
//!
//! Rows come and go in the shape that the TypeScript SDK gives them. A place is in the space of
//! `hexfall-mesh`, and a chunk is named by its id. `src/types.ts` has the types of all the values.

#![allow(
    missing_docs,
    reason = "the names are those of the tables and reducers"
)]

pub mod convert;
pub mod rows;
