//! Lakes and rivers come out as the definition says.

use hexfall_worldgen::{Cell, NO_WATER, WaterBodyType};

use crate::world::{NO_SEA, World, check, is_sea};

/// A gently hilly biome, which a test adds its water to.
const HILLY: &str =
    "[[biomes]]\nid = 0\nname = 'downs'\nelevation_layers = [{ elevation_range = [0, 12] }]\n";
const CLOSED: &str =
    "land = { shape = 'rectangular', land_threshold = 0, edge_falloff = 0, open_edges = false }";
const MANY_LAKES: &str = "threshold = 0.55, noise = { scale = 24, octaves = 2 }";

fn sound_world(text: &str, size: &str) -> World {
    let world = World::new(text, 4, size);
    assert_eq!(check(&world.plan).broken().count(), 0);
    world
}

fn depth(cell: Cell) -> i16 {
    cell.water_level - cell.elevation
}

#[test]
fn with_no_sea_and_closed_edges_rivers_run_down_to_the_lowest_lake() {
    let world = sound_world(
        &format!("{CLOSED}\n{HILLY}lakes = {{ {MANY_LAKES} }}\nrivers = true"),
        "8x8",
    );
    let lowest = world
        .all()
        .filter(|cell| cell.is_wet())
        .map(|cell| cell.water_level)
        .min()
        .unwrap();
    let roots = world.places(|cell| cell.water_body_type.is_still() && cell.water_level == lowest);
    let upstream = world.cells.flood_fill(roots, |from, to| {
        to.is_wet() && to.water_level >= from.water_level
    });
    let is_river = |&hex: &_| world.cells.get(hex).unwrap().water_body_type == WaterBodyType::River;

    assert!(world.all().all(|cell| cell.distance_to_sea == NO_WATER));
    assert!(world.count(WaterBodyType::River) > 500);
    assert_eq!(
        upstream.into_iter().filter(is_river).count(),
        world.count(WaterBodyType::River)
    );
}

#[test]
fn with_no_lakes_springs_still_reach_the_sea() {
    let world = sound_world(&format!("{HILLY}rivers = true"), "12x12");
    assert_eq!(world.count(WaterBodyType::Lake), 0);
    assert!(world.count(WaterBodyType::River) > 200);
}

#[test]
fn with_no_sea_lake_or_open_edge_there_are_no_rivers() {
    let world = sound_world(&format!("{CLOSED}\n{HILLY}rivers = true"), "4x4");
    assert!(world.all().all(|cell| cell.distance_to_water == NO_WATER));
}

#[test]
fn a_world_that_is_all_lake_still_has_a_start_zone() {
    let world = sound_world(
        &format!("{NO_SEA}\n[[biomes]]\nid = 0\nname = 'mere'\nlakes.threshold = 0"),
        "4x4",
    );
    assert!(world.count(WaterBodyType::Lake) > 128 * 128 * 9 / 10);
}

#[test]
fn lakes_join_the_sea_only_if_their_shores_are_long_enough() {
    let world = |shore: u32| {
        let rivers = format!("rivers = {{ springs = 0, min_lake_circumference = {shore} }}");
        sound_world(
            &format!("{HILLY}lakes = {{ {MANY_LAKES} }}\n{rivers}"),
            "12x12",
        )
    };
    let (joined, apart) = (world(0), world(100_000));
    assert!(joined.count(WaterBodyType::Lake) > 2000);
    assert_eq!(joined.landlocked(), []);
    assert_eq!(apart.count(WaterBodyType::River), 0);
    assert_eq!(apart.landlocked().len(), apart.count(WaterBodyType::Lake));
}

#[test]
fn lake_floors_shelve_from_1_to_the_greatest_depth() {
    let lakes = format!("lakes = {{ {MANY_LAKES}, depth_multiplier = 50, max_lake_depth = 5 }}");
    let world = sound_world(&format!("{HILLY}{lakes}"), "12x12");
    let depths = || {
        world
            .all()
            .filter(|cell| cell.water_body_type.is_still())
            .map(depth)
    };
    assert_eq!((depths().min(), depths().max()), (Some(1), Some(5)));
}

#[test]
fn only_a_lake_without_barriers_touches_the_sea() {
    let touching = |barriers: bool| {
        let lakes =
            format!("lakes = {{ {MANY_LAKES}, swamp = true, lake_sea_barriers = {barriers} }}");
        let world = sound_world(&format!("{HILLY}{lakes}"), "12x12");
        let is_swamp = |cell: Cell| cell.water_body_type == WaterBodyType::Swamp;
        world
            .pairs()
            .filter(|&(cell, other)| is_swamp(cell) && is_sea(other))
            .count()
    };
    assert_eq!(touching(true), 0);
    assert!(touching(false) > 10);
}

#[test]
fn rivers_merge_and_widen_and_their_flow_leads_to_other_water() {
    let world = sound_world(
        &format!("{HILLY}rivers = {{ width = 14, springs = 0.8 }}"),
        "16x16",
    );
    let is_river = |hex| {
        world
            .cells
            .get(hex)
            .is_some_and(|cell| cell.water_body_type == WaterBodyType::River)
    };
    let rivers = world.places(|cell| cell.water_body_type == WaterBodyType::River);
    let width = |near_sea: bool| {
        let cells = rivers
            .iter()
            .filter(|&&hex| (world.cells.get(hex).unwrap().distance_to_sea < 20) == near_sea);
        let beside: Vec<_> = cells
            .map(|hex| hex.within(2).filter(|&hex| is_river(hex)).count())
            .collect();
        beside.iter().sum::<usize>() as f64 / beside.len() as f64
    };
    assert!(
        width(true) > width(false) * 1.05,
        "{} {}",
        width(true),
        width(false)
    );

    let arrives = |&&start: &&_| {
        let next = |&hex: &_| {
            Some(hexfall_hex::HexCoordinates::neighbor(
                hex,
                world.cells.get(hex)?.flow_direction?,
            ))
        };
        std::iter::successors(Some(start), next).take(2000).count() < 2000
    };
    let arriving = rivers.iter().filter(arrives).count();
    assert_eq!(arriving, rivers.len());
}
