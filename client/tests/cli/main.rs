//! The `hexfall` command, run as a user runs it, with no server.

#![cfg(test)]

mod authoring;
mod definition_files;
mod exports;
mod failed_writes;
mod folder;
mod inspect;
mod manual;
mod map_and_check;
mod new_game;
mod schema;
mod schema_keys;
mod screenshot;
mod zips;
