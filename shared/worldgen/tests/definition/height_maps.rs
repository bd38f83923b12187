//! Reading `land.height_map`.

use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::elevations_png;
use hexfall_worldgen::seed::Key;

use crate::{pictures, refusal, rgba, with_files};

fn with_map(keys: &str, png: &[u8]) -> Result<Definition, String> {
    with_files(
        &format!("extends = 'default'\n[land]\nheight_map = 'h.png'\n{keys}"),
        &[("h.png", png)],
    )
}

fn ramp() -> Vec<u8> {
    pictures::grey(4, 1, |x, _| [0, 1, 30_000, u16::MAX][x as usize])
}

/// The sea's level, and the elevation of each pixel of the first row that is not transparent.
fn relief(keys: &str, png: &[u8]) -> (i16, Vec<Option<i32>>) {
    let definition = with_map(keys, png).unwrap();
    let (level, map) = (
        definition.land().sea_level,
        definition.land().height_map.as_ref().unwrap(),
    );
    let elevation = |share: f32| {
        let (above, level) = (f64::from(share) - map.sea, f64::from(level));
        let rise = match above < 0.0 {
            true => (level - f64::from(map.range.min)) / map.sea,
            false => (f64::from(map.range.max) - level) / (1.0 - map.sea),
        };
        // The ground's top is the whole voxel below its height.
        (level + above * rise + 0.02).floor() as i32
    };
    let pixels = (0..map.size().0).map(|x| map.share_at(x, 0).map(elevation));
    (level, pixels.collect())
}

fn row(values: &[u16]) -> Vec<u8> {
    pictures::grey(values.len() as u32, 1, |x, _| values[x as usize])
}

#[test]
fn exported_elevations_come_back_by_their_note_or_by_their_range() {
    let pixels = [980, 1029, 1030, 1031, 1130];
    let expected = (30, [-20, 29, 30, 31, 130].map(Some).to_vec());
    let (noted, wide) = (
        elevations_png(5, &pixels, 30).unwrap(),
        "height_map_range = [-1000, 64535]",
    );
    assert_eq!(relief("", &noted), expected);
    assert_eq!(relief(wide, &noted), expected);
    assert_eq!(
        relief(&format!("{wide}\nsea_level = 30"), &row(&pixels)),
        expected
    );
    assert_eq!(relief(wide, &row(&pixels)), (0, expected.1));
    assert_eq!(relief("height_map_range = [-5, 50]", &noted).1[4], Some(50));
}

#[test]
fn sixteen_bits_of_metres_fill_the_range_and_0_is_the_sea() {
    let coast = row(&[0, 35, 1750, 3500]);
    assert_eq!(
        relief("", &coast),
        (0, vec![None, Some(0), Some(48), Some(96)])
    );
    assert_eq!(
        relief("height_map_range = [0, 100]", &coast).1,
        [None, Some(1), Some(50), Some(100)]
    );
    assert_eq!(
        relief("", &row(&[1500, 2000, 2500])).1,
        [0, 48, 96].map(Some)
    );
    let as_greys = "height_map_encoding = 'grey'\nheight_map_range = [0, 100]";
    assert_eq!(relief(as_greys, &coast).1, [0, 0, 2, 5].map(Some));
}

#[test]
fn terrarium_and_terrain_rgb_tiles_give_their_metres() {
    // No data, -100, 0, 250.5 and 1,002 metres.
    let terrarium = [
        [0, 0, 0],
        [127, 156, 0],
        [128, 0, 0],
        [128, 250, 128],
        [131, 234, 0],
    ];
    let terrain_rgb = [
        [0, 0, 0],
        [1, 130, 184],
        [1, 134, 160],
        [1, 144, 105],
        [1, 173, 196],
    ];
    let tiles = [terrarium, terrain_rgb].map(|tile| rgba(5, &tile.map(|[r, g, b]| [r, g, b, 255])));
    let keys = ["terrarium", "Terrain-RGB"]
        .map(|name| format!("height_map_encoding = '{name}'\nheight_map_range = [-200, 2004]"));
    for (own, other) in [(0, 1), (1, 0)] {
        let expected = vec![None, Some(-200), None, Some(501), Some(2004)];
        assert_eq!(relief(&keys[own], &tiles[own]), (0, expected));
        let error = |keys| with_map(keys, &tiles[own]).unwrap_err();
        assert!(error("").ends_with("`height_map_encoding` to \"terrarium\" or \"terrain_rgb\""));
        assert!(error(&keys[other]).ends_with("so `height_map_encoding` is not this picture's"));
    }
}

#[test]
fn a_live_world_of_edition_2_keeps_its_black_sea_and_its_dark_greys() {
    let png = pictures::encode(
        (2, 1),
        (png::ColorType::GrayscaleAlpha, png::BitDepth::Sixteen),
        |x, _| [[9, 0, 0, 0], [9, 0, 255, 255]][x as usize],
    );
    let text = "extends = 'flat'\nland = { height_map = 'h.png', height_map_sea = 0 }";
    let live = with_files(&format!("edition = 2\n{text}"), &[("h.png", &png)]).unwrap();
    let map = live.land().height_map.as_ref().unwrap();
    assert_eq!(
        [0, 1].map(|x| map.share_at(x, 0)),
        [0.0, 2304.0 / 65_535.0].map(Some)
    );
    let revised = |text: &str| live.read_revision(text, |_| Ok(png.clone())).unwrap();
    assert_eq!(revised(text), live);
    let moved_on = live.check_update(&revised(&format!("edition = 3\n{text}")));
    assert_eq!(moved_on.unwrap_err().key(), "land.height_map");
}

#[test]
fn all_sixteen_bits_are_kept() {
    let definition = with_map("", &ramp()).unwrap();
    let map = definition.land().height_map.as_ref().unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|x| (map.share_at(x, 0).unwrap() * 65_535.0).round()),
        [0.0, 1.0, 30_000.0, 65_535.0]
    );
}

#[test]
fn what_is_left_out_of_the_sea_its_level_and_the_range_follows_from_the_rest() {
    let cases = [
        ("", (0.2, [-24, 96], 0)),
        ("sea_level = 50\nheight_map_sea = 0.5", (0.5, [26, 146], 50)),
        (
            "height_map_sea = 0.2\nheight_map_range = [-500, 2000]",
            (0.2, [-500, 2000], 0),
        ),
        (
            "height_map_sea = 0.2\nheight_map_range = [0, 100]",
            (0.2, [0, 100], 20),
        ),
        ("height_map_range = [-10, 30]", (0.25, [-10, 30], 0)),
        ("height_map_range = [5, 30]", (0.0, [5, 30], 5)),
    ];
    for (keys, expected) in cases {
        let definition = with_map(keys, &ramp()).unwrap();
        let (land, map) = (
            definition.land(),
            definition.land().height_map.as_ref().unwrap(),
        );
        assert_eq!(
            (map.sea, [map.range.min, map.range.max], land.sea_level),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_presets_weathering_leaves_a_picture_alone_and_the_files_own_does_not() {
    assert_eq!(
        ["", "weathering = 0.5"].map(|keys| with_map(keys, &ramp()).unwrap().land().weathering),
        [0.0, 0.5]
    );
}

#[test]
fn a_large_noisy_picture_is_scaled_until_it_fits_in_a_definition() {
    let png = pictures::grey(2000, 1000, |x, y| {
        Key::new(x.into(), "noise").with(y.into()).to_bits() as u16
    });
    let definition = with_map("", &png).unwrap();
    let (width, height) = definition.land().height_map.as_ref().unwrap().size();
    assert!(
        (500..1024).contains(&width) && width.abs_diff(2 * height) <= 1,
        "{width} x {height}"
    );
}

#[test]
fn the_same_pixels_in_another_file_do_not_stop_an_update() {
    let narrow = rgba(2, &[[0, 0, 0, 255], [200, 200, 200, 255]]);
    let wide = pictures::grey(2, 1, |x, _| x as u16 * 200 * 257);
    let old = with_map("", &narrow).unwrap();
    assert_eq!(old.check_update(&with_map("", &wide).unwrap()), Ok(()));
    assert_eq!(
        old.check_update(&with_map("", &ramp()).unwrap())
            .unwrap_err()
            .key(),
        "land.height_map"
    );
}

#[test]
fn each_fault_has_its_cause() {
    let cases = [
        (
            "",
            rgba(2, &[[255; 4], [0, 99, 0, 255]]),
            "the pixel at x 1, y 0 (#006300) is not grey",
        ),
        (
            "height_map_sea = 0.6",
            pictures::grey(1, 1, |_, _| 32_768),
            "its lightest pixel is 0.500 of white, and `height_map_sea` is 0.6",
        ),
        (
            "",
            pictures::grey(8193, 1, |_, _| 0),
            "it is 8193 x 1 pixels; the limit is 8192 x 8192",
        ),
        (
            "sea_level = 9\nheight_map_range = [0, 9]",
            ramp(),
            "white must lie above the sea's level, which is 9",
        ),
        (
            "",
            rgba(1, &[[9, 9, 9, 0]]),
            "has no land: it is all transparent",
        ),
        (
            "",
            row(&[0]),
            "its highest pixel, at 0, is not above the sea",
        ),
        (
            "height_map_range = [-1000, 64535]",
            ramp(),
            "has the elevation 29000; the limit is 10000",
        ),
        (
            "height_map_range = 4",
            ramp(),
            "white must lie above the sea's level",
        ),
        (
            "shape = 'painted'\nmask = ['#']",
            ramp(),
            "a `height_map` has its own coast",
        ),
    ];
    for (keys, png, cause) in cases {
        let error = with_map(keys, &png).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(refusal("land.height_map_sea = 0.2").ends_with("need a picture"));
    assert!(refusal("land.height_map = 'data:image/png;base64,!'").ends_with("it is not Base64"));
}
