//! Caves, ore and flowing water on a real host.

use hexfall::bindings::ResourceNode;
use hexfall_e2e::{Bound, Database, run, wait_until};
use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use super::garden::{self, BRISK, at, beside, block_at};
use super::tables::{self};
use crate::voxels::assert_exact;

/// A sea in the west, and level land 2 above it.
const COAST: &str = "extends = 'flat'
land = { shape = 'painted', mask = ['.###'], sea_floor_curve = [[0, 3]] }
biomes = [{ name = 'plain', distance_to_sea_curve = [[0, 2]] }]";

/// A world of [`COAST`], and the top voxel of the sea's last cell in some row.
fn coast() -> (Database, VoxelCoordinates) {
    let db = garden::open_with(
        &format!("{COAST}\n[rules]\nflowing_water = true\n{BRISK}"),
        3,
    );
    let (world, first) = (
        assert_exact(&db, "untouched"),
        VoxelCoordinates::new(-4, -1, 8),
    );
    let row = (0..96).map(|east| beside(first, east, 0));
    let shore = row
        .take_while(|&at| world.world().is_water(at).unwrap())
        .last();
    (db, shore.unwrap())
}

#[test]
fn a_player_digs_a_canal_from_the_sea_swims_in_it_and_drains_it_with_a_dam() {
    let (db, shore) = coast();
    let ann = db.join("Ann");
    db.fill(beside(shore, 1, 1), beside(shore, 20, 6), "air");
    db.teleport(&ann, shore);
    for east in 1..=20 {
        ann.must("dig", at(beside(shore, east, 0)));
        ann.must("dig", at(beside(shore, east, -1)));
        wait_until("a step", || {
            ann.call("move_to", at(beside(shore, east, 0))).is_ok()
        });
    }
    assert_eq!(ann.feet(), beside(shore, 20, 0));
    assert_exact(&db, "flooded");

    db.put(beside(shore, 3, -1), "stone");
    db.give(db.owner(), "stone", 1);
    db.owner()
        .must("place_block", block_at(beside(shore, 3, 0), "stone"));
    assert_eq!(ann.feet(), beside(shore, 20, -1));
    let is_wet = |east| {
        assert_exact(&db, "dammed")
            .world()
            .is_water(beside(shore, east, 0))
            .unwrap()
    };
    assert!(is_wet(2) && !is_wet(4));

    db.owner()
        .must("undo_edits", json!([db.owner().identity(), 600]));
    db.wait_for_jobs();
    assert!(is_wet(20));
    run(&mut db.hexfall("check")).success();
}

#[test]
fn water_that_came_through_a_chunk_drains_when_that_is_reset() {
    let (db, shore) = coast();
    db.fill(beside(shore, 1, 0), beside(shore, 24, 0), "air");
    assert!(
        assert_exact(&db, "dug")
            .world()
            .is_water(beside(shore, 24, 0))
            .unwrap()
    );
    db.owner().must("reset_region", json!([0, 0, 0, 0, 0]));
    wait_until("the reset", || db.count("world_task") == 0);
    let block = assert_exact(&db, "reset")
        .world()
        .block(beside(shore, 24, 0));
    assert_eq!(block, Ok(hexfall_world::AIR));
}

#[test]
fn the_check_fails_water_that_is_not_at_rest_and_caves_that_are_lost() {
    let (db, shore) = coast();
    db.fill(beside(shore, 1, 0), beside(shore, 20, 0), "air");
    // That leaves the canal's far end, in the next chunk, with no source.
    db.owner()
        .sql("DELETE FROM section_edit WHERE chunk_id = 1");
    assert!(run(&mut db.hexfall("check")).failure(1).contains("water"));

    db.generate(1, "caverns", 1, 1, 1);
    db.owner().sql("DELETE FROM world_underground");
    assert!(
        run(db.hexfall("check").args(["--dimension", "1"]))
            .failure(1)
            .contains("terrain")
    );
}

#[test]
fn a_player_starts_underground_in_the_caverns_and_wins_ore_and_crystals_there() {
    let db = garden::open_with(&format!("extends = 'caverns'\n[rules]\n{BRISK}"), 3);
    let (ann, world) = (db.join("Ann"), assert_exact(&db, "untouched"));
    let (start, mut voxels) = (db.start_of(0), world.world());
    assert_eq!(
        (ann.feet(), voxels.light(start).unwrap().sunlight()),
        (start, 0)
    );

    let iron = world.catalog().require_block("iron_ore").unwrap().id;
    let column = |cell| (start.y - 30..start.y).map(move |y| VoxelCoordinates::from_hex(cell, y));
    let near = beside(start, 16, 0).to_hex().within(10).flat_map(column);
    let is_vein = |at: &_| voxels.check_dig(*at).is_ok_and(|dig| dig.block == iron);
    let ore = near.into_iter().find(is_vein).unwrap();
    db.fill(beside(ore, -1, 0), beside(ore, -1, 1), "air");
    db.put(beside(ore, -1, -1), "stone");
    db.teleport(&ann, beside(ore, -1, 0));
    ann.must("dig", at(ore));

    let crystals = db
        .owner()
        .rows::<ResourceNode>("SELECT * FROM resource_node WHERE resource_def_id = 42");
    db.teleport(&ann, beside(tables::origin(&crystals[0]), 2, 0));
    ann.must("harvest_resource", json!([crystals[0].id, 2]));
    let held = ann.items();
    assert!(
        held.contains("1 iron") && held.contains("2 crystal"),
        "{held}"
    );
    db.owner()
        .must("harvest_resource", json!([crystals[0].id, 99]));
    assert_exact(&db, "mined");
    ann.must("return_to_start", json!([]));
    assert_eq!(ann.feet(), start);
}
