//! Each key of a resource has its effect on where it stands.

use std::collections::BTreeSet;

use hexfall_hex::HexCoordinates;

use super::ground::{CELLS, Ground, under_water};
use super::{flat_with, thing};
use crate::{Cell, PlacedResource, ZoningType};

const EVERYWHERE: &str = "spawns = [{ biome = 'plain', spawn_chance = 1 }]";
const OFTEN: &str = "spawns = [{ biome = 'plain', spawn_chance = 0.03 }]";
const MARSH: &str = "[[biomes]]\nid = 1\nname = 'marsh'\n";

fn place(ground: &Ground, keys: &str, spawns: &str) -> Vec<PlacedResource> {
    ground.place(&flat_with(&(thing(&format!("{keys}\n{spawns}")) + MARSH)))
}

fn rows(placed: &[PlacedResource]) -> Vec<i32> {
    Vec::from_iter(BTreeSet::from_iter(
        placed.iter().map(|placed| placed.origin.z),
    ))
}

/// Rises by 1 a row, from 10 under the sea in row 0.
fn shore() -> Ground {
    Ground::new(|hex| match hex.z as i16 - 10 {
        height @ 0.. => Cell::dry(height),
        height => under_water(-height),
    })
}

#[test]
fn spawn_chance_is_the_share_of_cells() {
    for (chance, expected) in [(0.0, 0..1), (0.1, 830..1010), (1.0, CELLS..CELLS + 1)] {
        let spawns = format!("spawns = [{{ biome = 'plain', spawn_chance = {chance} }}]");
        let count = place(&Ground::level(), "", &spawns).len();
        assert!(expected.contains(&count), "{count} at a chance of {chance}");
    }
}

#[test]
fn the_chance_is_scaled_by_the_weight_of_either_biome() {
    for (biome_id, second_biome_id, expected) in [(0, 1, 0.8), (1, 0, 0.2), (1, 1, 0.0)] {
        let cell = Cell {
            biome_id,
            second_biome_id,
            biome_blend: 204,
            ..Cell::dry(8)
        };
        let share = place(&Ground::new(|_| cell), "", EVERYWHERE).len() as f64 / CELLS as f64;
        assert!(
            (share - expected).abs() < 0.02,
            "{share} in place of {expected}"
        );
    }
}

#[test]
fn a_resource_of_both_biomes_does_not_thin_out_between_them() {
    let ground = Ground::new(|_| Cell {
        second_biome_id: 1,
        biome_blend: 128,
        ..Cell::dry(8)
    });
    let both = "spawns = [{ biome = 0, spawn_chance = 1 }, { biome = 1, spawn_chance = 1 }]";
    assert_eq!(place(&ground, "", both).len(), CELLS);
}

#[test]
fn land_and_water_each_have_their_own_range() {
    let ranges = "land_elevation_range = [2, 3]\nwater_depth_range = [4, 5]\n";
    let found = |keys: &str| rows(&place(&shore(), &format!("{ranges}{keys}"), EVERYWHERE));
    assert_eq!(found(""), [12, 13]);
    assert_eq!(found("spawns_in_water = true"), [5, 6, 12, 13]);
    assert_eq!(
        found("spawns_in_water = true\nspawns_on_land = false"),
        [5, 6]
    );
}

#[test]
fn the_land_range_is_measured_from_sea_level() {
    let text = format!(
        "land.sea_level = 20\n{}",
        thing(&format!("land_elevation_range = 2\n{EVERYWHERE}"))
    );
    assert_eq!(rows(&shore().place(&flat_with(&text))), [32]);
}

#[test]
fn a_neighbour_three_higher_makes_a_cell_uneven_even_across_a_chunk_border() {
    let step =
        |height: i16| Ground::new(move |hex| Cell::dry(if hex.z < 32 { 8 } else { 8 + height }));
    assert_eq!(place(&step(2), "", EVERYWHERE).len(), CELLS);
    assert_eq!(
        place(&step(3), "spawns_on_uneven = true", EVERYWHERE).len(),
        CELLS
    );
    let expected: Vec<_> = (0..31).chain(33..96).collect();
    assert_eq!(rows(&place(&step(3), "", EVERYWHERE)), expected);
}

#[test]
fn a_flat_area_is_level_within_its_tolerance() {
    let count = |keys: &str| place(&shore(), &format!("footprint = 1\n{keys}"), OFTEN).len();
    assert!(count("") > 100);
    assert_eq!(count("requires_flat_area = true"), 0);
    assert_eq!(
        count("requires_flat_area = true\nflat_tolerance = 1"),
        count("")
    );
}

#[test]
fn a_footprint_turns_until_it_fits() {
    let facings = |ground: &Ground| {
        let keys = "footprint = [[0, 0], [1, 0]]\nrequires_flat_area = true";
        Vec::from_iter(BTreeSet::from_iter(
            place(ground, keys, OFTEN).iter().map(|p| p.facing),
        ))
    };
    assert_eq!(facings(&Ground::level()), [0, 1, 2, 3, 4, 5]);
    // On the shore only east and west are level.
    assert_eq!(facings(&shore()), [0, 3]);
}

#[test]
fn footprints_and_perimeters_keep_resources_apart() {
    let least_gap = |keys| {
        let placed = place(&Ground::level(), keys, OFTEN);
        let gaps = placed
            .iter()
            .flat_map(|a| placed.iter().map(|b| a.origin.distance_to(b.origin)));
        gaps.filter(|&gap| gap > 0).min().unwrap()
    };
    assert_eq!(least_gap(""), 1);
    assert_eq!(least_gap("footprint = 1"), 3);
    assert_eq!(least_gap("perimeter = 2"), 3);
    assert_eq!(least_gap("footprint = 1\nperimeter = 1"), 4);
}

#[test]
fn amounts_cover_their_range() {
    let placed = place(&Ground::level(), "amount = [3, 5]", OFTEN);
    assert_eq!(
        BTreeSet::from_iter(placed.iter().map(|p| p.amount)),
        BTreeSet::from([3, 4, 5])
    );
}

#[test]
fn nothing_reaches_into_the_start_zone() {
    let centre = HexCoordinates::new(16, 32);
    let ground = Ground::new(|hex| Cell {
        zoning_type: if hex.distance_to(centre) <= 3 {
            ZoningType::Start
        } else {
            ZoningType::Normal
        },
        ..Cell::dry(8)
    });
    let nearest = |keys| {
        place(&ground, keys, EVERYWHERE)
            .iter()
            .map(|p| p.origin.distance_to(centre))
            .min()
            .unwrap()
    };
    assert_eq!(nearest(""), 4);
    assert_eq!(
        nearest("shape = [{ block = 'leaves', y = 3, radius = 2 }]"),
        6
    );
}

/// The cells that a resource fills if its only condition is its noise.
fn clump(id: u16, clump_id: u16, spawn_keys: &str) -> BTreeSet<HexCoordinates> {
    let definition = flat_with(&format!(
        "[[resources]]\nid = {id}\nname = 'thing'\nclump_id = {clump_id}\n\
         spawns = [{{ biome = 'plain', spawn_chance = 1, {spawn_keys} }}]"
    ));
    Ground::level()
        .place(&definition)
        .iter()
        .map(|placed| placed.origin)
        .collect()
}

#[test]
fn resources_of_one_clump_share_their_noise() {
    let high = "noise_window = [0.5, 1]";
    assert_eq!(clump(1, 7, high), clump(2, 7, high));
    assert_ne!(clump(1, 7, high), clump(1, 8, high));
}

#[test]
fn opposite_noise_windows_divide_the_ground() {
    let (low, high) = (
        clump(1, 7, "noise_window = [0, 0.5]"),
        clump(1, 7, "noise_window = [0.5, 1]"),
    );
    assert!(low.len().min(high.len()) > CELLS / 4);
    assert_eq!(low.len() + high.len(), CELLS);
    assert!(low.is_disjoint(&high));
}

#[test]
fn every_noise_key_changes_the_clump() {
    let with = |key: &str| {
        clump(
            1,
            7,
            &format!("noise_window = [0.5, 1], noise = {{ {key} }}"),
        )
    };
    let keys = [
        "seed = 1",
        "scale = 9",
        "octaves = 4",
        "persistence = 1",
        "lacunarity = 3",
        "offset = [9, 0]",
    ];
    for key in keys {
        assert_ne!(with(key), with(""), "{key}");
    }
}
