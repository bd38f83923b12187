use super::*;
use crate::splashes::Shape;
use crate::streams::End;

/// The screen at each of a splash's frames, until it is gone.
fn splash_frames(shape: Shape, z: f32, dir: f32) -> Vec<Vec<String>> {
    let sky = Scene::new(1, 1);
    let mut rain = Rain::new(0, 9, 3);
    rain.projection.fit(&sky);
    rain.splashes.push(&landing(4.5, 2.5, z), shape, dir);
    let stage = Stage::new(&rain.projection, &sky);
    rain.splashes.draw(&stage, &mut rain.canvas.clear());
    let mut frames = Vec::new();
    while !rain.splashes.shapes().is_empty() {
        frames.push(lines(&rain));
        rain.tick(&sky, CALM);
    }
    frames
}

#[test]
fn a_crown_rises_spreads_and_settles() {
    let frames = splash_frames(Shape::Crown, 0.2, 0.0);
    let strip = |row: usize| {
        frames
            .iter()
            .step_by(3)
            .map(|frame| &frame[row][2..7])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        strip(1),
        [
            "     ", "     ", "  '  ", " '.' ", ".   .", "     ", "     ", "     "
        ]
    );
    assert_eq!(
        strip(2),
        [
            "  *  ", " \\|/ ", " \\ / ", "     ", "     ", "'   '", ".   .", "  .  "
        ]
    );
}

#[test]
fn each_of_the_four_splashes_has_24_frames_in_8_keyframes_of_its_own() {
    let all = Shape::ALL.map(|shape| splash_frames(shape, 0.2, 0.0));
    for (index, frames) in all.iter().enumerate() {
        assert_eq!(frames.len(), 24);
        assert!(
            frames
                .chunks(3)
                .all(|held| held[0] == held[1] && held[1] == held[2])
        );
        assert!(!all[..index].contains(frames));
    }
    assert_eq!(all[1][23][2], " .       ");
    assert_eq!(all[2][23][2], "       . ");
}

#[test]
fn a_far_splash_stays_in_one_cell() {
    for frame in splash_frames(Shape::Crown, 0.9, 0.0) {
        assert_eq!(frame.concat().trim().len(), 1);
        assert_ne!(&frame[2][4..5], " ");
    }
}

#[test]
fn a_splash_drifts_its_own_way() {
    assert_eq!(splash_frames(Shape::Crown, 0.2, -1.0)[23][2], "   .     ");
    assert_eq!(splash_frames(Shape::Crown, 0.2, 1.0)[23][2], "     .   ");
}

/// Follows a stream from (2.5, 2.5) on a screen of 20 by 20. Gives its end, its age and its place.
fn follow(point: impl Fn(usize, usize) -> ScenePoint) -> (End, usize, [f32; 2]) {
    let scene = scene(20, 20, point);
    let mut rain = Rain::new(0, 20, 20);
    rain.projection.fit(&scene);
    rain.streams.start(&landing(2.5, 2.5, 0.2));
    let stage = Stage::new(&rain.projection, &scene);
    let (end, age) = (1..)
        .find_map(|age| Some((rain.streams.run(0, &stage).err()?, age)))
        .unwrap();
    (
        end,
        age,
        rain.streams.places()[0].map(|value| (value * 100.0).round() / 100.0),
    )
}

/// A surface at `z = 0.2`, where a stream moves 0.36 of the flow in a tick.
fn slope(flow: [f32; 2]) -> ScenePoint {
    ScenePoint {
        flow,
        ..surface(204)
    }
}

#[test]
fn a_stream_ends_off_the_screen() {
    assert_eq!(
        follow(|_, _| slope([-1.0, 0.0])),
        (End::OffScreen, 8, [-0.02, 2.5])
    );
    assert_eq!(
        follow(|_, _| slope([0.0, 1.0])),
        (End::OffScreen, 50, [2.5, 20.14])
    );
}

#[test]
fn a_stream_ends_where_its_surface_does() {
    for beyond in [
        ScenePoint::SKY,
        ScenePoint {
            depth: 100,
            ..slope([0.0, 1.0])
        },
    ] {
        let cliff = |_, y| if y < 6 { slope([0.0, 1.0]) } else { beyond };
        assert_eq!(follow(cliff), (End::OffSurface, 11, [2.5, 6.1]));
    }
}

#[test]
fn a_stream_ends_in_a_pool() {
    let shore = |_, y| slope(if y < 6 { [0.6, 0.8] } else { [0.0, 0.0] });
    assert_eq!(follow(shore), (End::Pool, 14, [5.31, 6.24]));
}

#[test]
fn a_stream_ends_of_age() {
    assert_eq!(
        follow(|_, _| slope([0.0, 0.1])),
        (End::Age, 120, [2.5, 6.78])
    );
}

#[test]
fn a_stream_dwindles_and_is_gone_after_120_ticks() {
    let scene = scene(1, 1, |_, _| slope([0.0, 0.1]));
    let mut rain = Rain::new(0, 1, 20);
    rain.streams.start(&landing(0.5, 0.5, 0.2));
    let mut seen = String::new();
    for _ in 0..120 {
        rain.tick(&scene, CALM);
        seen += lines(&rain).concat().trim();
    }
    assert_eq!(
        seen,
        [
            "~".repeat(29),
            "-".repeat(30),
            ",".repeat(30),
            ".".repeat(30)
        ]
        .concat()
    );
    assert!(rain.streams.places().is_empty());
}

#[test]
fn rain_starts_streams_on_slopes_and_none_on_level_ground() {
    let streams_on = |flow| {
        let ground = scene(1, 2, |_, y| [ScenePoint::SKY, slope(flow)][y]);
        let mut rain = Rain::new(9, 200, 40);
        (0..200).for_each(|_| rain.tick(&ground, DOWNPOUR));
        assert!(
            Shape::ALL
                .iter()
                .all(|shape| rain.splashes.shapes().contains(shape))
        );
        rain.streams.places().len()
    };
    assert_eq!(streams_on([0.0, 0.0]), 0);
    assert!(streams_on([0.0, 0.5]) > 20);
}
