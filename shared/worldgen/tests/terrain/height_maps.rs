//! Worlds that are made on a height map.

use std::sync::Arc;

use hexfall_worldgen::{Definition, Plan, Recipe, WaterBodyType};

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
    let definition = Definition::from_toml_with_files(&text, |_| Ok(png.clone())).unwrap();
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
