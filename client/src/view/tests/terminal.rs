use glam::Vec2;

use super::*;
use crate::rain::{Mark, Rain, Weather};
use crate::view::exposing::{Rays, expose};
use crate::view::film::ToneCurve;
use crate::view::palette::entry;

#[test]
fn a_dry_cell_is_a_half_block_of_its_two_pixels_and_rain_is_a_paler_glyph_over_both() {
    let frame = Yard::level().look(&standing(12, EAST, 0.0), 19.0);
    let mut rain = Rain::new(2, COLUMNS, ROWS);
    (0..100).for_each(|_| rain.tick(frame.scene(), Weather::new(1.0, 0.0)));
    let cells: Vec<Cell> = cells(&frame, &rain).collect();
    assert_eq!(cells.len(), 1200);
    assert!(cells.iter().filter(|cell| cell.glyph != '▀').count() > 30);
    for (index, cell) in cells.into_iter().enumerate() {
        let [upper, lower] =
            [0, 60].map(|down| frame.pixels()[index / 60 * 120 + index % 60 + down]);
        match Mark::from_byte(rain.cells()[index]) {
            None => assert_eq!(
                cell,
                Cell {
                    glyph: '▀',
                    foreground: upper,
                    background: lower
                }
            ),
            Some(mark) => {
                assert_eq!(cell.glyph, mark.glyph());
                assert_eq!(
                    cell.background,
                    std::array::from_fn(
                        |i| (u16::from(upper[i]) + u16::from(lower[i])).div_ceil(2) as u8
                    )
                );
                assert!(brightness(cell.foreground) > brightness(cell.background));
            }
        }
    }
}

#[test]
fn a_large_terminal_keeps_its_edges_sharp() {
    let (mut yard, camera) = (Yard::level(), standing(12, EAST, 0.0));
    yard.set("coal_ore", (LEVEL..LEVEL + 12).map(|y| at(18, y)));
    let mut frame = Frame::for_terminal(200, 50);
    render(
        &yard.scenery(),
        &camera,
        &Environment::new(NOON),
        &mut frame,
    );
    for y in 10..38 {
        let is_dark = |&x: &usize| brightness(frame.pixels()[y * 200 + x]) < 110;
        let is_near = |&x: &usize| frame.distance(x, y).is_some();
        assert!((0..200).filter(is_dark).eq(92..108), "row {y}");
        assert!((0..200).filter(is_near).eq(92..108), "row {y}");
    }
}

#[test]
fn a_large_terminal_shows_nearly_what_every_ray_would() {
    let (mut yard, camera) = (
        Yard::shaped(|hex| dry(LEVEL + (hex.x - 16).clamp(0, 9) / 2)),
        standing(12, EAST, 0.0),
    );
    yard.set("torch", [at(15, LEVEL)]);
    yard.set("leaves", wall(22, 8).filter(|voxel| voxel.z % 3 == 0));
    for hour in [NOON, MIDNIGHT] {
        let (scenery, environment) = (yard.scenery(), Environment::new(hour));
        let lens = Frame::for_terminal(200, 50).lens(&camera);
        let land = Land::new(&scenery, &lens, scenery.view_distance);
        let painter = Painter::new(&land, &scenery, lens, &environment);
        let exposed = expose(&painter, &[], Rays::One, 200, 0..100);
        let is_wrong = |&index: &usize| {
            let place = Vec2::new((index % 200) as f32, (index / 200) as f32) + 0.5;
            let [shown, exact] = [exposed[index].sample, painter.sample(&lens.ray(place), &[])]
                .map(|sample| brightness(ToneCurve::shared().apply(sample.color)));
            shown.abs_diff(exact) > 16
        };
        let wrong = (0..20_000).filter(is_wrong).count();
        assert!(wrong < 200, "{wrong} at {hour}");
    }
}

#[test]
fn rain_of_another_size_is_left_out() {
    let mut rain = Rain::new(2, 90, 40);
    (0..100).for_each(|_| rain.tick(&crate::rain::Scene::new(1, 1), Weather::new(1.0, 0.0)));
    for (columns, rows) in [(0, 0), (0, 4), (4, 0), (30, 10)] {
        let glyphs: String = cells(&Frame::for_terminal(columns, rows), &rain)
            .map(|cell| cell.glyph)
            .collect();
        assert_eq!(glyphs, "▀".repeat(usize::from(columns * rows)));
    }
}

#[test]
fn pure_colours_keep_their_own_palette_entries() {
    let pure = [
        [0, 0, 0],
        [255, 0, 0],
        [0, 255, 0],
        [0, 0, 255],
        [255, 255, 255],
    ];
    assert_eq!(pure.map(palette_index), [16, 196, 46, 21, 231]);
}

#[test]
fn greys_stay_grey_and_in_order_in_256_colours() {
    let greys: Vec<[u8; 3]> = (0..=255)
        .map(|grey| entry(palette_index([grey; 3])))
        .collect();
    assert!(
        greys
            .iter()
            .all(|&[red, green, blue]| red == green && green == blue)
    );
    assert!(greys.is_sorted());
}

#[test]
fn forest_sea_and_earth_keep_their_hues_in_256_colours() {
    let strongest =
        |color: [u8; 3]| (0..3).find(|&i| color[i] > color[(i + 1) % 3].max(color[(i + 2) % 3]));
    for color in [
        [40, 80, 35],
        [60, 110, 45],
        [35, 70, 30],
        [45, 85, 130],
        [120, 85, 55],
    ] {
        assert_eq!(
            strongest(entry(palette_index(color))),
            strongest(color),
            "{color:?}"
        );
    }
}
