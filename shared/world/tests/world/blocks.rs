//! Which block is where, and the light that shapes give and take.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{AIR, BlockEdit, Resource, Source, WorldError, WorldStore};
use hexfall_worldgen::Cell;

use crate::fixtures::*;

#[test]
fn a_column_takes_the_strata_that_suit_it_then_water_then_air() {
    let world = world_of(1, 1, |col, _| flooded(-2, if col == 0 { -2 } else { 0 }));
    let column = |col| Vec::from_iter((-8..=0).map(|y| world.block_at(at(col, y, 0))));
    assert_eq!(
        column(0),
        [STONE, STONE, STONE, DIRT, DIRT, DIRT, AIR, AIR, AIR]
    );
    assert_eq!(
        column(1),
        [STONE, DIRT, DIRT, DIRT, SAND, SAND, WATER, WATER, AIR]
    );
    assert_eq!([-1, -2].map(|y| world.levels(at(9, y, 9)).0), [13, 11]);
}

#[test]
fn a_canopy_casts_shade_across_a_border_and_felling_the_tree_lets_the_sun_in() {
    let mut world = flat_world(2, 1);
    let tree = world.plant(TREE, at(31, 8, 16));
    assert_eq!(world.block_at(at(32, 12, 16)), LEAVES);
    assert_eq!(world.levels(at(32, 8, 16)), (13, 0));

    let changes = world.set_standing(tree, false).unwrap();
    assert_eq!(changes.stale, [chunk(0, 0), chunk(1, 0)].into());
    assert_eq!(world.block_at(at(32, 12, 16)), AIR);
    assert_eq!(world.levels(at(32, 8, 16)), (15, 0));
}

#[test]
fn a_resource_that_changes_kind_takes_its_old_shade_away() {
    let mut world = flat_world(2, 1);
    world.plant(AWNING, at(29, 8, 16));
    assert_eq!(world.levels(at(34, 8, 16)), (11, 0));

    let geode = resource(GEODE, at(29, 8, 16));
    let changes = world.set_standing(geode, true).unwrap();
    assert_eq!(changes.stale, [chunk(0, 0), chunk(1, 0)].into());
    assert_eq!(world.resources(chunk(0, 0)), [geode]);
    assert_eq!(world.levels(at(34, 8, 16)).0, 15);
    world.assert_equals_the_reference();
}

#[test]
fn a_resource_of_an_unknown_kind_is_refused() {
    let mut world = flat_world(1, 1);
    let outcome = world.set_standing(resource(77, at(4, 8, 4)), true);
    assert_eq!(outcome, Err(WorldError::UnknownResourceKind(77)));
    assert_eq!(world.resources(chunk(0, 0)), []);
}

#[test]
fn crystals_and_the_lamps_of_structures_glow() {
    let mut world = flat_world(1, 1);
    world.plant(GEODE, at(4, 8, 4));
    world.plant(HUT, at(24, 8, 24));
    assert_eq!(world.levels(at(4, 10, 4)), (15, 9));
    assert_eq!(world.levels(at(24, 8, 24)), (11, 12));
}

#[test]
fn a_facing_turns_a_shape_from_east_toward_north() {
    let mut world = flat_world(1, 1);
    let origin = at(16, 8, 16);
    let hut = Resource {
        facing: 1,
        ..resource(HUT, origin)
    };
    world.set_standing(hut, true).unwrap();
    let wall = |x, z| {
        let (x, z) = (origin.x + x, origin.z + z);
        world.block_at(VoxelCoordinates { x, z, ..origin })
    };
    assert_eq!((wall(3, -3), wall(3, 0)), (AIR, WOOD));
}

#[test]
fn ground_beats_a_canopy_and_a_structure_beats_ground() {
    let mut world = world_of(1, 1, |col, _| Cell::dry(if col > 16 { 20 } else { 8 }));
    world.plant(TREE, at(16, 8, 4));
    world.plant(HUT, at(16, 8, 20));
    assert_eq!(world.block_at(at(17, 12, 4)), STONE);
    assert_eq!(world.block_at(at(17, 8, 20)), AIR);
}

#[test]
fn a_trunk_beats_leaves_and_a_room_beats_both_and_an_edit_beats_all() {
    let mut world = flat_world(1, 1);
    let first = world.plant(TREE, at(4, 8, 4));
    world.plant(TREE, at(6, 8, 4));
    assert_eq!(world.block_at(at(6, 12, 4)), WOOD);
    let shared = world.world().voxel(at(5, 13, 4)).unwrap();
    assert_eq!(
        (shared.block, shared.source),
        (LEAVES, Source::Shape(first))
    );

    world.plant(HUT, at(6, 10, 4));
    assert_eq!(world.block_at(at(6, 12, 4)), AIR);
    world.put(at(6, 12, 4), SAND);
    assert_eq!(world.block_at(at(6, 12, 4)), SAND);
    world
        .set_blocks(&[BlockEdit::forget(at(6, 12, 4))])
        .unwrap();
    assert_eq!(world.block_at(at(6, 12, 4)), AIR);
    world.assert_equals_the_reference();
}

#[test]
fn every_height_can_be_read() {
    let world = flat_world(1, 1);
    let view = world.view(chunk(0, 0)).unwrap();
    for (y, block, sun) in [(i32::MIN, STONE, 0), (i32::MAX, AIR, 15)] {
        let (at, cell) = (at(0, y, 0), at(0, y, 0).to_hex().cell_index());
        assert_eq!((world.block_at(at), world.levels(at).0), (block, sun));
        assert_eq!(
            (view.block(cell, y), view.light(cell, y).sunlight()),
            (block, sun)
        );
    }
}
