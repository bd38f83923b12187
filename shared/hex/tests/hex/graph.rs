use hexfall_hex::{HexCoordinates, HexGraph, OffsetCoordinates};
use proptest::prelude::*;

use crate::{hex, seeded};

#[test]
fn distances_go_round_a_wall_and_never_into_it() {
    let wall = [HexCoordinates::new(1, 0), HexCoordinates::new(0, 1)];
    let mut open = HexGraph::new(3, 3, true);
    *open.get_mut(wall[0]).unwrap() = false;
    let steps = open.distances([HexCoordinates::ORIGIN], |_, &to| to);
    let expected = [0, -1, 3, 1, 2, 3, 2, 2, 3].map(|steps: i32| u32::try_from(steps).ok());
    assert_eq!(steps.values(), expected);

    *open.get_mut(wall[1]).unwrap() = false;
    let reached = open.flood_fill([HexCoordinates::ORIGIN; 2], |_, &to| to);
    assert_eq!(reached, [HexCoordinates::ORIGIN]);
}

#[test]
fn a_step_may_be_allowed_one_way_only() {
    let slope = HexGraph::from_fn(OffsetCoordinates::default(), 4, 1, |hex| hex.x);
    let downhill = slope.flood_fill([HexCoordinates::new(2, 0)], |from, to| to < from);
    assert_eq!(downhill, [2, 1, 0].map(|x| HexCoordinates::new(x, 0)));
}

#[test]
fn an_empty_grid_has_nothing_to_reach() {
    let empty = HexGraph::new(0, 5, ());
    assert_eq!(
        empty.flood_fill([HexCoordinates::ORIGIN], |(), ()| true),
        []
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_grid_holds_exactly_its_rectangle(corner in hex(), width in 1..9usize, height in 1..9usize) {
        let origin = corner.to_offset();
        let grid = HexGraph::from_fn(origin, width, height, |hex| hex);
        prop_assert_eq!((grid.origin(), grid.width(), grid.height()), (origin, width, height));
        for cell in corner.within(14) {
            let offset = cell.to_offset();
            let inside = (0..height as i32).contains(&(offset.row - origin.row))
                && (0..width as i32).contains(&(offset.col - origin.col));
            prop_assert_eq!(grid.get(cell), inside.then_some(&cell));
        }
        let around = corner.neighbors().into_iter().filter(|&next| grid.contains(next));
        prop_assert!(grid.neighbors(corner).map(|(_, &value)| value).eq(around));
    }

    #[test]
    fn open_distances_are_to_the_nearest_source(corner in hex(), picks in prop::collection::vec(0..120usize, 1..4)) {
        let grid = HexGraph::from_fn(corner.to_offset(), 12, 10, |hex| hex);
        let sources: Vec<_> = picks.iter().map(|&pick| grid.values()[pick]).collect();
        for (cell, &steps) in grid.distances(sources.clone(), |_, _| true).iter() {
            prop_assert_eq!(steps, sources.iter().map(|source| source.distance_to(cell)).min());
        }
    }
}
