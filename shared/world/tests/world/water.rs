//! Water that flows.

use std::sync::Arc;

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_world::{
    AIR, BlockEdit, MemoryWorld, SectionEdits, WaterFault, WorldStore, check_water,
};
use hexfall_worldgen::{Cell, Run};

use crate::fixtures::*;

/// A sea at level 8 and 3 deep in the first 10 columns, and then a plain at 10.
fn coast(runs: impl Fn(i32, i32) -> Vec<Run>) -> MemoryWorld {
    flowing_world(
        2,
        2,
        |col, _| {
            if col < 10 {
                flooded(5, 8)
            } else {
                Cell::dry(10)
            }
        },
        runs,
    )
}

fn plain_coast() -> MemoryWorld {
    coast(|_, _| Vec::new())
}

fn is_wet(world: &MemoryWorld, at: VoxelCoordinates) -> bool {
    world.world().is_water(at).unwrap()
}

fn flooded_voxels(world: &MemoryWorld) -> usize {
    let rows = world.chunks().flat_map(|chunk| world.chunk_edits(chunk));
    rows.map(|row| SectionEdits::from_bytes(&row.data).unwrap().flows().count())
        .sum()
}

#[test]
fn a_canal_fills_to_sea_level_for_24_cells_and_a_dam_drains_what_lies_behind_it() {
    let mut world = plain_coast();
    world.put_box(at(10, 4, 4), at(40, 9, 4), AIR);
    for (col, y) in (10..=40).flat_map(|col| (4..=9).map(move |y| (col, y))) {
        assert_eq!(
            world.block_at(at(col, y, 4)),
            if col < 34 && y < 8 { WATER } else { AIR },
            "{col}, {y}"
        );
    }
    assert_eq!(world.levels(at(20, 5, 4)), (9, 0));
    world.assert_equals_the_reference();

    let changes = world.put_box(at(15, 4, 4), at(15, 7, 4), STONE);
    assert_eq!((flooded_voxels(&world), changes.drained.len()), (5 * 4, 19));
    assert_eq!(world.levels(at(20, 5, 4)), (15, 0));
    world.assert_equals_the_reference();
}

#[test]
fn a_shaft_under_the_sea_floods_to_any_depth_and_can_be_swum_up_past_a_torch() {
    let mut world = plain_coast();
    for y in (-100..5).rev() {
        let dig = world.world().check_dig(at(5, y, 4)).unwrap();
        world.set_blocks(&[dig.edit]).unwrap();
    }
    world.put(at(5, -50, 4), TORCH);
    assert_eq!(
        (world.block_at(at(5, -50, 4)), flooded_voxels(&world)),
        (TORCH, 105)
    );
    let view = world.view(chunk(0, 0)).unwrap();
    assert!(view.is_flooded(at(5, -50, 4).to_hex().cell_index(), -50));

    let mut feet = at(5, -100, 4);
    for _ in -100..7 {
        feet = world.world().check_move(feet, feet.above()).unwrap();
    }
    assert_eq!(feet, at(5, 7, 4));
    world.put(at(5, 4, 4), STONE);
    assert_eq!(flooded_voxels(&world), 0);
}

#[test]
fn water_falls_into_a_cave_and_covers_only_its_floor_and_only_so_far() {
    let mut world = coast(|_, _| vec![Run::new(-20..-4, CAVE)]);
    assert_eq!(flooded_voxels(&world), 0);
    world.put_box(at(5, -4, 30), at(5, 4, 30), AIR);
    assert!((-20..5).all(|y| is_wet(&world, at(5, y, 30))));
    assert!(is_wet(&world, at(28, -20, 30)) && !is_wet(&world, at(29, -20, 30)));
    assert!(!is_wet(&world, at(6, -19, 30)));
    world.assert_equals_the_reference();

    let mut feet = world
        .world()
        .step(at(6, -20, 30), HexDirection::West)
        .unwrap();
    for _ in -20..7 {
        feet = world.world().check_move(feet, feet.above()).unwrap();
    }
    assert_eq!(feet.y, 7);
}

#[test]
fn a_step_in_a_river_is_at_rest_until_its_bank_is_cut() {
    let river = |col, row| match (row, col) {
        (4, ..20) => flooded(10, 12),
        (4, _) => flooded(6, 8),
        _ => Cell::dry(12),
    };
    let mut world = flowing_world(1, 1, river, |_, _| Vec::new());
    world.put(at(19, 13, 4), TORCH);
    assert_eq!(flooded_voxels(&world), 0);
    world.put(at(19, 11, 5), AIR);
    // The hole, and a fall from it into the lower river, which carries it away.
    assert_eq!(flooded_voxels(&world), 1 + 4);
}

#[test]
fn placed_water_runs_out_over_the_ground_and_goes_with_its_block() {
    let mut world = flowing_world(2, 2, |_, _| Cell::dry(8), |_, _| Vec::new());
    world.put(at(32, 8, 32), WATER);
    assert_eq!(flooded_voxels(&world), 3 * 24 * 25);
    world
        .set_blocks(&[BlockEdit::forget(at(32, 8, 32))])
        .unwrap();
    assert!(
        world
            .chunks()
            .all(|chunk| world.chunk_edits(chunk).is_empty())
    );
}

#[test]
fn a_trunk_keeps_water_out_until_it_is_felled() {
    let mut world = flowing_world(1, 1, |_, _| Cell::dry(8), |_, _| Vec::new());
    let tree = world.plant(TREE, at(8, 8, 8));
    world.put(at(4, 8, 8), WATER);
    assert_eq!(world.block_at(at(8, 8, 8)), WOOD);
    world.set_standing(tree, false).unwrap();
    assert_eq!(world.block_at(at(8, 8, 8)), WATER);
    world.assert_equals_the_reference();
}

#[test]
fn holes_stay_dry_until_water_is_turned_on_and_drain_when_it_is_turned_off() {
    let mut world = plain_coast();
    let switch = |world: &mut MemoryWorld, catalog| {
        world.set_catalog(Arc::clone(catalog));
        for chunk in Vec::from_iter(world.chunks()) {
            world.settle_water(chunk).unwrap();
        }
        world.assert_equals_the_reference();
        flooded_voxels(world)
    };
    switch(&mut world, &CATALOG);
    world.put_box(at(10, 7, 4), at(40, 7, 4), AIR);
    assert_eq!(flooded_voxels(&world), 0);
    assert_eq!(switch(&mut world, &FLOWING), 24);
    assert_eq!(switch(&mut world, &CATALOG), 0);
}

#[test]
fn the_check_finds_water_that_is_missing_and_water_that_has_no_source() {
    let check = |world: &MemoryWorld| match check_water(world.catalog(), world, chunk(0, 0)) {
        Err(WaterFault::Unsettled { at, stored, .. }) => Some((at, stored.is_some())),
        other => other.map(|()| None).unwrap(),
    };
    let mut dry = plain_coast();
    dry.set_catalog(Arc::clone(&CATALOG));
    dry.put(at(10, 7, 4), AIR);
    assert_eq!(check(&dry), None);
    dry.set_catalog(Arc::clone(&FLOWING));
    assert_eq!(check(&dry), Some((at(10, 7, 4), false)));

    dry.settle_water(chunk(0, 0)).unwrap();
    let mut inland = flowing_world(1, 1, |_, _| Cell::dry(10), |_, _| Vec::new());
    inland.put_edits(section(0), dry.edits(section(0)));
    assert_eq!(
        (check(&dry), check(&inland)),
        (None, Some((at(10, 7, 4), true)))
    );
}
