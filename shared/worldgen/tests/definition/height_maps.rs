//! Reading `land.height_map`.

use hexfall_worldgen::Definition;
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

#[test]
fn all_sixteen_bits_are_kept() {
    let definition = with_map("", &ramp()).unwrap();
    let map = definition.land().height_map.as_ref().unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|x| (map.share_at(x, 0) * 65_535.0).round()),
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
