use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn replay(seed: u64) -> Vec<Vec<u8>> {
    let (scene, mut rain) = (hillside(80, 24), Rain::new(seed, 80, 24));
    let tick = |tick| {
        rain.tick(&scene, Weather::new(0.8, tick as f32 / 300.0));
        rain.cells().to_vec()
    };
    (0..300).map(tick).collect()
}

#[test]
fn a_seed_replays_exactly_and_another_differs() {
    assert_eq!(replay(1), replay(1));
    assert_ne!(replay(1), replay(2));
}

#[test]
fn screens_and_scenes_of_any_size_work() {
    for (width, height) in [(0, 0), (0, 9), (9, 0), (1, 1), (1000, 300)] {
        for scene in [
            Scene::new(0, 0),
            Scene::new(5, 0),
            hillside(1, 1),
            hillside(1000, 300),
        ] {
            let mut rain = Rain::new(4, width, height);
            let mut wet = false;
            for _ in 0..400 {
                rain.tick(&scene, Weather::new(1.0, -1.0));
                wet = wet || rain.cells().iter().any(|&byte| byte != 0);
            }
            assert_eq!(rain.cells().len(), usize::from(width) * usize::from(height));
            assert_eq!(wet, width > 0 && height > 0, "{width} x {height}");
        }
    }
}

#[test]
fn capacities_fill_and_hold() {
    let wall = scene(1, 2, |_, y| {
        [
            ScenePoint::SKY,
            ScenePoint {
                flow: [0.0, 0.06],
                ..surface(128)
            },
        ][y]
    });
    let mut rain = Rain::new(2, 10_000, 40);
    let mut most = [0; 3];
    for _ in 0..200 {
        rain.tick(&wall, DOWNPOUR);
        let counts = [
            rain.droplets.all().len(),
            rain.splashes.shapes().len(),
            rain.streams.places().len(),
        ];
        most = std::array::from_fn(|kind| most[kind].max(counts[kind]));
    }
    assert_eq!(most, [4096, 512, 1024]);
    assert_eq!(
        most,
        [droplets::CAPACITY, splashes::CAPACITY, streams::CAPACITY]
    );
}

#[test]
fn a_tick_allocates_nothing_even_when_full_or_the_scene_changes_size() {
    let scenes = [hillside(240, 67), hillside(31, 17)];
    let mut rain = Rain::new(8, 5000, 67);
    let allocations = allocation_counter::measure(|| {
        (0..200).for_each(|tick| rain.tick(&scenes[tick / 50 % 2], DOWNPOUR));
    });
    assert_eq!(allocations.count_total, 0);
    assert!(marks(&rain).len() > 3000);
}

#[test]
fn the_screen_dries_when_the_rain_stops() {
    let (scene, mut rain) = (hillside(80, 24), Rain::new(6, 80, 24));
    (0..200).for_each(|_| rain.tick(&scene, DOWNPOUR));
    assert!(marks(&rain).len() > 50);
    (0..200).for_each(|_| rain.tick(&scene, Weather::new(f32::NAN, f32::INFINITY)));
    assert_eq!(marks(&rain), []);
}

#[test]
fn strength_sets_how_many_drops_start() {
    let started = |strength| {
        let mut rain = Rain::new(0, 101, 1000);
        (0..100).for_each(|_| rain.tick(&Scene::new(1, 1), Weather::new(strength, 0.0)));
        rain.droplets.all().len()
    };
    assert_eq!([0.0, 0.5, 1.0, 9.0].map(started), [0, 141, 282, 282]);
}

#[test]
fn a_resize_keeps_drops_in_their_place() {
    let mut rain = Rain::new(0, 10, 10);
    rain.droplets.push(5.0, 2.0, 0.5, 1.0);
    rain.resize(30, 20);
    assert_eq!(rain.droplets.all(), [[15.0, 4.0, 0.5, 1.0]]);
    assert_eq!(rain.cells(), [0; 600]);
}

#[test]
fn a_scene_keeps_its_points_and_has_none_outside() {
    let point = ScenePoint {
        depth: 90,
        open: 5,
        flow: [0.6, -0.8],
    };
    let mut scene = Scene::new(3, 2);
    scene.set(3, 0, point);
    scene.set(0, 2, point);
    assert_eq!(scene, Scene::new(3, 2));
    scene.set(2, 1, point);
    assert_eq!(
        [(2, 1), (2, 0), (3, 0), (0, 2)].map(|(x, y)| scene.get(x, y)),
        [Some(point), Some(ScenePoint::SKY), None, None]
    );
}

fn any_scene() -> impl Strategy<Value = Scene> {
    let flow = prop_oneof![8 => -1.0_f32..1.0, 1 => proptest::num::f32::ANY];
    let point = (any::<u8>(), any::<u8>(), [flow.clone(), flow])
        .prop_map(|(depth, open, flow)| ScenePoint { depth, open, flow });
    (0..6_u16, 0..6_u16, prop::collection::vec(point, 36))
        .prop_map(|(width, height, points)| scene(width, height, |x, y| points[y * 6 + x]))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cells_hold_exactly_the_strokes_through_any_scenes_and_resizes(
        seed: u64,
        spells in prop::collection::vec((any_scene(), 0..90_u16, 0..30_u16, -2.0_f32..2.0), 1..4),
    ) {
        let mut rain = Rain::new(seed, 0, 0);
        for (scene, width, height, wind) in spells {
            rain.resize(width, height);
            for _ in 0..60 {
                rain.tick(&scene, Weather::new(1.0, wind));
                let mut strokes = Vec::new();
                rain.strokes(&scene, |stroke| strokes.push(stroke));
                strokes.sort_by(|a, b| a.z.total_cmp(&b.z));
                let mut expected = vec![0; rain.cells().len()];
                for Stroke { x, y, mark, .. } in strokes.into_iter().rev() {
                    prop_assert!((1..=128).contains(&mark.to_byte()));
                    expected[y as usize * usize::from(width) + x as usize] = mark.to_byte();
                }
                prop_assert_eq!(rain.cells(), expected);
            }
        }
    }
}

#[test]
fn snow_is_flakes_alone_which_reach_the_ground_later_than_rain() {
    let scene = hillside(80, 24);
    let lowest_after = |ticks, is_snow| {
        let mut rain = Rain::new(1, 80, 24);
        (0..ticks).for_each(|_| rain.tick(&scene, Weather::new(1.0, 0.5).snowing(is_snow)));
        let marks = marks(&rain);
        assert!(
            marks
                .iter()
                .all(|(.., mark)| (mark.kind() == MarkKind::Flake) == is_snow)
        );
        marks.iter().map(|&(_, row, _)| row).max().unwrap()
    };
    assert!(
        lowest_after(30, true) <= 6 && lowest_after(30, false) > 12 && lowest_after(600, true) > 12
    );
}
