//! Hexfall on a real SpacetimeDB host: the real wasm, the real SDK and the real CLI.

mod own_world;
