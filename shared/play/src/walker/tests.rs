use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const FRAME: f64 = 1.0 / 30.0;
const EAST: DVec2 = DVec2::new(4.0, 0.0);
const ORIGIN: VoxelCoordinates = VoxelCoordinates::new(0, 0, 0);

/// Ground of the given heights, on which a step climbs at most 2.
fn ground(height: impl Fn(HexCoordinates) -> i32) -> impl StepRule {
    move |feet: VoxelCoordinates, direction| {
        let hex = feet.to_hex().neighbor(direction);
        (height(hex) <= feet.y + 2).then(|| VoxelCoordinates::from_hex(hex, height(hex)))
    }
}

fn walk(
    walker: &mut Walker,
    wish: DVec2,
    frames: usize,
    rule: &impl StepRule,
) -> Vec<VoxelCoordinates> {
    (0..frames)
        .flat_map(|_| walker.advance(wish, FRAME, usize::MAX, rule))
        .collect()
}

#[test]
fn each_cell_crossed_is_one_step_at_the_height_that_the_rule_gives() {
    let stairs = ground(|hex| hex.x);
    let steps = walk(&mut Walker::new(ORIGIN), EAST, 26, &stairs);
    assert_eq!(steps, [1, 2, 3].map(|x| VoxelCoordinates::new(x, x, 0)));
}

#[test]
fn a_wall_stops_the_player_short_of_its_face() {
    let wall = ground(|hex| {
        if hex == HexCoordinates::new(1, 0) {
            3
        } else {
            0
        }
    });
    let mut walker = Walker::new(ORIGIN);
    assert_eq!(walk(&mut walker, EAST, 60, &wall), []);
    assert!(
        walker
            .offset()
            .abs_diff_eq(DVec2::new(1.0 - CLEARANCE, 0.0), 1e-9)
    );
}

#[test]
fn a_tunnel_one_cell_wide_guides_a_player_who_aims_badly() {
    let tunnel = ground(|hex| if hex.z == 0 { 0 } else { 9 });
    let mut walker = Walker::new(ORIGIN);
    walk(
        &mut walker,
        EAST.rotate(DVec2::from_angle(0.3)),
        120,
        &tunnel,
    );
    assert!(walker.feet().x >= 10, "stuck at {}", walker.feet());
}

#[test]
fn a_fall_speeds_up_and_ends_exactly_on_the_ground() {
    let mut walker = Walker::new(ORIGIN);
    walker.correct(VoxelCoordinates::new(0, -10, 0));
    let pit = ground(|_| -10);
    let mut height_after = |frames| {
        walk(&mut walker, DVec2::ZERO, frames, &pit);
        walker.shown().1
    };
    let heights = [height_after(5), height_after(5), height_after(20)];
    assert_eq!(
        heights.map(|height| (height * 100.0).round()),
        [-75.0, -275.0, -1000.0]
    );
}

#[test]
fn with_no_step_allowed_the_player_waits_at_the_edge_of_their_cell() {
    let mut walker = Walker::new(ORIGIN);
    let steps: Vec<_> = (0..30)
        .flat_map(|_| walker.advance(EAST, FRAME, 0, &ground(|_| 0)))
        .collect();
    assert_eq!((steps, walker.feet()), (vec![], ORIGIN));
}

#[test]
fn a_correction_glides_and_a_teleport_jumps() {
    let mut walker = Walker::new(ORIGIN);
    walker.correct(VoxelCoordinates::new(2, 0, 0));
    assert_eq!(walker.shown(), (DVec2::ZERO, 0.0));
    walk(&mut walker, DVec2::ZERO, 30, &ground(|_| 0));
    assert!(walker.shown().0.abs_diff_eq(DVec2::new(2.0, 0.0), 1e-3));
    walker.correct(VoxelCoordinates::new(100, 7, 0));
    assert_eq!(walker.shown(), (DVec2::new(100.0, 0.0), 7.0));
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn on_any_ground_every_step_is_legal_and_the_eye_stays_above_the_floor(
        heights in prop::collection::vec(0..6, 64),
        moves in prop::collection::vec((0.0..6.3, 0.0..40.0, 0.0..0.25), 100),
    ) {
        let rule = ground(|hex| heights[(hex.x.rem_euclid(8) * 8 + hex.z.rem_euclid(8)) as usize]);
        let mut feet = VoxelCoordinates::new(0, heights[0], 0);
        let mut walker = Walker::new(feet);
        for (angle, speed, seconds) in moves {
            for step in walker.advance(DVec2::from_angle(angle) * speed, seconds, usize::MAX, &rule) {
                let direction = feet.to_hex().direction_to(step.to_hex()).unwrap();
                prop_assert_eq!(rule(feet, direction), Some(step));
                feet = step;
            }
            let (position, height) = walker.shown();
            prop_assert_eq!(cell_at(position), feet.to_hex());
            prop_assert!(height >= f64::from(feet.y) - DEEPEST_WADE);
        }
    }
}
