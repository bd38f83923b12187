//! Walking, climbing, falling and swimming.

use hexfall_hex::HexDirection::{East, West};
use hexfall_world::{AIR, MemoryWorld, WorldError};
use hexfall_worldgen::Cell;

use crate::fixtures::*;

/// A world in which each of the first columns has the given ground and water level.
fn profile(columns: &[(i16, i16)]) -> MemoryWorld {
    world_of(1, 1, |col, _| {
        let column = columns.get(col as usize);
        column.map_or(Cell::dry(0), |&(ground, water)| flooded(ground, water))
    })
}

#[test]
fn a_player_climbs_two_but_not_three_and_falls_any_depth() {
    let world = profile(&[(-900, -900), (0, 0), (2, 0), (5, 0)]);
    let mut world = world.world();
    assert_eq!(world.step(at(1, 0, 0), East), Ok(at(2, 2, 0)));
    assert_eq!(world.step(at(1, 0, 0), West), Ok(at(0, -900, 0)));
    assert!(matches!(
        world.step(at(2, 2, 0), East),
        Err(WorldError::Blocked { .. })
    ));
    let (rise, step_height) = (3, 2);
    let climb = world.check_move(at(2, 2, 0), at(3, 5, 0));
    assert_eq!(climb, Err(WorldError::TooSteep { rise, step_height }));
}

#[test]
fn a_player_needs_two_voxels_and_room_overhead_to_climb() {
    let mut world = profile(&[(0, 0), (1, 0)]);
    world.put(at(0, 2, 0), STONE);
    let (at_head, block) = (at(0, 2, 0), "stone".to_owned());
    let climb = world.world().check_move(at(0, 0, 0), at(1, 1, 0));
    assert_eq!(climb, Err(WorldError::Blocked { at: at_head, block }));

    world.put_box(at(5, 1, 0), at(5, 3, 0), STONE);
    assert!(world.world().step(at(4, 0, 0), East).is_err());
    world.put(at(5, 1, 0), TORCH);
    assert_eq!(world.world().step(at(4, 0, 0), East), Ok(at(5, 0, 0)));
}

#[test]
fn nobody_drops_through_a_floor_or_stays_in_the_air() {
    let mut world = profile(&[]);
    world.put_box(at(1, -9, 0), at(1, -2, 0), AIR);
    let mut world = world.world();
    let dive = world.check_move(at(0, 0, 0), at(1, -9, 0));
    assert!(matches!(dive, Err(WorldError::Blocked { .. })));
    assert_eq!(world.check_move(at(0, 0, 0), at(1, 2, 0)), Ok(at(1, 0, 0)));
}

#[test]
fn a_swimmer_floats_dives_surfaces_and_climbs_out() {
    let world = profile(&[(9, 0), (-9, 0), (-9, 0), (1, 0)]);
    let mut world = world.world();
    assert_eq!(world.step(at(0, 9, 0), East), Ok(at(1, -1, 0)));
    assert_eq!(world.step(at(1, -1, 0), East), Ok(at(2, -1, 0)));
    assert_eq!(
        world.check_move(at(2, -1, 0), at(2, -5, 0)),
        Ok(at(2, -5, 0))
    );
    assert_eq!(
        world.check_move(at(2, -1, 0), at(2, 1, 0)),
        Ok(at(2, -1, 0))
    );
    assert_eq!(world.step(at(2, -1, 0), East), Ok(at(3, 1, 0)));
}

#[test]
fn a_move_goes_to_a_neighbouring_cell_inside_the_world() {
    let world = flat_world(1, 1);
    let (mut world, from) = (world.world(), at(0, 8, 0));
    for to in [from, from.above(), at(2, 8, 0)] {
        assert_eq!(
            world.check_move(from, to),
            Err(WorldError::NotAdjacent { from, to })
        );
    }
    assert!(matches!(
        world.step(from, West),
        Err(WorldError::OutsideWorld { .. })
    ));
    for y in [i32::MIN, i32::MAX] {
        assert!(world.check_move(from, at(1, y, 0)).is_err());
        assert!(world.check_move(at(0, i32::MIN, 0), at(1, y, 0)).is_err());
    }
    assert_eq!(world.step(at(0, i32::MAX, 0), East), Ok(at(1, 8, 0)));
}

#[test]
fn settling_lifts_a_buried_player_and_drops_one_in_the_air() {
    let mut world = flat_world(1, 1);
    world.plant(TREE, at(9, 8, 9));
    let mut world = world.world();
    for y in [i32::MIN, -5, 8, 50, i32::MAX] {
        assert_eq!(world.settle(at(0, y, 0)), Ok(at(0, 8, 0)));
    }
    assert_eq!(world.settle(at(9, 8, 9)), Ok(at(9, 15, 9)));
}
