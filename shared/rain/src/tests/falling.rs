use super::*;

/// Lets one drop fall in a screen of one column, and gives the row of its splash, if it left one.
fn splash_row(scene: &Scene, height: u16, [y, z, v]: [f32; 3]) -> Option<usize> {
    let mut rain = Rain::new(0, 1, height);
    rain.droplets.push(0.5, y, z, v);
    while !rain.droplets.all().is_empty() {
        rain.tick(scene, CALM);
    }
    let (_, row, mark) = marks(&rain).pop()?;
    assert_eq!(mark.glyph(), '*');
    Some(row)
}

#[test]
fn drops_start_above_the_screen_at_the_speed_of_their_depth() {
    let mut rain = Rain::new(1, 100, 30);
    let sky = Scene::new(0, 0);
    rain.droplets
        .start(3000, &Stage::new(&rain.projection, &sky), &mut rain.random);
    let drops = rain.droplets.all();
    assert_eq!(drops.len(), 3000);
    for [x, y, z, v] in drops {
        assert!((0.0..100.0).contains(&x) && y < 0.0 && (0.0..=1.0).contains(&z));
        assert!(
            (0.799..1.201).contains(&(v / (1.2 - 0.95 * z))),
            "{v} at {z}"
        );
    }
}

#[test]
fn near_drops_have_longer_trails() {
    let mut rain = Rain::new(0, 4, 20);
    for (x, z) in [(0.5, 0.0), (1.5, 0.5), (2.5, 0.8), (3.5, 1.0)] {
        rain.droplets.push(x, 4.0, z, 0.5);
    }
    rain.tick(&Scene::new(4, 20), CALM);
    assert_eq!(
        lines(&rain)[..6],
        ["    ", ".   ", "..  ", "::: ", "||||", "    "]
    );
}

#[test]
fn wind_slants_trails_and_carries_drops_round_the_edge() {
    let mut rain = Rain::new(0, 6, 20);
    rain.droplets.push(3.0, 2.5, 0.0, 1.0);
    let gale = Weather::new(0.0, 1.0);
    rain.tick(&Scene::new(1, 1), gale);
    assert_eq!(lines(&rain)[..4], [" .    ", "  .   ", "   :  ", "   |  "]);
    for _ in 0..4 {
        rain.tick(&Scene::new(1, 1), gale);
    }
    assert_eq!(lines(&rain)[7], "|     ");
}

#[test]
fn no_drop_passes_through_a_one_row_ledge() {
    for ledge in 0..12 {
        let scene = scene(1, 40, |_, y| {
            if y == ledge {
                surface(240)
            } else {
                ScenePoint::SKY
            }
        });
        for phase in 0..100 {
            for v in [0.25, 1.0, 1.2, 1.44, 3.7] {
                let start = -1.0 - phase as f32 / 100.0;
                assert_eq!(
                    splash_row(&scene, 40, [start, 0.0, v]),
                    Some(ledge),
                    "{v} from {start}"
                );
            }
        }
    }
}

#[test]
fn a_drop_hits_only_within_48_of_its_depth() {
    let hits = |depth| {
        let scene = scene(1, 40, |_, y| {
            if y == 5 {
                surface(depth)
            } else {
                ScenePoint::SKY
            }
        });
        splash_row(&scene, 40, [-1.0, 0.5, 1.0]).is_some()
    };
    // The drop's own depth is 127.5.
    assert_eq!([79, 80, 175, 176].map(hits), [false, true, true, false]);
}

#[test]
fn depth_30_is_sky_and_31_is_not() {
    let hits = |depth| splash_row(&scene(1, 1, |_, _| surface(depth)), 40, [-1.0, 0.9, 1.0]);
    assert_eq!([hits(30), hits(31)], [None, Some(0)]);
}

#[test]
fn a_drop_that_hits_nothing_splashes_on_its_ground_line() {
    let far_ground = scene(1, 1, |_, _| surface(31));
    assert_eq!(splash_row(&far_ground, 45, [-1.0, 0.5, 0.7]), Some(31));
    assert_eq!(splash_row(&far_ground, 45, [-1.0, 0.0, 1.2]), Some(44));
}

#[test]
fn there_is_no_splash_where_the_ground_line_is_sky_or_hidden() {
    assert_eq!(splash_row(&Scene::new(1, 1), 45, [-1.0, 0.5, 0.7]), None);
    assert_eq!(
        splash_row(&scene(1, 1, |_, _| surface(255)), 45, [-1.0, 0.5, 0.7]),
        None
    );
}

#[test]
fn terrain_hides_the_drops_behind_it() {
    let mut rain = Rain::new(0, 2, 20);
    rain.droplets.push(0.5, 2.0, 0.7, 0.5);
    rain.droplets.push(1.5, 2.0, 0.7, 0.5);
    rain.tick(
        &scene(2, 1, |x, _| [surface(200), ScenePoint::SKY][x]),
        CALM,
    );
    assert_eq!(lines(&rain)[..3], ["  ", " :", " |"]);
}

#[test]
fn rain_shows_only_in_the_buckets_that_are_open() {
    let hillside = hillside(60, 30);
    let porch = scene(60, 30, |x, y| ScenePoint {
        open: 0b0000_0110,
        ..hillside.get(x as u16, y as u16).unwrap()
    });
    let mut rain = Rain::new(3, 60, 30);
    let mut seen = 0_u8;
    for _ in 0..600 {
        rain.tick(&porch, DOWNPOUR);
        marks(&rain)
            .iter()
            .for_each(|(_, _, mark)| seen |= 1 << mark.bucket());
    }
    assert_eq!(seen, 0b0000_0110);
}

#[test]
fn a_scene_of_another_size_is_stretched_over_the_screen() {
    let roofed = ScenePoint {
        open: 0,
        ..ScenePoint::SKY
    };
    let scene = scene(3, 2, |x, y| {
        if (x, y) == (1, 0) {
            ScenePoint::SKY
        } else {
            roofed
        }
    });
    let mut rain = Rain::new(5, 10, 7);
    let mut wet = std::collections::BTreeSet::new();
    for _ in 0..2000 {
        rain.tick(&scene, DOWNPOUR);
        wet.extend(marks(&rain).iter().map(|&(x, y, _)| (x, y)));
    }
    assert_eq!(
        wet,
        (4..=6).flat_map(|x| (0..=3).map(move |y| (x, y))).collect()
    );
}
