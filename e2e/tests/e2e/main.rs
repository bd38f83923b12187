//! Hexfall on a real SpacetimeDB host: the real wasm, the real SDK and the real CLI.

// Lets clippy allow `unwrap` in the helpers as it does in the tests.
#![cfg(test)]

mod admin;
mod check_server;
mod cluster;
mod exports;
mod game;
mod light;
mod own_world;
mod proxy;
mod screenshot;
mod scripts;
mod sdk;
mod server;
mod sessions;
mod tables;
mod typescript;
mod voxels;
