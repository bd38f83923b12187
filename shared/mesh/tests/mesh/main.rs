//! Meshes of generated and edited worlds.
#![allow(clippy::unwrap_used)]

mod caves;
mod dress;
mod faces;
mod far;
mod scene;
mod updates;
