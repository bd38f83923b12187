//! Caves and ore, as a player meets them.

use std::collections::BTreeSet;
use std::sync::Arc;

use hexfall_hex::{CellIndex, ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_world::{AIR, Body, Catalog, MemoryWorld, NewChunk, VoxelBox, WorldError, WorldStore};
use hexfall_worldgen::check::Checker;
use hexfall_worldgen::{Cell, Definition, Filling, Plan, Recipe, Run};

use crate::fixtures::*;

/// A plain at 8 over a hall from -20 to -14, whose floor is wood and has a glowing voxel.
fn hall() -> MemoryWorld {
    flowing_world(
        1,
        1,
        |_, _| Cell::dry(8),
        |col, row| {
            let floor = if (col, row) == (4, 4) { LANTERN } else { WOOD };
            vec![
                Run::new(-21..-20, Filling::Rock(floor)),
                Run::new(-20..-14, CAVE),
            ]
        },
    )
}

fn generated(preset: &str, size: &str) -> (Plan, MemoryWorld) {
    let (definition, size) = (Definition::preset(preset).unwrap(), size.parse().unwrap());
    let mut world = MemoryWorld::new(Arc::new(Catalog::from_definition(&definition)), 0, size);
    let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 42, size))).unwrap();
    let chunks = plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap();
    world
        .add_chunks(&Vec::from_iter(chunks.iter().map(NewChunk::from)))
        .unwrap();
    (plan, world)
}

#[test]
fn ore_gives_its_drops_and_may_light_a_cave() {
    let world = hall();
    let gives = world.world().check_dig(at(9, -21, 9)).unwrap().gives;
    assert_eq!((gives[0].item.as_str(), gives[0].amount), ("wood", 1));
    assert_eq!(
        [at(4, -20, 4), at(6, -20, 4), at(20, -20, 20)].map(|at| world.levels(at)),
        [(0, 11), (0, 9), (0, 0)]
    );
    world.assert_equals_the_reference();
}

#[test]
fn a_stratum_that_glows_lights_a_hole_that_is_dug_to_it() {
    let mut world = flowing_world(
        1,
        1,
        |_, _| Cell {
            biome_id: 1,
            ..Cell::dry(33)
        },
        |_, _| Vec::new(),
    );
    assert_eq!(world.levels(at(4, 33, 4)), (15, 0));
    world.put(at(4, 32, 4), AIR);
    assert_eq!(world.levels(at(4, 33, 4)), (15, 10));
    world.assert_equals_the_reference();
}

#[test]
fn a_perimeter_does_not_reach_between_the_surface_and_a_cave() {
    let mut world = hall();
    world.plant(TREE, at(8, 8, 8));
    world.plant(GEODE, at(20, -20, 8));
    let place = |at| world.world().check_place(at, STONE).map(drop);
    assert_eq!([at(9, -20, 8), at(21, 8, 8)].map(place), [Ok(()), Ok(())]);
    let is_kept = |at| matches!(place(at), Err(WorldError::OnPerimeter { .. }));
    assert!(is_kept(at(9, 30, 8)) && is_kept(at(21, -19, 8)));
}

#[test]
fn one_who_is_walled_up_in_a_cave_comes_back_in_it() {
    let mut world = hall();
    world.put_box(at(14, -20, 14), at(18, -15, 18), STONE);
    let place = world.world().return_place(at(16, -20, 16)).unwrap();
    assert!(
        place.y == -20 && place.distance_to(at(16, -20, 16)) <= 3,
        "{place}"
    );
}

#[test]
fn a_shallow_view_fills_in_the_dark_but_keeps_what_daylight_and_diggers_have_reached() {
    let mut world = hall();
    world.put_box(at(28, -14, 28), at(28, 7, 28), AIR);
    let (whole, shallow) = (
        world.view(chunk(0, 0)).unwrap(),
        world.shallow_view(chunk(0, 0)).unwrap(),
    );
    let blocks = |row, col| {
        [&whole, &shallow].map(|view| view.block(CellIndex::from_row_col(row, col), -20))
    };
    assert_eq!([blocks(4, 4), blocks(28, 20)], [[AIR, STONE], [AIR, AIR]]);
}

#[test]
fn players_start_in_the_caverns_chamber_even_if_its_middle_is_filled() {
    let (plan, mut world) = generated("caverns", "2x2");
    assert_eq!(world.world().start_place(plan.start()), Ok(plan.start()));
    world.put(plan.start(), STONE);
    let beside = world.world().start_place(plan.start()).unwrap();
    assert_eq!(
        (beside.y, beside.distance_to(plan.start())),
        (plan.start().y, 1)
    );
}

#[test]
fn a_player_can_walk_to_the_cave_floor_that_the_check_reports() {
    let (plan, world) = generated("default", "6x6");
    let mut checker = Checker::new(&plan);
    plan.strips().for_each(|strip| checker.add(&strip));
    let reported = checker.finish().statistics.walkable_cave_floors as usize;

    let (mut voxels, mut open, mut seen) = (world.world(), vec![plan.start()], BTreeSet::new());
    while let Some(feet) = open.pop() {
        let steps = HexDirection::all().map(|direction| voxels.step(feet, direction));
        open.extend(
            steps
                .into_iter()
                .flatten()
                .filter(|&next| seen.insert(next)),
        );
    }
    let in_caves = seen.into_iter().filter(|feet| {
        let chunk = ChunkCoordinates::from_hex(feet.to_hex(), 0);
        let terrain = world.terrain(chunk).unwrap();
        feet.y < terrain.elevation[feet.to_hex().cell_index().get()].into()
    });
    let walked = in_caves.count();
    assert!(
        reported > 3000 && walked * 100 >= reported * 97,
        "{walked} of {reported}"
    );
}

#[test]
fn a_walker_finds_solid_and_wet_just_the_voxels_whose_blocks_are() {
    let (plan, mut world) = generated("default", "4x4");
    let (catalog, start) = (Arc::clone(world.catalog()), plan.start());
    for (east, block) in [(-9, "air"), (-3, "glass"), (3, "water"), (9, "torch")] {
        let corner =
            |by: i32| VoxelCoordinates::new(start.x + east + by, start.y + 3 * by, start.z + by);
        let block = catalog.require_block(block).unwrap().id;
        world
            .fill(VoxelBox::new(corner(-2), corner(2)), block)
            .unwrap();
    }
    let (mut voxels, mut seen) = (world.world(), BTreeSet::new());
    let one_voxel = Body {
        height: 1,
        ..catalog.player_body()
    };
    for view in world.chunks().map(|chunk| world.view(chunk).unwrap()) {
        for (cell, y) in CellIndex::all().flat_map(|cell| (-70..70).map(move |y| (cell, y))) {
            let (at, block) = (
                VoxelCoordinates::from_hex(view.coordinates().hex_at(cell), y),
                view.block(cell, y),
            );
            let is_solid = catalog.is_solid(block);
            let is_wet =
                block == catalog.water() || !is_solid && block != AIR && view.is_flooded(cell, y);
            assert_eq!(
                (voxels.fits_as(one_voxel, at), voxels.is_water(at)),
                (Ok(!is_solid), Ok(is_wet)),
                "{at}"
            );
            seen.insert((is_solid, is_wet));
        }
    }
    assert_eq!(seen.len(), 3);
}
