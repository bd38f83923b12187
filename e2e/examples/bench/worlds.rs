//! The worlds that are measured. All have the terrain of the `default` preset.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use hexfall::bindings::ResourceNode;
use hexfall_e2e::{Bound, Database, programs};
use hexfall_hex::{ChunkCoordinates, WorldSize};
use hexfall_world::{Catalog, MemoryWorld, NewChunk};
use hexfall_worldgen::{Definition, Plan, Recipe};
use serde_json::json;

pub const SEED: u64 = 42;

pub fn bare_module() -> PathBuf {
    programs::module().with_file_name("hexfall_bare_module.wasm")
}

/// A square world's plan, made natively.
pub fn plan(preset: &str, side: u32) -> Result<Plan> {
    let definition = Arc::new(Definition::preset(preset)?);
    let recipe = Recipe::new(definition, SEED, WorldSize::new(side, side)?);
    Ok(Plan::new(Arc::new(recipe))?)
}

/// The lit chunks within `radius` of the start.
pub fn round_the_start(plan: &Plan, radius: u16) -> Result<MemoryWorld> {
    let (definition, size) = (plan.recipe().definition(), plan.recipe().size());
    let near = ChunkCoordinates::from_hex(plan.start().to_hex(), 0).within(radius);
    let near: Vec<_> = near.filter(|&chunk| size.contains_chunk(chunk)).collect();
    let chunks: Vec<_> = plan.chunks(&near)?.iter().map(NewChunk::from).collect();

    let mut world = MemoryWorld::new(Arc::new(Catalog::from_definition(definition)), 0, size);
    world.add_chunks(&chunks)?;
    Ok(world)
}

/// Stores `default` with `changes` as the definition `name`.
pub fn define(database: &Database, name: &str, changes: &str) {
    let toml = format!("extends = \"default\"\n{changes}");
    database.owner().must("set_definition", json!([name, toml]));
}

/// A database with a small world in dimension 0, and a tree there that outlasts any benchmark.
pub fn with_endless_tree() -> Result<(Database, u64)> {
    let database = Database::start();
    define(
        &database,
        "endless",
        "[[resources]]\nname = \"oak\"\namount = 1000000",
    );
    database.generate(0, "endless", SEED, 8, 8);
    let query = "SELECT * FROM resource_node WHERE current_amount = 1000000";
    let trees: Vec<ResourceNode> = database.owner().rows(query);
    let tree = trees.first().context("the world has no oak")?.id;
    Ok((database, tree))
}
