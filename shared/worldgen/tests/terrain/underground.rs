//! Caves and veins.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::CellIndex;
use hexfall_worldgen::{Chunk, Filling, Plan, Run, Underground};

use crate::world::{cases, check, plan};

fn chunks(plan: &Plan) -> Vec<Chunk> {
    plan.strips()
        .flat_map(|strip| strip.chunks().to_vec())
        .collect()
}

/// Every run, with its cell's biome and elevation.
fn runs(chunks: &[Chunk]) -> impl Iterator<Item = (Run, u16, i16)> {
    chunks.iter().flat_map(|Chunk { terrain, .. }| {
        let runs = terrain.underground.iter();
        runs.map(|(cell, run)| {
            (
                run,
                terrain.biome_id[cell.get()],
                terrain.elevation[cell.get()],
            )
        })
    })
}

#[test]
fn most_cave_floor_can_be_walked_to_in_every_preset() {
    for name in ["default", "archipelago", "highlands", "caverns"] {
        for seed in 0..cases("HEXFALL_SEEDS", 4) {
            let found = check(&plan(&format!("extends = '{name}'"), seed, "12x12")).statistics;
            let (floors, walkable) = (found.cave_floors, found.walkable_cave_floors);
            assert!(
                floors > 1000 && walkable * 2 >= floors,
                "{name}, seed {seed}: {walkable} of {floors}"
            );
        }
    }
}

#[test]
fn caves_with_no_mouths_cannot_be_walked_to() {
    let text = "extends = 'flat'\n[[caves]]\nname = 'sealed'\ndepth = 30\nmouths = 0";
    let found = check(&plan(text, 1, "6x6")).statistics;
    assert!(found.cave_floors > 1000);
    assert_eq!(found.walkable_cave_floors, 0);
    let found = check(&plan(&text.replace("mouths = 0", ""), 1, "6x6")).statistics;
    assert!(found.walkable_cave_floors * 10 > found.cave_floors * 9);
}

#[test]
fn default_has_every_network_pools_mouths_linings_ores_and_glowing_resources() {
    let plan = plan("extends = 'default'", 42, "16x16");
    let (chunks, definition) = (chunks(&plan), plan.recipe().definition());
    let rock = |name| Filling::Rock(definition.block_named(name).unwrap().id);
    let rocks = "gravel moss limestone slate coal_ore copper_ore iron_ore gold_ore magma_rock";
    let mut expected = BTreeSet::from_iter(rocks.split(' ').map(rock));
    expected.extend(
        (0..3)
            .map(|cave| Filling::Air { cave })
            .chain([Filling::Water]),
    );
    assert_eq!(
        BTreeSet::from_iter(runs(&chunks).map(|found| found.0.filling)),
        expected
    );
    assert!(
        runs(&chunks)
            .filter(|(run, _, surface)| run.is_hollow() && run.top == *surface)
            .count()
            > 200
    );

    let in_caves = chunks.iter().flat_map(|chunk| {
        let surface = |cell: CellIndex| i32::from(chunk.terrain.elevation[cell.get()]);
        chunk
            .resources
            .iter()
            .filter(move |placed| placed.y < surface(placed.origin.cell_index()))
    });
    let names = in_caves.map(|placed| {
        definition
            .resource(placed.resource_def_id)
            .unwrap()
            .name
            .as_str()
    });
    assert_eq!(
        BTreeSet::from_iter(names),
        ["amethyst", "coal seam", "crystal", "glowcap", "iron vein"].into()
    );
    for chunk in &chunks {
        let cells = BTreeSet::from_iter(chunk.resources.iter().map(|placed| placed.origin));
        assert_eq!(
            cells.len(),
            chunk.resources.len(),
            "two nodes would share an id"
        );
    }
}

#[test]
fn a_vein_keeps_to_its_depths_and_biomes_and_has_about_its_size_and_number() {
    let text = "extends = 'highlands'\ndiscard = ['caves', 'veins']\n\
        [[veins]]\nname = 'a'\nblock = 'gold_ore'\ndepth = [10, 90]\nsize = 30\nper_chunk = 2.5\n\
        [[veins]]\nname = 'b'\nblock = 'coal_ore'\ndepth = [100, 102]\nbiomes = ['mountains']";
    let mut voxels = BTreeMap::new();
    for (run, biome, surface) in runs(&chunks(&plan(text, 3, "12x12"))) {
        let (shallowest, deepest) = (surface - run.top + 1, surface - run.bottom);
        match run.filling {
            Filling::Rock(42) => assert!(biome == 6 && shallowest >= 100 && deepest <= 102),
            _ => assert!(shallowest >= 10 && deepest <= 90),
        }
        *voxels.entry(run.filling).or_insert(0) += run.heights().len();
    }
    assert!(voxels[&Filling::Rock(42)] > 100);
    let each = voxels[&Filling::Rock(99)] as f64 / (144.0 * 2.5);
    assert!((26.0..34.0).contains(&each), "{each}");
}

#[test]
fn caverns_start_on_a_level_floor_far_below_the_surface() {
    for size in ["1x1", "2x1", "8x8"] {
        let plan = plan("extends = 'caverns'", 5, size);
        assert!(
            check(&plan).is_sound() && (55..=76).contains(&plan.start().y),
            "{}",
            plan.start()
        );
    }
}

#[test]
fn an_underground_reads_back_equal_and_damage_is_refused_or_harmless() {
    for chunk in chunks(&plan("extends = 'caverns'", 1, "2x2")) {
        let bytes = chunk.terrain.underground.to_bytes();
        assert_eq!(
            Underground::from_bytes(&bytes).as_ref(),
            Ok(&chunk.terrain.underground)
        );
        assert!(Underground::from_bytes(&bytes[..bytes.len() - 1]).is_err());
        for place in 0..200 {
            let mut damaged = bytes.clone();
            damaged[place] ^= 0x81;
            if let Ok(read) = Underground::from_bytes(&damaged) {
                assert_eq!(Underground::from_bytes(&read.to_bytes()), Ok(read));
            }
        }
    }
}

#[test]
fn the_format_is_pinned_byte_for_byte() {
    let cell = CellIndex::from_row_col(8, 3);
    let runs = [
        Run::new(-2..0, Filling::Rock(300)),
        Run::new(5..9, Filling::Air { cave: 1 }),
    ];
    let bytes = [2, 2, 0, 1, 0, 2, 44, 1, 0x81, 3, 1, 0xFE, 0xFF, 2, 0, 5, 4];
    assert_eq!(
        Underground::new(runs.map(|run| (cell, run)).into()).to_bytes(),
        bytes
    );
}
