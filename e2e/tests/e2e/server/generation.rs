//! The module stores exactly what the native crates make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall::bindings::{ResourceNode, SectionLight, TerrainCell, TerrainChunk};

use hexfall_e2e::{Bound, Database};
use hexfall_hex::{CellIndex, ChunkCoordinates, ChunkId, HexCoordinates, WorldSize};
use hexfall_world::{Catalog, MemoryWorld, NewChunk, SectionRow};
use hexfall_worldgen::{Chunk, Definition, Plan, Recipe};
use serde_json::json;

use super::garden;
use super::tables::{self};

fn rows_of<T>(db: &Database, table: &str, dimension: u32) -> Vec<T>
where
    T: spacetimedb_sats::de::DeserializeOwned,
{
    let (first, last) = (dimension * 1_000_000, (dimension + 1) * 1_000_000);
    let query = format!("SELECT * FROM {table} WHERE chunk_id > {first} AND chunk_id <= {last}");
    db.owner().rows(&query)
}

/// Compares every stored chunk of `dimension` with native terrain, resources and light.
fn assert_matches_native(db: &Database, dimension: u32, recipe: Recipe) {
    let plan = Plan::new(Arc::new(recipe)).unwrap();
    assert_eq!(db.start_of(dimension), plan.start());
    let stored: Vec<TerrainChunk> = rows_of(db, "terrain_chunk", dimension);
    let place = |row: &TerrainChunk| ChunkCoordinates::new(row.chunk_x, row.chunk_z, row.dimension);
    let chunks = plan
        .chunks(&stored.iter().map(place).collect::<Vec<_>>())
        .unwrap();

    for (row, chunk) in stored.iter().zip(&chunks) {
        assert_eq!(row.chunk_id, chunk.coordinates.to_index().unwrap().get());
        assert_eq!(
            (row.is_generated, row.generation_seed),
            (true, plan.recipe().seed())
        );
        assert_eq!(row.biome_distribution, chunk.terrain.biome_distribution());
        assert!(
            crate::voxels::terrain(db, row) == *chunk.terrain,
            "chunk {}",
            chunk.coordinates
        );
    }
    let mut nodes: Vec<ResourceNode> = rows_of(db, "resource_node", dimension);
    let mut native_nodes: Vec<ResourceNode> = chunks.iter().flat_map(nodes_of).collect();
    nodes.sort_by_key(|node| node.id);
    native_nodes.sort_by_key(|node| node.id);
    assert!(nodes == native_nodes, "the resources differ");

    let light: Vec<SectionLight> = rows_of(db, "section_light", dimension);
    let light: BTreeMap<u64, Vec<u8>> = light.into_iter().map(|row| (row.id, row.data)).collect();
    assert!(
        light == native_light(plan.recipe(), dimension, &chunks),
        "the light differs"
    );
}

fn nodes_of(chunk: &Chunk) -> impl Iterator<Item = ResourceNode> {
    let chunk_id = chunk.coordinates.to_index().unwrap().get();
    chunk.resources.iter().map(move |placed| ResourceNode {
        id: chunk_id as u64 * 1024 + placed.origin.cell_index().get() as u64,
        chunk_id,
        hex_x: placed.origin.x,
        y: placed.y,
        hex_z: placed.origin.z,
        resource_def_id: placed.resource_def_id,
        clump_id: placed.clump_id,
        facing: placed.facing,
        current_amount: placed.amount,
        max_amount: placed.amount,
        is_depleted: false,
        respawn_at: None,
    })
}

/// Lights all the chunks at once, where the module took them a few at a time.
fn native_light(recipe: &Recipe, dimension: u32, chunks: &[Chunk]) -> BTreeMap<u64, Vec<u8>> {
    let catalog = Arc::new(Catalog::from_definition(recipe.definition()));
    let chunks: Vec<NewChunk> = chunks.iter().map(NewChunk::from).collect();
    let changes = MemoryWorld::new(catalog, dimension, recipe.size()).add_chunks(&chunks);
    let rows = changes.unwrap().light.into_iter();
    rows.flat_map(|row| {
        SectionRow {
            section: row.section,
            data: row.data.unwrap(),
        }
        .split()
    })
    .collect()
}

#[test]
fn every_preset_has_the_same_bytes_in_the_module_as_natively() {
    let db = Database::start();
    let worlds = [
        (0, "default", 42, 8, 8),
        (1, "archipelago", u64::MAX, 7, 3),
        (2, "highlands", 1 << 32, 1, 9),
        (3, "flat", 0, 2, 2),
        (4, "caverns", 7, 3, 2),
        (999, "default", 0, 1, 1),
    ];
    for (dimension, preset, seed, width, height) in worlds {
        let args = json!([dimension, preset, seed, width, height]);
        db.owner().must("generate_dimension", args);
    }
    for (dimension, preset, seed, width, height) in worlds {
        db.wait_until_ready(dimension);
        let status = tables::status(&db, dimension).unwrap();
        assert_eq!(
            (status.chunks_generated, status.progress),
            (width * height, 1.0)
        );
        let definition = Arc::new(Definition::preset(preset).unwrap());
        let size = WorldSize::new(width, height).unwrap();
        assert_matches_native(&db, dimension, Recipe::new(definition, seed, size));
    }
}

#[test]
fn a_partly_made_world_starts_round_its_start_and_takes_chunks_in_any_order() {
    let toml = "extends = 'default'\nrules.pregenerate_chunks = 9";
    let db = garden::open_with(toml, 24);
    let stored: Vec<TerrainChunk> = rows_of(&db, "terrain_chunk", 0);
    let stored: BTreeSet<_> = stored
        .iter()
        .map(|row| (row.chunk_x, row.chunk_z))
        .collect();
    let centre = ChunkCoordinates::from_hex(db.start_of(0).to_hex(), 0);
    assert_eq!(
        stored,
        centre.surrounding().map(|chunk| (chunk.x, chunk.z)).into()
    );

    for (x, z) in [(12, 12), (13, 13), (0, 23), (13, 12), (12, 12)] {
        db.stranger().must("get_chunk_data", json!([x, z]));
    }
    let twice_over = [11_012, 11_013, 11_012, 12_013, 11_013];
    db.stranger().must("request_chunks", json!([twice_over]));
    hexfall_e2e::wait_until("the queue to empty", || db.count("chunk_queue") == 0);
    assert_eq!(
        db.count("chunk_light WHERE chunk_id = 11012 OR chunk_id = 11013"),
        2
    );

    let definition = Arc::new(Definition::from_toml(toml).unwrap());
    assert_matches_native(
        &db,
        0,
        Recipe::new(definition, 1, WorldSize::new(24, 24).unwrap()),
    );
}

#[test]
fn cell_rows_repeat_their_chunks_vectors() {
    let db = Database::with_world("default", 42, 8, 8);
    db.stranger().must("get_chunk_data", json!([3, 4]));
    let chunk = db
        .owner()
        .sql("SELECT * FROM terrain_chunk WHERE chunk_id = 4004")
        .remove(0);
    let query = "SELECT * FROM terrain_cell WHERE chunk_id = 4004";
    let cells = db.owner().sql(query);
    assert_eq!(cells.len(), 1024);

    for cell in cells {
        let index = cell["cell_index"].as_u64().unwrap() as usize;
        let fields = cell.iter().filter(|(name, _)| *name != "chunk_id");
        let shared = fields.filter_map(|(name, value)| Some((value, chunk.get(name)?)));
        let compared = shared.inspect(|&(value, vector)| match vector.as_str() {
            Some(hex) => assert_eq!(
                *value,
                u8::from_str_radix(&hex[2 * index..][..2], 16).unwrap()
            ),
            None => assert_eq!(*value, vector[index]),
        });
        assert_eq!(compared.count(), 12);
    }
    let coordinates = ChunkCoordinates::from_index(ChunkId::new(4004).unwrap());
    for cell in db.owner().rows::<TerrainCell>(query) {
        let hex = coordinates.hex_at(CellIndex::new(cell.cell_index.into()).unwrap());
        assert_eq!(HexCoordinates::new(cell.hex_x, cell.hex_z), hex);
        assert_eq!(cell.id, 4004 * 1024 + u64::from(cell.cell_index));
    }
}

#[test]
fn the_cell_window_holds_the_start_and_the_64_chunks_last_asked_for() {
    let db = garden::open_with("extends = 'flat'\nrules.pregenerate_chunks = 1", 40);
    let cells = |chunk_id: i64| db.count(&format!("terrain_cell WHERE chunk_id = {chunk_id}"));
    let start = ChunkCoordinates::from_hex(db.start_of(0).to_hex(), 0);
    let ask = |x: i32, z: i32| db.owner().must("get_chunk_data", json!([x, z]));
    assert_eq!(db.count("terrain_cell"), 1024);

    ask(start.x, start.z);
    (0..64).for_each(|n| ask(n % 40, n / 40));
    ask(0, 0);
    ask(0, 39);

    assert_eq!(db.count("terrain_cell"), 65 * 1024);
    let kept = [start.to_index().unwrap().get(), 1, 2, 3, 39_001].map(cells);
    assert_eq!(kept, [1024, 1024, 0, 1024, 1024]);
    assert_eq!(db.count("terrain_chunk WHERE chunk_id = 2"), 1);
}
