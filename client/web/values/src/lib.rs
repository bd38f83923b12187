//! The values that Hexfall's wasm trades with JavaScript, in the package and in the studio alike.
//!
//! Rows and calls cross as bytes. A place is in the space of
//! `hexfall-mesh`, and a chunk is named by its id. `src/types.ts` has the types of all the values.

#![allow(missing_docs, reason = "`src/types.ts` documents them")]

pub mod convert;
pub mod sending;
