//! Land shapes, heights, biomes and zones come out as the definition says.

use std::collections::BTreeSet;

use hexfall_hex::HexCoordinates;
use hexfall_worldgen::{Cell, ZoningType};

use crate::world::{NO_SEA, World, is_sea};

const PLAIN: &str = "[[biomes]]\nid = 0\nname = 'plain'\n";
/// Noise so broad that it is the same all over a small world.
const SMOOTH: &str = "noise = { scale = 100000, octaves = 1 }";

/// The width and height of the land, where neighbours are 1 apart.
fn land_extent(world: &World) -> [f64; 2] {
    let land = world.places(|cell| !is_sea(cell));
    let span = |axis: fn(HexCoordinates) -> f64| {
        let values = || land.iter().map(|&hex| axis(hex));
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    };
    [
        span(|hex| hex.to_unit_position().x),
        span(|hex| hex.to_unit_position().z),
    ]
}

fn elevations(layers: &str) -> BTreeSet<i16> {
    let text = format!(
        "{NO_SEA}\n{PLAIN}distance_to_sea_curve = [[0, 10]]\nelevation_layers = [{layers}]"
    );
    World::new(&text, 1, "4x4")
        .all()
        .map(|cell| cell.elevation)
        .collect()
}

#[test]
fn a_circular_island_is_round_even_in_a_wide_world() {
    let world = World::new(
        &format!("land = {{ land_threshold = 0, edge_falloff = 1, {SMOOTH} }}\n{PLAIN}"),
        1,
        "16x8",
    );
    let [width, height] = land_extent(&world);
    let area = world.places(|cell| !is_sea(cell)).len() as f64 * hexfall_hex::ROW_SPACING;
    assert!((width / height - 1.0).abs() < 0.08, "{width} x {height}");
    assert!(
        (area / (width * height) - std::f64::consts::FRAC_PI_4).abs() < 0.06,
        "{area}"
    );
}

#[test]
fn rectangular_land_fills_its_bounds() {
    let land = "land = { shape = 'rectangular', land_threshold = 0, edge_falloff = 0, bounds = [0.25, 0, 0.75, 0.5] }";
    let world = World::new(&format!("{land}\n{PLAIN}"), 1, "8x8");
    let inside = [(72, 0), (184, 0), (72, 120), (184, 120)];
    let outside = [(56, 60), (200, 60), (128, 136)];
    assert!(inside.iter().all(|&(col, row)| !is_sea(world.at(col, row))));
    assert!(outside.iter().all(|&(col, row)| is_sea(world.at(col, row))));
}

#[test]
fn painted_land_and_biomes_are_stretched_over_the_world() {
    let text = "
        land = { shape = 'painted', mask = ['#.#.', '####'] }
        biome_map = { painted = ['ab', 'ba'], legend = { a = 'plain', b = 'moor' } }
        biomes = [{ id = 3, name = 'plain' }, { id = 90, name = 'moor' }]
    ";
    let world = World::new(text, 1, "8x8");
    let sea_in_row = |row| [32, 96, 160, 224].map(|col| is_sea(world.at(col, row)));
    assert_eq!(
        [sea_in_row(64), sea_in_row(192)],
        [[false, true, false, true], [false; 4]]
    );
    let middles = [(64, 64), (192, 64), (64, 192), (192, 192)];
    assert_eq!(
        middles.map(|(col, row)| world.at(col, row).biome_id),
        [3, 90, 90, 3]
    );
}

#[test]
fn elevation_is_sea_level_plus_both_curves_plus_the_layers_times_the_multiplier() {
    let text = "
        land = { shape = 'rectangular', land_threshold = 0, edge_falloff = 0, sea_level = -30 }
        [[biomes]]
        id = 0
        name = 'plain'
        distance_to_sea_curve = [[0, 100]]
        distance_to_water_curve = [[0, 7]]
        noise_water_multiplier = [[0, 3]]
        elevation_layers = [{ elevation_range = 4 }, { elevation_range = 1 }]";
    assert!(
        World::new(text, 1, "2x2")
            .all()
            .all(|cell| cell.elevation == -30 + 100 + 7 + 5 * 3)
    );
}

#[test]
fn an_override_layer_replaces_those_before_it_but_not_those_after() {
    let layers = "{ elevation_range = 50 }, { blend_mode = 'override', elevation_range = 4 }, { elevation_range = 1 }";
    assert_eq!(elevations(layers), BTreeSet::from([15]));
}

#[test]
fn a_layer_spans_its_range_above_its_threshold() {
    let heights = elevations(
        "{ threshold = 0.5, elevation_range = [0, 20], noise = { scale = 12, octaves = 1 } }",
    );
    assert!(
        heights.first() == Some(&10) && (27..=30).contains(heights.last().unwrap()),
        "{heights:?}"
    );
}

#[test]
fn elevation_is_clamped() {
    assert_eq!(
        elevations("{ elevation_range = 11000 }"),
        BTreeSet::from([10_000])
    );
    let deep = format!("land = {{ sea_level = -990, sea_floor_curve = [[0, 500]] }}\n{PLAIN}");
    assert_eq!(
        World::new(&deep, 1, "4x4")
            .all()
            .map(|cell| cell.elevation)
            .min(),
        Some(-1000)
    );
}

#[test]
fn terraced_land_lies_mostly_on_its_steps_and_the_sea_floor_does_not() {
    let world = World::new(
        &format!("{PLAIN}terracing = true\ndistance_to_sea_curve = [[0, 0], [160, 70]]"),
        2,
        "16x16",
    );
    let inland: Vec<_> = world
        .all()
        .filter(|cell| cell.distance_to_sea > 16)
        .collect();
    let on_steps = inland
        .iter()
        .filter(|cell| [4, 8, 12, 16, 24, 32, 48, 64].contains(&cell.elevation));
    assert!(on_steps.count() * 100 > inland.len() * 78);
    let depths: BTreeSet<_> = world
        .all()
        .filter(|&cell| is_sea(cell))
        .map(|cell| cell.elevation)
        .collect();
    assert!((-20..0).all(|depth| depths.contains(&depth)));
}

#[test]
fn a_border_between_high_and_low_biomes_is_a_slope_of_its_transition_length() {
    let text = format!(
        "{NO_SEA}
        biome_map = {{ painted = ['ab'], legend = {{ a = 'low', b = 'high' }} }}
        biomes = [
            {{ id = 0, name = 'low', transition_length = 40, distance_to_sea_curve = [[0, 0]] }},
            {{ id = 1, name = 'high', transition_length = 40, distance_to_sea_curve = [[0, 20]] }},
        ]"
    );
    let world = World::new(&text, 1, "8x8");
    let on_the_slope = world.places(|cell| (1..19).contains(&cell.elevation)).len() / 256;
    assert!((30..=50).contains(&on_the_slope), "{on_the_slope}");
    assert!(
        world
            .pairs()
            .all(|(cell, other)| cell.elevation - other.elevation <= 3)
    );
    assert!(world.all().all(|cell| cell.biome_blend >= 127));
    assert!(
        world
            .all()
            .all(|cell| (cell.biome_blend == 255) == (cell.biome_id == cell.second_biome_id))
    );
}

#[test]
fn a_climate_range_is_a_share_of_the_land_and_latitude_puts_the_cold_north() {
    let text = format!(
        "{NO_SEA}
        biome_map.latitude = 1
        biomes = [{{ id = 0, name = 'anywhere' }}, {{ id = 1, name = 'cold', climate.temperature = [0, 0.25] }}]"
    );
    let world = World::new(&text, 1, "8x8");
    assert!((0..256).all(|col| (world.at(col, 50).biome_id, world.at(col, 78).biome_id) == (1, 0)));
}

#[test]
fn the_lattice_does_not_show_in_the_slopes() {
    let world = World::new("extends = 'highlands'", 3, "12x12");
    let mut bends = [0.0; 4];
    for (col, row) in (1..383).flat_map(|col| (0..384).map(move |row| (col, row))) {
        let height = |offset: i32| f64::from(world.at(col + offset, row).elevation);
        bends[col as usize % 4] += (height(-1) - 2.0 * height(0) + height(1)).abs();
    }
    let mean = bends.iter().sum::<f64>() / 4.0;
    assert!(
        bends.iter().all(|bend| (bend / mean - 1.0).abs() < 0.1),
        "{bends:?}"
    );
}

#[test]
fn zones_lie_where_they_are_asked_for() {
    let text = "
        extends = 'flat'
        [zones]
        start_radius = 2
        start_near = [0.25, 0.75]
        forbidden_border = 3
        forbidden = [{ center = [0.75, 0.25], radius = 1.5 }]";
    let world = World::new(text, 1, "4x4");
    let count = |zone| world.places(|cell: Cell| cell.zoning_type == zone).len();
    let start = world.plan.start().to_hex().to_offset();

    assert_eq!(
        (start.col, start.row, count(ZoningType::Start)),
        (32, 96, 19)
    );
    assert_eq!(world.at(96, 32).zoning_type, ZoningType::Forbidden);
    assert_eq!(count(ZoningType::Forbidden), 128 * 128 - 122 * 122 + 7);
}

#[test]
fn a_biome_that_keeps_from_the_sea_wins_inland_whichever_id_it_has() {
    for (anywhere, inland) in [(0, 1), (1, 0)] {
        let text = format!(
            "biomes = [{{ id = {anywhere}, name = 'anywhere', transition_length = 1 }}, \
             {{ id = {inland}, name = 'inland', transition_length = 1, \
             climate.distance_to_sea = [20, 32767] }}]"
        );
        let world = World::new(&text, 1, "8x8");
        let far_inland = world.all().filter(|cell| cell.distance_to_sea > 40);
        let biomes: BTreeSet<_> = far_inland.map(|cell| cell.biome_id).collect();
        assert_eq!(biomes, BTreeSet::from([inland]));
    }
}
