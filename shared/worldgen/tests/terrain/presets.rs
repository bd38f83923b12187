//! What the presets promise.

use hexfall_worldgen::definition::PRESET_NAMES;
use hexfall_worldgen::{Cell, NO_WATER, Plan, WaterBodyType};

use crate::world::{World, cases, check, plan};

/// Square and narrow, taken in turn.
const SIZES: [&str; 10] = [
    "1x1", "1x32", "8x8", "32x2", "3x5", "2x1", "16x16", "5x24", "32x32", "4x4",
];

fn preset(name: &str, seed: u64, size: &str) -> Plan {
    plan(&format!("extends = '{name}'"), seed, size)
}

#[test]
fn every_preset_is_sound_at_square_and_narrow_sizes() {
    for name in PRESET_NAMES {
        for (seed, size) in (0..cases("HEXFALL_SEEDS", 6)).zip(SIZES.iter().cycle()) {
            let report = check(&preset(name, seed, size));
            let broken: Vec<_> = report.broken().collect();
            assert!(
                broken.is_empty(),
                "{name}, seed {seed}, {size}: {broken:#?}"
            );
        }
    }
}

#[test]
fn from_16x16_default_has_all_kinds_of_water_and_country_and_can_be_walked() {
    for (seed, size) in
        (0..cases("HEXFALL_SEEDS", 3)).zip(["16x16", "16x16", "16x24", "32x32"].iter().cycle())
    {
        let world = World::of(preset("default", seed, size));
        let dry = || world.all().filter(|cell| !cell.is_wet());
        let is_common = |&id: &u16| dry().filter(|cell| cell.biome_id == id).count() > 500;
        let case = format!("seed {seed}, {size}");

        for body in [
            WaterBodyType::Sea,
            WaterBodyType::Lake,
            WaterBodyType::River,
        ] {
            assert!(world.count(body) > 50, "{case}: no {body:?}");
        }
        assert!((0..9).filter(is_common).count() >= 5, "{case}");
        assert!(dry().all(|cell| cell.elevation < 150), "{case}");
        assert!(
            world.walkable_share() >= 0.8,
            "{case}: {}",
            world.walkable_share()
        );
        assert!(
            world.distance_error() <= 8,
            "{case}: {}",
            world.distance_error()
        );
    }
}

#[test]
fn default_has_few_dykes_or_slots() {
    let world = World::of(preset("default", 7, "16x16"));
    let (mut banks, mut dykes, mut slots) = (0, 0, 0);
    for (hex, cell) in world.cells.iter().filter(|(_, cell)| !cell.is_wet()) {
        let around = || world.cells.neighbors(hex).map(|(_, &other)| other);
        let inland = around().filter(|other| other.is_wet() && other.distance_to_sea > 0);
        let Some(level) = inland.map(|water| water.water_level).min() else {
            continue;
        };
        banks += 1;
        dykes += i32::from(around().any(|other| !other.is_wet() && other.elevation < level - 1));
        slots += i32::from(cell.elevation > level + 3);
    }
    assert!(
        banks > 1000 && dykes * 50 < banks && slots * 50 < banks,
        "{banks} {dykes} {slots}"
    );
}

#[test]
fn a_world_with_the_coarse_step_is_sound_and_keeps_its_distances() {
    let plan = preset("default", 1, "49x48");
    assert_eq!(plan.recipe().plan_step(), 8);
    assert!(check(&plan).is_sound());
    assert!(World::of(plan).distance_error() <= 16);
}

#[test]
#[ignore = "takes minutes, and 3 GB"]
fn the_largest_default_world_keeps_its_promises() {
    let world = World::of(preset("default", 42, "256x256"));
    assert!(world.all().all(|cell| cell.elevation < 150));
    assert!(world.walkable_share() >= 0.8);
    assert!(world.distance_error() <= 16);
}

#[test]
fn flat_is_level_dry_ground_at_8_with_its_start_in_the_middle() {
    let world = World::of(preset("flat", 3, "3x2"));
    let bare = |cell: Cell| {
        (
            cell.elevation,
            cell.original_elevation,
            cell.is_wet(),
            cell.distance_to_water,
        )
    };

    assert!(
        world
            .all()
            .all(|cell| bare(cell) == (8, 8, false, NO_WATER))
    );
    let start = world.plan.start().to_hex().to_offset();
    assert_eq!((start.col, start.row, world.plan.start().y), (48, 32, 8));
}
