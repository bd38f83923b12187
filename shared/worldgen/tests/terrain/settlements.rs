//! The villages of `default`, and how its large worlds grow.

use std::collections::BTreeSet;

use hexfall_hex::{ChunkCoordinates, HexCoordinates};
use hexfall_worldgen::Plan;

use crate::world::{World, check, plan};

const DEFAULT: &str = "extends = 'default'\n";

#[test]
fn villages_have_their_own_names_a_well_and_houses_and_a_road_leads_to_one_from_the_start() {
    let plan = plan(
        &format!("{DEFAULT}[[settlements]]\nname = 'village'\nnames = ['One', 'One', 'Two']"),
        42,
        "24x24",
    );
    let villages = plan.landmarks();
    let names = BTreeSet::from_iter(villages.iter().map(|village| village.name.as_str()));
    assert!(
        villages.len() > 8
            && names.len() == villages.len()
            && names.contains("One")
            && names.contains("Two")
    );
    assert!(
        villages
            .iter()
            .all(|village| village.structures[0].resource_def_id == 54
                && (2..=10).contains(&village.structures.len()))
    );

    let from_start = Vec::from_iter(plan.routes().iter().filter(|route| route.from.is_none()));
    assert_eq!(
        (from_start.len(), from_start[0].cells[0]),
        (1, plan.start().to_hex())
    );
    let joined = BTreeSet::from_iter(
        plan.routes()
            .iter()
            .filter(|route| !route.is_lane())
            .flat_map(|road| road.from.iter().chain([&road.to])),
    );
    assert!(joined.len() * 4 >= villages.len() * 3);
}

#[test]
fn a_made_up_name_doubles_no_letter_at_its_joint_except_in_edition_2() {
    let [old, new] = [2, 3].map(|edition| {
        let plan = plan(&format!("edition = {edition}\n{DEFAULT}"), 42, "32x32");
        Vec::from_iter(plan.landmarks().iter().map(|village| village.name.clone()))
    });
    let changed = old.iter().zip(&new).filter(|(old, new)| old != new);
    let changed = Vec::from_iter(changed.map(|(old, new)| format!("{old} {new}")));
    assert_eq!(changed, ["Southham Southam"]);
}

#[test]
fn most_houses_stand_in_villages() {
    let plan = plan(DEFAULT, 42, "16x16");
    let counts = check(&plan).statistics.resources;
    let houses: u64 = [50, 51, 55].iter().map(|id| counts[id]).sum();
    let in_villages: usize = plan
        .landmarks()
        .iter()
        .map(|village| village.structures.len() - 1)
        .sum();
    assert!(
        in_villages >= 20 && in_villages as u64 * 4 >= houses * 3,
        "{in_villages} of {houses}"
    );
}

#[test]
fn no_cliff_is_cut_round_a_house() {
    for seed in 0..4 {
        let world = World::new(DEFAULT, seed, "12x12");
        let houses = world
            .plan
            .landmarks()
            .iter()
            .flat_map(|village| &village.structures);
        for cell in houses.flat_map(|house| house.origin.within(5)) {
            let here = world.cells.get(cell).unwrap().surface();
            let steepest = world
                .cells
                .neighbors(cell)
                .map(|(_, next)| next.surface().abs_diff(here))
                .max();
            assert!(steepest <= Some(3), "seed {seed}, {cell}: {steepest:?}");
        }
    }
}

/// How often the biome changes, and how far the ground rises and falls, along some rows.
fn busyness(plan: &Plan) -> (usize, u32) {
    let chunks = [30, 48, 66]
        .into_iter()
        .flat_map(|z| (24..72).map(move |x| ChunkCoordinates::new(x, z, 0)));
    let cells = Vec::from_iter(chunks.flat_map(|chunk| {
        let terrain = plan.terrain(chunk).unwrap();
        [0, 16].map(|col| terrain.cell(HexCoordinates::new(col, 0).cell_index()))
    }));
    let changes = cells
        .windows(2)
        .filter(|pair| pair[0].biome_id != pair[1].biome_id)
        .count();
    (
        changes,
        cells
            .windows(2)
            .map(|pair| u32::from(pair[0].elevation.abs_diff(pair[1].elevation)))
            .sum(),
    )
}

#[test]
fn growth_calms_a_large_world_and_leaves_a_small_one_as_it_is() {
    let [still, grown] = [0, 1].map(|growth| {
        format!("{DEFAULT}discard = ['caves', 'settlements']\nland.growth = {growth}")
    });
    let [before, after] = [&still, &grown].map(|text| busyness(&plan(text, 1, "96x96")));
    assert!(
        after.0 * 4 < before.0 * 3 && after.1 * 8 < before.1 * 7,
        "{before:?} became {after:?}"
    );
    assert_eq!(
        check(&plan(&still, 1, "32x2")).hash,
        check(&plan(&grown, 1, "32x2")).hash
    );
}
