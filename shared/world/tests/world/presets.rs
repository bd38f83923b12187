//! Light in generated worlds.

use std::sync::Arc;

use hexfall_hex::WorldSize;
use hexfall_world::{Catalog, MemoryWorld, NewChunk, SectionRow, WorldStore};
use hexfall_worldgen::definition::PRESET_NAMES;
use hexfall_worldgen::{Definition, Plan, Recipe};

use crate::fixtures::Sandbox;

/// An empty world, and all the chunks that belong in it.
fn generate(preset: &str, side: u32) -> (MemoryWorld, Vec<NewChunk>) {
    let definition = Arc::new(Definition::preset(preset).unwrap());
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
