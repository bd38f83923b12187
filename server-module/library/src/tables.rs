//! Every table. A released one never changes: `migrations/README.md` says why.

#![allow(dead_code, reason = "some indexes serve only the queries of clients")]

mod chunk;
mod cluster;
mod database;
mod feed;
mod files;
mod history;
mod identity;
mod params;
mod things;
mod visibility;
mod world;

pub use chunk::*;
pub use cluster::*;
pub use database::*;
pub use feed::*;
pub use files::*;
pub use history::*;
pub use identity::*;
pub use params::*;
pub use things::*;
pub use world::*;

/// Declares tables, each as `table NAME [OPTIONS];` and its row.
///
/// Tables that belong to a world are declared after a function's signature, each with `by COLUMN`.
/// That function deletes the rows of them all whose column holds its key, and gives their number.
/// So a new table cannot be left out when a world goes.
macro_rules! tables {
    (
        $(#[$about:meta])* pub fn $sweep:ident($key:ty);
        $(
            table $name:ident by $column:ident $options:tt;
            $(#[$($attribute:tt)*])* pub struct $row:ident $fields:tt
        )*
    ) => {
        tables! { $(table $name $options; $(#[$($attribute)*])* pub struct $row $fields)* }

        $(#[$about])*
        pub fn $sweep(ctx: &spacetimedb::ReducerContext, key: $key) -> u64 {
            [$(u64::from(ctx.db.$name().$column().delete(key))),*].into_iter().sum()
        }
    };
    ($(
        table $name:ident $options:tt $(index $index:ident $columns:tt)*;
        $(#[$($attribute:tt)*])* pub struct $row:ident $fields:tt
    )*) => {
        $($crate::compat::table! {
            $name $options [$($index: $columns)*]
            $(#[$($attribute)*])* pub struct $row $fields
        })*
    };
}
use tables;
