use hexfall_hex::HexDirection::{East, NorthEast, SouthEast};
use hexfall_hex::{HexCoordinates, HexDirection, VoxelCoordinates, WorldPosition};
use proptest::prelude::*;

use crate::{hex, seeded};

#[test]
fn directions_run_counterclockwise_from_east() {
    let vectors = HexDirection::all().map(|d| (d.to_vector().x, d.to_vector().z));
    assert_eq!(
        vectors,
        [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
    );
    assert_eq!(
        HexDirection::all().map(HexDirection::to_index),
        [0, 1, 2, 3, 4, 5]
    );
    assert_eq!(HexDirection::from_index(5), Some(SouthEast));
    assert_eq!(HexDirection::from_index(6), None);
    assert_eq!(East.rotate_clockwise(), SouthEast);
    assert_eq!(East.rotate_counterclockwise(), NorthEast);
}

#[test]
fn centres_are_in_world_units() {
    let centre = HexCoordinates::new(-3, 2).to_world_position();
    assert!((centre.x + 34.641_016).abs() < 1e-6);
    assert_eq!(centre.z, 30.0);
}

#[test]
fn extreme_cells_are_far_apart_and_do_not_panic() {
    let low = HexCoordinates::new(i32::MIN, i32::MIN);
    let high = HexCoordinates::new(i32::MAX, i32::MAX);
    assert_eq!(low.distance_to(high), u32::MAX);
    for cell in [low, high] {
        assert_eq!(cell.to_offset().to_hex(), cell);
        assert_eq!(cell.rotate(1).rotate(5), cell);
        assert_eq!(cell.direction_to(cell.neighbor(East)), Some(East));
    }
    let nowhere = WorldPosition::new(f64::NAN, f64::NAN);
    assert_eq!(
        HexCoordinates::from_world_position(nowhere),
        HexCoordinates::ORIGIN
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn offsets_are_odd_r_and_convert_back(cell in hex()) {
        let offset = cell.to_offset();
        prop_assert_eq!((offset.row, offset.col), (cell.z, cell.x + (cell.z - (cell.z & 1)) / 2));
        prop_assert_eq!(HexCoordinates::from_offset(offset), cell);
        prop_assert_eq!(offset.neighbors().map(|next| next.to_hex()), cell.neighbors());
    }

    #[test]
    fn neighbours_are_one_step_and_one_unit_away(cell in hex()) {
        for direction in HexDirection::all() {
            let next = cell.neighbor(direction);
            prop_assert_eq!(cell.distance_to(next), 1);
            prop_assert_eq!(next.direction_to(cell), Some(direction.opposite()));
            let apart = cell.to_unit_position().distance_to(next.to_unit_position());
            prop_assert!((apart - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn distance_is_the_largest_cube_difference(a in hex(), b in hex()) {
        let largest = a.x.abs_diff(b.x).max(a.y().abs_diff(b.y())).max(a.z.abs_diff(b.z));
        prop_assert_eq!(a.distance_to(b), largest);
    }

    #[test]
    fn rotation_turns_both_axes_as_it_turns_directions(cell in hex(), steps: u8) {
        let (along_x, along_z) = (East.rotate(steps).to_vector(), SouthEast.rotate(steps).to_vector());
        let expected = HexCoordinates::new(
            cell.x * along_x.x + cell.z * along_z.x,
            cell.x * along_x.z + cell.z * along_z.z,
        );
        prop_assert_eq!(cell.rotate(steps), expected);
        prop_assert_eq!(cell.rotate_clockwise(), cell.rotate(5));
        prop_assert_eq!(cell.rotate_counterclockwise(), cell.rotate(1));
    }

    #[test]
    fn a_point_belongs_to_the_nearest_centre(cell in hex(), dx in -20.0..20.0, dz in -20.0..20.0) {
        let centre = cell.to_world_position();
        prop_assert_eq!(HexCoordinates::from_world_position(centre), cell);

        let point = WorldPosition::new(centre.x + dx, centre.z + dz);
        let away = |cell: HexCoordinates| cell.to_world_position().distance_to(point);
        let found = HexCoordinates::from_world_position(point);
        prop_assert!(cell.within(3).all(|other| away(found) <= away(other) + 1e-6));
    }

    #[test]
    fn a_disc_holds_each_near_cell_once(cell in hex(), radius in 0u16..7) {
        let disc: Vec<_> = cell.within(radius).collect();
        prop_assert_eq!(disc.len(), usize::from(3 * radius * (radius + 1) + 1));
        prop_assert!(disc.is_sorted_by(|a, b| (a.z, a.x) < (b.z, b.x)));
        prop_assert!(disc.iter().all(|other| other.distance_to(cell) <= radius.into()));
    }

    #[test]
    fn a_voxel_has_eight_neighbours(cell in hex(), y in -50..50) {
        let voxel = VoxelCoordinates::from_hex(cell, y);
        let around = std::collections::BTreeSet::from(voxel.neighbors());
        prop_assert_eq!(around.len(), 8);
        prop_assert!(around.iter().all(|other| other.distance_to(voxel) == 1));
    }
}
