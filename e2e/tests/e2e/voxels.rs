//! A database's voxels, read with SQL and held to the plain reference.

#[expect(dead_code, reason = "the world crate's tests use the rest")]
#[path = "../../../shared/world/tests/world/reference.rs"]
pub mod reference;

use std::sync::Arc;

use hexfall::bindings::*;
use hexfall::net::rows;
use hexfall_e2e::{Bound, Database};
use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_world::{MemoryWorld, SectionRow};
use hexfall_worldgen::{Terrain, Underground};

use reference::Reference;

/// A chunk's terrain, with its caves and ore.
pub fn terrain(database: &Database, row: &TerrainChunk) -> Terrain {
    let query = format!(
        "SELECT * FROM world_underground WHERE chunk_id = {}",
        row.chunk_id
    );
    let stored = database.owner().rows::<WorldUnderground>(&query).pop();
    let underground = stored.map(|stored| Underground::from_bytes(&stored.data).unwrap());
    Terrain {
        underground: underground.unwrap_or_default(),
        ..rows::terrain(row)
    }
}

/// All that the database holds of dimension 0.
pub fn download(database: &Database) -> MemoryWorld {
    let owner = database.owner();
    let params = &owner.rows::<WorldGenParams>("SELECT * FROM world_gen_params WHERE id = 0")[0];
    let (catalog, size) = (rows::catalog(params).unwrap(), rows::size(params).unwrap());
    let mut world = MemoryWorld::new(Arc::new(catalog), 0, size);
    let select = |table| format!("SELECT * FROM {table} WHERE chunk_id < 1000000");
    let nodes = owner.rows::<ResourceNode>(&select("resource_node"));
    // The two tables have the same columns.
    let [light, edits] =
        ["section_light", "section_edit"].map(|table| owner.rows::<SectionLight>(&select(table)));
    for row in owner.rows::<TerrainChunk>(&select("terrain_chunk")) {
        let chunk = ChunkCoordinates::from_index(ChunkId::new(row.chunk_id).unwrap());
        let own = nodes.iter().filter(|node| node.chunk_id == row.chunk_id);
        world.put_terrain(chunk, Arc::new(terrain(database, &row)));
        world.put_resources(chunk, own.map(rows::resource).collect());
        let sections = |table: &[SectionLight]| {
            let own = table.iter().filter(|part| part.chunk_id == row.chunk_id);
            SectionRow::join(chunk, own.map(|part| (part.section_y, part.data.clone())))
        };
        sections(&light)
            .into_iter()
            .for_each(|row| world.put_light(row.section, Some(row.data)));
        sections(&edits)
            .into_iter()
            .for_each(|row| world.put_edits(row.section, Some(row.data)));
    }
    world
}

/// Asserts that the stored water and light equal the reference's, and gives the world.
pub fn assert_exact(database: &Database, when: &str) -> MemoryWorld {
    let world = download(database);
    Reference::new(world.catalog().rows(), &world).assert_rows_of(&world, when);
    world
}
