//! Light in generated worlds.

use std::collections::BTreeSet;
use std::sync::Arc;

use hexfall_hex::{CellIndex, VoxelCoordinates, WorldSize};
use hexfall_world::{Catalog, MemoryWorld, NewChunk, SectionRow, WorldStore};
use hexfall_worldgen::definition::PRESET_NAMES;
use hexfall_worldgen::{Definition, Plan, Recipe};

use crate::fixtures::Sandbox;

/// An empty world, and all the chunks that belong in it.
fn generate(preset: &str, side: u32) -> (MemoryWorld, Vec<NewChunk>) {
    generate_from(Definition::preset(preset).unwrap(), side)
}

fn generate_from(definition: Definition, side: u32) -> (MemoryWorld, Vec<NewChunk>) {
    let definition = Arc::new(definition);
    let catalog = Arc::new(Catalog::from_definition(&definition));
    let size = WorldSize::new(side, side).unwrap();
    let plan = Plan::new(Arc::new(Recipe::new(definition, 42, size))).unwrap();
    let chunks = plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap();
    let chunks = chunks.iter().map(NewChunk::from).collect();
    (MemoryWorld::new(catalog, 0, size), chunks)
}

fn light_rows(world: &MemoryWorld) -> Vec<SectionRow> {
    world
        .chunks()
        .flat_map(|chunk| world.light(chunk))
        .collect()
}

#[test]
fn every_preset_is_lit_as_the_reference_lights_it() {
    for preset in PRESET_NAMES {
        let (mut world, chunks) = generate(preset, 5);
        assert_eq!(Catalog::new(world.catalog().rows().clone()).err(), None);
        world.add_chunks(&chunks).unwrap();
        world.assert_equals_the_reference();
    }
}

#[test]
fn stored_light_does_not_depend_on_the_order_of_arrival() {
    let (empty, chunks) = generate("default", 8);
    let mut together = empty.clone();
    let changes = together.add_chunks(&chunks).unwrap();
    let expected = light_rows(&together);
    assert_eq!(
        changes.light.len(),
        expected.len(),
        "each section is written once"
    );

    // Each stride is odd, and so visits all 64 chunks.
    for (stride, batch) in [(1, 1), (63, 1), (27, 1), (11, 5)] {
        let order = (0..64).map(|n| chunks[n * stride % 64].clone());
        let mut world = empty.clone();
        for batch in Vec::from_iter(order).chunks(batch) {
            world.add_chunks(batch).unwrap();
        }
        assert!(light_rows(&world) == expected, "stride {stride}");
    }
}

#[test]
fn the_default_world_averages_at_most_8_kb_of_light_a_chunk() {
    let (mut world, chunks) = generate("default", 32);
    world.add_chunks(&chunks).unwrap();
    let bytes: usize = light_rows(&world).iter().map(|row| row.data.len()).sum();
    assert!(
        bytes / chunks.len() <= 8000,
        "{} bytes a chunk",
        bytes / chunks.len()
    );
}

#[test]
fn a_structure_that_spans_three_chunks_each_way_is_lit_as_the_reference_lights_it_in_any_order() {
    let text = "extends = 'flat'\n[[resources]]\nid = 1\nname = 'hall'\ntype = 'structure'\n\
                shape = [{ block = 'stone', radius = 26.8, y = 70 }, { block = 'lamp', at = [[31, 0], [-31, 0], [0, -31]] }]\n\
                [[places]]\nname = 'a'\nat = [0.5, 0.5]\nstructure = 'hall'\nfacing = 'north east'";
    let (mut world, chunks) = generate_from(Definition::from_toml(text).unwrap(), 3);
    for chunk in [0, 5, 4, 8, 1, 3, 7, 2, 6] {
        world.add_chunks(&chunks[chunk..=chunk]).unwrap();
    }
    world.assert_equals_the_reference();
    let origin = chunks[4].resources[0].origin;
    let lamp = VoxelCoordinates::new(origin.x + 31, origin.y, origin.z - 31);
    assert_eq!(
        world.block_at(lamp),
        world.catalog().block_named("lamp").unwrap().id
    );
}

#[test]
fn snow_falls_on_the_biomes_that_say_so() {
    let (world, chunks) = generate("default", 5);
    let mut snowy = BTreeSet::new();
    for (chunk, cell) in chunks
        .iter()
        .flat_map(|chunk| CellIndex::all().map(move |cell| (chunk, cell)))
    {
        if world.catalog().is_snowy(&chunk.terrain, cell) {
            snowy.insert(
                world
                    .catalog()
                    .biome(chunk.terrain.cell(cell).biome_id)
                    .unwrap()
                    .name
                    .as_str(),
            );
        }
    }
    assert_eq!(snowy, BTreeSet::from(["mountains", "tundra"]));
}
