use hexfall_hex::HexDirection;

use super::*;
use crate::rain::{Mark, MarkKind, Rain, ScenePoint, Weather};

/// Every mark that five seconds of heavy rain leave on a frame, with the index of its cell.
fn downpour(frame: &Frame) -> Vec<(usize, Mark)> {
    let (mut rain, mut marks) = (Rain::new(1, COLUMNS, ROWS), Vec::new());
    for _ in 0..300 {
        rain.tick(frame.scene(), Weather::new(1.0, 0.3));
        marks.extend(
            rain.cells()
                .iter()
                .enumerate()
                .filter_map(|(index, &byte)| Some((index, Mark::from_byte(byte)?))),
        );
    }
    marks
}

fn has(marks: &[(usize, Mark)], kind: MarkKind) -> bool {
    marks.iter().any(|(_, mark)| mark.kind() == kind)
}

fn point(frame: &Frame, column: u16, row: u16) -> ScenePoint {
    frame.scene().get(column / 2, row).unwrap()
}

fn roof(x: i32, radius: u16) -> impl Iterator<Item = VoxelCoordinates> {
    at(x, 0)
        .to_hex()
        .within(radius)
        .map(|hex| VoxelCoordinates::from_hex(hex, LEVEL + 3))
}

#[test]
fn depth_runs_from_255_at_the_feet_to_31_far_away_with_the_sky_below_that() {
    let frame = Yard::level().look(&standing(-8, EAST, -22.0), NOON);
    let depths: Vec<u8> = (0..20).map(|row| point(&frame, 30, row).depth).collect();
    assert!(depths.is_sorted());
    assert_eq!([depths[0], depths[19]], [0, 255]);

    let mut yard = Yard::level();
    yard.set("stone", wall(45, 20));
    assert_eq!(
        point(&yard.look(&standing(-8, EAST, 0.0), NOON), 30, 6).depth,
        31
    );
}

#[test]
fn rain_falls_and_splashes_on_open_level_ground_but_does_not_run() {
    let marks = downpour(&Yard::level().look(&standing(12, EAST, 0.0), NOON));
    assert_eq!(
        [MarkKind::Drop, MarkKind::Splash, MarkKind::Stream].map(|kind| has(&marks, kind)),
        [true, true, false]
    );
}

#[test]
fn no_rain_falls_in_a_tunnel() {
    let mut yard = Yard::with_tunnel();
    yard.set("torch", [at(20, LEVEL)]);
    assert_eq!(downpour(&yard.look(&standing(16, EAST, 0.0), NOON)), []);
}

#[test]
fn no_rain_falls_under_a_roof_of_stone_or_glass() {
    for block in ["stone", "glass"] {
        let mut yard = Yard::level();
        yard.set(block, roof(12, 6));
        assert_eq!(downpour(&yard.look(&standing(12, EAST, -80.0), NOON)), []);

        // The roof ends 5.5 to 7 cells away, within bucket 4. The rain beyond it shows, and
        // from row 8 down no ray passes over a glass roof.
        let marks = downpour(&yard.look(&standing(12, EAST, 0.0), NOON));
        assert!(has(&marks, MarkKind::Drop) && has(&marks, MarkKind::Splash));
        assert!(
            marks
                .iter()
                .all(|(cell, mark)| mark.bucket() <= 4 || (block == "glass" && *cell < 8 * 60)),
            "{block}"
        );
    }
}

#[test]
fn a_wall_hides_the_rain_behind_it() {
    let yard = Yard::shaped(|hex| {
        dry(if hex.to_offset().col < 27 {
            LEVEL
        } else {
            LEVEL + 20
        })
    });
    let frame = yard.look(&standing(12, EAST, 0.0), NOON);
    let marks = downpour(&frame);
    // The wall is 2.5 cells ahead, in bucket 6.
    let drops = marks
        .iter()
        .filter(|(_, mark)| mark.kind() == MarkKind::Drop);
    assert_eq!(drops.map(|(_, mark)| mark.bucket()).min(), Some(6));
    assert_eq!(point(&frame, 30, 8).flow, [0.0, 1.0]);
}

#[test]
fn water_runs_down_the_real_slope_whichever_way_one_faces() {
    let yard = Yard::shaped(|hex| dry(LEVEL + 12 - hex.x - (hex.z - ROW).div_euclid(2)));
    let mean_flow = |yaw| {
        let frame = yard.look(&standing(12, yaw, -35.0), NOON);
        assert!(has(&downpour(&frame), MarkKind::Stream));
        let middle = (8..16).flat_map(|row| (20..40).map(move |column| (column, row)));
        middle
            .map(|(column, row)| glam::Vec2::from(point(&frame, column, row).flow))
            .sum::<glam::Vec2>()
            / 160.0
    };
    assert!(mean_flow(NORTH).x > 0.5 && mean_flow(180.0).x < -0.5);
    assert!(mean_flow(WEST).y > 0.5 && mean_flow(EAST).y < -0.5);
}

#[test]
fn standing_water_splashes_and_has_no_flow_but_a_river_has() {
    let camera = standing(12, NORTH, -40.0);
    let still = Yard::shaped(|hex| lake(2 + hex.x.rem_euclid(9))).look(&camera, NOON);
    assert!(
        (0..ROWS).all(|row| (0..COLUMNS).all(|column| point(&still, column, row).flow == [0.0; 2]))
    );
    assert!(has(&downpour(&still), MarkKind::Splash));

    let river = Yard::shaped(|_| {
        let mut cell = lake(2);
        (cell.water_body_type, cell.flow_direction) =
            (WaterBodyType::River, Some(HexDirection::West));
        cell
    });
    let [across, down] = point(&river.look(&camera, NOON), 30, 10).flow;
    assert!(across < -0.999 && down.abs() < 1e-3);
}

#[test]
fn the_wind_blows_across_the_screen_only_when_seen_from_the_side() {
    let westerly = Environment {
        rain: 0.5,
        wind: [1.0, 0.0],
        ..Environment::new(NOON)
    };
    assert_eq!(
        westerly.weather(&standing(0, NORTH, 0.0)),
        Weather::new(0.5, 1.0)
    );
    assert_eq!(
        westerly.weather(&standing(0, 180.0, 0.0)),
        Weather::new(0.5, -1.0)
    );
}

#[test]
fn rain_at_night_is_blue_but_takes_on_a_torchs_warmth() {
    let (mut yard, camera) = (Yard::level(), standing(12, EAST, 0.0));
    let tint = |yard: &Yard| yard.look(&camera, MIDNIGHT).rain.tint(30, 8, 6);
    let [red, _, blue] = tint(&yard);
    assert!(blue > red);
    yard.set("torch", [at(14, LEVEL)]);
    let [red, _, blue] = tint(&yard);
    assert!(red > blue);
}

#[test]
fn a_picture_has_strokes_of_rain_only_where_it_falls() {
    let wet_pixels = |yard: &Yard, strength| {
        let mut frame = Frame::for_picture(96, 54);
        render(
            &yard.scenery(),
            &standing(16, EAST, 0.0),
            &Environment::new(NOON),
            &mut frame,
        );
        let picture = RainOverlay::new(&frame, Weather::new(strength, 0.5), 0).picture();
        picture
            .pixels()
            .zip(frame.pixels())
            .filter(|(wet, dry)| wet.0 != **dry)
            .count()
    };
    assert!(wet_pixels(&Yard::level(), 1.0) > 500);
    assert_eq!(wet_pixels(&Yard::level(), 0.0), 0);
    assert_eq!(wet_pixels(&Yard::with_tunnel(), 1.0), 0);
}
