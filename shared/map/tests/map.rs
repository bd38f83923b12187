//! Parts of a map, and where names go.

#![cfg(test)]

use std::sync::Arc;

use hexfall_map::{Layer, Name, draw, draw_part, lay_out_names};
use hexfall_worldgen::seed::Key;
use hexfall_worldgen::{Definition, Plan, Recipe};

#[test]
fn a_part_is_the_same_as_that_part_of_the_whole() {
    let definition = Arc::new(Definition::preset("default").unwrap());
    let plan = Plan::new(Arc::new(Recipe::new(
        definition,
        42,
        "6x6".parse().unwrap(),
    )))
    .unwrap();
    // A chunk is 97 x 84 pixels in both.
    let whole = draw(&plan, plan.strips(), Layer::Terrain, Some(6 * 97));
    let part = draw_part(&plan, [2..4, 3..5], Layer::Terrain, 2 * 97).unwrap();
    assert_eq!((whole.height, part.height), (6 * 84, 2 * 84));
    let differs = |&(number, pixel): &(usize, &[u8])| {
        let (row, col) = (3 * 84 + number / (2 * 97), 2 * 97 + number % (2 * 97));
        pixel != &whole.rgb[(row * 6 * 97 + col) * 3..][..3]
    };
    // A sample on the very edge of a cell may round to either side.
    let different = part.rgb.chunks(3).enumerate().filter(differs).count();
    assert!(different < 100, "{different} of 32,592");
}

#[test]
fn names_are_whole_and_apart_however_crowded_their_places() {
    let sides = [300.0, 200.0];
    for seed in 0..50 {
        let draw = |number| Key::new(seed, "names").with(number).fraction();
        let names = Vec::from_iter((0..40).map(|n| Name {
            at: [draw(3 * n) * 300.0, draw(3 * n + 1) * 60.0],
            size: [20.0 + draw(3 * n + 2) * 80.0, 16.0],
            is_minor: n >= 20,
        }));
        let corners = lay_out_names(&names, sides, 9.0);
        assert!(corners[..3].iter().all(Option::is_some), "seed {seed}");
        let written = Vec::from_iter(
            (corners.iter().zip(&names)).filter_map(|(at, name)| Some(((*at)?, name.size))),
        );
        for (number, (at, size)) in written.iter().enumerate() {
            assert!(
                (0..2).all(|axis| at[axis] >= 0.0 && at[axis] + size[axis] <= sides[axis] + 0.01)
            );
            for (other, other_size) in &written[..number] {
                let is_apart = |axis: usize| {
                    at[axis] >= other[axis] + other_size[axis]
                        || other[axis] >= at[axis] + size[axis]
                };
                assert!(is_apart(0) || is_apart(1), "seed {seed}");
            }
        }
    }
}
