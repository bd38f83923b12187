//! Worlds that are made on a height map.

use std::sync::Arc;

use hexfall_hex::HexCoordinates;
use hexfall_worldgen::check::{Checker, Rule};
use hexfall_worldgen::{Definition, Plan, Recipe, WaterBodyType};
use png::{BitDepth, ColorType};

use crate::pictures;
use crate::world::{World, check, is_sea};

/// A cone in the north-west, whose peak is white, in a sea whose floor is black.
fn cone(x: f64, z: f64) -> f64 {
    (1.0 - (x - 0.4).hypot(z - 0.35) * 2.5).max(0.0)
}

fn world(text: &str, side: u32, size: &str) -> World {
    let share = |pixel| (f64::from(pixel) + 0.5) / f64::from(side);
    let png = pictures::grey(side, side, |x, z| {
        (cone(share(x), share(z)) * 65_535.0) as u16
    });
    let text = format!(
        "{text}\nland.height_map = 'a.png'\nland.height_map_sea = 0.2\nland.height_map_range = [-20, 80]"
    );
    world_on(&png, &text, size)
}

fn world_on(png: &[u8], text: &str, size: &str) -> World {
    let definition = Definition::from_toml_with_files(text, |_| Ok(png.to_vec())).unwrap();
    World::of(
        Plan::new(Arc::new(Recipe::new(
            Arc::new(definition),
            3,
            size.parse().unwrap(),
        )))
        .unwrap(),
    )
}

#[test]
fn the_ground_has_the_pictures_heights_whether_its_pixels_are_finer_or_coarser_than_the_plan() {
    for side in [60, 900] {
        let world = world("extends = 'flat'", side, "12x9");
        let errors = Vec::from_iter(world.cells.iter().map(|(hex, cell)| {
            let at = hex.to_offset();
            let wanted = cone(f64::from(at.col) / 384.0, f64::from(at.row) / 288.0) * 100.0 - 20.0;
            assert!(
                wanted.abs() < 4.0 || is_sea(*cell) == (wanted < 0.0),
                "{hex}"
            );
            (f64::from(cell.elevation) - wanted).abs()
        }));
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        assert!(mean < 0.8, "{side}: {mean}");
    }
}

#[test]
fn a_preset_makes_its_biomes_rivers_and_caves_on_it() {
    let world = world("extends = 'default'", 128, "14x14");
    let (report, peak) = (
        check(&world.plan),
        world.all().max_by_key(|cell| cell.elevation).unwrap(),
    );
    assert_eq!(report.broken().count(), 0);
    assert_eq!(
        world
            .plan
            .recipe()
            .definition()
            .biome(peak.biome_id)
            .unwrap()
            .name,
        "mountains"
    );
    assert!((74..=84).contains(&peak.elevation), "{}", peak.elevation);
    assert!(world.count(WaterBodyType::River) > 100 && report.statistics.cave_floors > 1000);
}

#[test]
fn the_rivers_of_inland_country_leave_the_world_and_do_not_line_its_edge() {
    let hill = pictures::grey(64, 64, |x, z| {
        (60_000.0 - (f64::from(x) - 30.0).hypot(f64::from(z) - 34.0) * 1200.0) as u16
    });
    let text = "extends = 'default'\nland.height_map = 'a.png'\nland.height_map_sea = 0";
    let [old, new] =
        [2, 3].map(|edition| world_on(&hill, &format!("edition = {edition}\n{text}"), "12x12"));
    // The river cells on the edge, and those of them that flow off it.
    let on_edge = |world: &World| {
        let mut rivers = world.places(|cell| cell.water_body_type == WaterBodyType::River);
        rivers.retain(|&hex| world.cells.neighbors(hex).count() < 6);
        let leaves = |&&hex: &&HexCoordinates| {
            let way = world.cells.get(hex).unwrap().flow_direction.unwrap();
            world.cells.get(hex.neighbor(way)).is_none()
        };
        (rivers.len(), rivers.iter().filter(leaves).count())
    };
    assert_eq!([on_edge(&old), on_edge(&new)], [(514, 0), (89, 67)]);
    assert_eq!(check(&new.plan).broken().count(), 0);
    // A stored world keeps its moat, which the rule would find in a new one.
    let mut checker = Checker::new(&new.plan);
    old.plan.strips().for_each(|strip| checker.add(&strip));
    let report = checker.finish();
    assert!(report.broken().any(|finding| finding.rule == Rule::Edges));
    assert_eq!(report.hash, 0x7962_9ab9_b059_5ec7);
}

#[test]
fn the_coast_is_where_the_opaque_pixels_end_however_low_or_high_the_land() {
    // The west is black and the east white. The larger picture is scaled down as it is read.
    for side in [256, 2048] {
        let is_opaque = |x: f64, z: f64| (x - 0.5).hypot(z - 0.5) < 0.35;
        let share = |pixel| (f64::from(pixel) + 0.5) / f64::from(side);
        let png = pictures::encode(
            (side, side),
            (ColorType::GrayscaleAlpha, BitDepth::Eight),
            |x, z| [2 * x > side, is_opaque(share(x), share(z))].map(|is| 255 * u8::from(is)),
        );
        let world = world_on(&png, "extends = 'flat'\nland.height_map = 'a.png'", "8x8");
        let land = world.places(|cell| !is_sea(cell));
        let west = land.iter().filter(|hex| hex.to_offset().col < 128).count();
        let half = std::f64::consts::PI * (0.35_f64 * 256.0).powi(2) / 2.0;
        for cells in [west, land.len() - west] {
            assert!(
                (cells as f64 / half - 1.0).abs() < 0.02,
                "{side}: {cells} of {half}"
            );
        }
        // The sea shelves from the shore, by `sea_floor_curve`.
        assert_eq!([35, 0].map(|col| world.at(col, 128).elevation), [-1, -12]);
    }
}
