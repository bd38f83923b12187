//! What a game's code reads and does, through the test game's `probe`.

use hexfall::bindings::WorldEntity;
use hexfall_e2e::{Bound, Caller, Database, programs, run, wait_until};
use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use super::garden::{self, BOULDER, BRISK, at};
use super::tables::{self, Snapshot, assert_same, snapshot};

const KINDS: &str = r#"
[[resources]]
id = 100
name = "lamppost"
item = "glass"
amount = 2
respawn_seconds = 1
shape = [{ block = "wood", y = [0, 1] }, { block = "lamp", y = 2 }]

[[entities]]
id = 0
name = "goat"
shape = [{ size = [1, 1, 1] }]
"#;

fn definition(more: &str) -> String {
    format!(
        "extends = 'flat'\n[rules]\n{BRISK}\nday_seconds = 604800\nproperties.mode = 'hard'\n{KINDS}{more}"
    )
}

/// A flat world of 6 x 1 chunks, with Ann at (10, 8, 12).
fn open() -> (Database, Caller) {
    let db = Database::of_game(programs::test_game());
    db.define("field", &definition(""));
    db.generate(0, "field", 1, 6, 1);
    let ann = db.join("Ann");
    db.teleport(&ann, voxel(10, 8));
    (db, ann)
}

fn voxel(x: i32, y: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(x, y, 12)
}

fn answer(db: &Database) -> String {
    let rows = db.owner().sql("SELECT text FROM last_answer");
    rows[0]["text"].as_str().unwrap().to_owned()
}

#[track_caller]
fn ask(db: &Database, caller: &Caller, script: &str) -> String {
    caller.must("probe", json!([script]));
    answer(db)
}

#[test]
fn code_reads_players_land_rules_and_sky() {
    let (db, ann) = open();
    db.teleport(&db.join("Bob"), voxel(14, 8));
    db.fill(
        VoxelCoordinates::new(12, 8, 8),
        VoxelCoordinates::new(12, 12, 16),
        "stone",
    );
    for (script, expected) in [
        ("player", "Ann at (10, 8, 12)"),
        ("players 13 8 12 3; players 13 8 12 2", "Bob Ann; Bob"),
        (
            "column 10 0 12; column 12 0 12",
            "8 plain None 8; 8 plain None 13",
        ),
        ("rules mode; rules other", "5 Some(\"hard\"); 5 None"),
        (
            "sight 10 9 12 14 9 12; sight 10 14 12 14 14 12",
            "false; true",
        ),
        ("hour 21; weather 25; sky", "21 0.25"),
    ] {
        assert_eq!(ask(&db, &ann, script), expected);
    }
    ann.must("probe", json!(["reach 12 9 12; charge"]));
    ann.refused("probe", json!(["reach 14 9 12"]), "no clear line");
    ann.refused("probe", json!(["reach 3 9 12"]), "out of reach");
}

#[test]
fn a_mistake_names_its_cause_and_undoes_the_whole_call() {
    let (db, ann) = open();
    // Each call's connection is counted, whatever comes of the call.
    let rows = || {
        Snapshot::from_iter(
            snapshot(&db)
                .into_iter()
                .filter(|table| table.0 != "hook_count"),
        )
    };
    let before = rows();
    for (mistake, cause) in [
        (
            "spawn deer 9 8 12",
            "unknown entity \"deer\"; the world's definition has goat",
        ),
        ("spawn goat -99 8 12", "outside the world"),
        (
            "spawn_node oak 9 8 12",
            "unknown resource \"oak\"; the world's definition has lamppost",
        ),
        (
            "spawn_node lamppost 10 8 12",
            "no room for the lamppost at (10, 8, 12)",
        ),
        ("spawn_node lamppost 9 11 12", "no room"),
        (
            "spawn_node lamppost 2147483647 8 2147483647",
            "outside the world",
        ),
        ("stamp lamppost 9 2147483647 12", "too far above the ground"),
        ("teleport 9 8 -1", "outside the world"),
        ("natural cheese 9 8 12", "unknown block \"cheese\""),
        ("step 99", "there is no entity 99 in dimension 0"),
        ("remove_node 99", "unknown resource 99"),
        (
            "players 9 8 12 129",
            "a radius must be at most 128, not 129",
        ),
        (
            "sight 9 8 12 9 2000000000 12",
            "a line of sight must be at most 128",
        ),
        ("path 9 8 12 1 10001", "budget must be at most 10000"),
        ("weather 101", "the rain must be from 0 to 1, not 1.01"),
        (
            "meter health 11",
            "a meter's value must be at most 10, not 11",
        ),
        ("tell", "a message must be 1 to 240 characters long"),
        ("recipe soup 0", "must be at least 1"),
    ] {
        ann.refused(
            "probe",
            json!([format!(
                "spawn goat 20 8 12; natural lamp 21 8 12; {mistake}"
            )]),
            cause,
        );
    }
    assert_same(&rows(), &before);
    db.join("Echo")
        .refused("probe", json!(["teleport 9 8 12"]), "more than 16 deep");
    tables::assert_no_panic(&db);
}

#[test]
fn a_move_tells_its_cause_and_the_height_fallen() {
    let (db, ann) = open();
    assert_eq!(
        ask(&db, &ann, "teleport 20 40 12"),
        "Teleport to (20, 8, 12) in 0, falling 0"
    );
    db.fill(voxel(21, 2), voxel(21, 7), "air");
    ann.must("move_to", at(voxel(21, 2)));
    assert_eq!(answer(&db), "Step to (21, 2, 12) in 0, falling 6");
    db.fill(voxel(21, -1), voxel(21, 1), "air");
    assert_eq!(answer(&db), "Fall to (21, -1, 12) in 0, falling 3");
    db.put(voxel(21, -1), "stone");
    assert_eq!(answer(&db), "Lift to (21, 0, 12) in 0, falling 0");
    ann.must("return_to_start", json!([]));
    assert_eq!(
        answer(&db),
        format!("Return to {} in 0, falling 0", ann.feet())
    );
    db.generate(1, "flat", 1, 1, 1);
    ann.must("enter_dimension", json!([1]));
    assert_eq!(
        answer(&db),
        format!("Travel to {} in 1, falling 0", ann.feet())
    );
}

#[test]
fn a_spawned_node_is_lit_harvested_and_respawns_until_it_is_removed() {
    let (db, ann) = open();
    let id: u64 = ask(&db, &ann, "spawn_node lamppost 12 8 12")
        .parse()
        .unwrap();
    let over_it = || {
        run(db.hexfall("inspect").args(["--from=12,11,12", "--json"])).json()[0]["block_light"]
            .clone()
    };
    assert_eq!((id >> 48, over_it()), (1, json!(14)));
    db.owner()
        .refused("dig", at(voxel(12, 7)), "holds up the lamppost");
    ann.must("harvest_resource", json!([id, 2]));
    assert_eq!(ann.items(), "2 glass");
    wait_until("its return", || tables::node(&db, id).current_amount == 2);
    run(&mut db.hexfall("check")).success();
    assert_eq!(
        ask(
            &db,
            &ann,
            &format!("nodes 10 8 12 2; remove_node {id}; nodes 10 8 12 2")
        ),
        "1; 0"
    );
    assert_eq!(over_it(), json!(0));
}

#[test]
fn a_generated_node_can_be_removed_and_the_world_still_checks() {
    let db = Database::of_game(programs::test_game());
    db.define("garden", &garden::definition(BRISK));
    db.generate(0, "garden", 1, 2, 2);
    let boulder = garden::nearest(&db, BOULDER).id;
    db.owner()
        .must("probe", json!([format!("remove_node {boulder}")]));
    run(&mut db.hexfall("check")).success();
    db.owner().sql("DELETE FROM world_removed_node");
    assert!(run(&mut db.hexfall("check")).failure(1).contains("nodes"));
}

#[test]
fn natural_blocks_and_stamps_give_their_drops_once() {
    let (db, ann) = open();
    db.put(voxel(9, 8), "iron_ore");
    ann.must(
        "probe",
        json!(["natural iron_ore 11 8 12; natural grass 11 9 12; stamp lamppost 13 8 12"]),
    );
    for (x, y) in [(9, 8), (11, 8), (11, 9), (13, 8)] {
        ann.must("dig", at(voxel(x, y)));
    }
    assert_eq!(
        (ann.items(), db.count("resource_node")),
        ("1 dirt, 1 iron, 1 wood".to_owned(), 0)
    );
    ann.must("probe", json!(["restore 13 9 12; restore 13 10 12"]));
    assert_eq!(
        (db.count("section_edit"), db.count("world_receipt")),
        (0, 0)
    );
}

#[test]
fn an_added_recipe_outlasts_a_restart() {
    let (db, ann) = open();
    ann.must("probe", json!(["recipe pot 3; recipe mud 9"]));
    db.republish_from(programs::test_game());
    wait_until("the second start", || {
        db.count("hook_count WHERE hook = 'on_start' AND calls = 2") == 1
    });
    db.give(&ann, "dirt", 2);
    ann.must("craft", json!(["pot"]));
    ann.must("craft", json!(["mud"]));
    assert_eq!(ann.items(), "9 mud, 3 pot");
    ann.must("probe", json!(["forget pot"]));
    ann.refused("craft", json!(["pot"]), "no recipe makes");
}

#[test]
fn a_live_world_gains_resources_that_do_not_spawn_and_kinds_of_entity() {
    let (db, ann) = open();
    let cairn = "[[resources]]\nid = 101\nname = 'cairn'\nshape = [{ block = 'stone' }]\n";
    let spawning = definition(&format!("{cairn}spawns = [{{ biome = 'plain' }}]"));
    db.owner().refused(
        "update_definition",
        json!([0, spawning]),
        "Leave out `spawns`",
    );
    let hen = "[[entities]]\nid = 1\nname = 'hen'\nshape = [{ size = [1, 1, 1], mirror = true }]";
    db.redefine(0, &definition(&format!("{cairn}{hen}")));
    ann.must(
        "probe",
        json!(["spawn_node cairn 12 8 12; spawn hen 13 8 12"]),
    );
    assert_eq!(db.count("world_entity_kind"), 2);
    db.owner().refused(
        "update_definition",
        json!([0, definition(cairn)]),
        "`entities.hen`",
    );
    run(&mut db.hexfall("check")).success();
}

#[test]
fn entities_step_fall_find_paths_and_are_used_and_wake_only_near_players() {
    let (db, ann) = open();
    let place = |id: u64| {
        let row = db
            .owner()
            .rows::<WorldEntity>(&format!("SELECT * FROM world_entity WHERE id = {id}"))
            .remove(0);
        (row.hex_x, row.y, row.chunk_id)
    };
    assert_eq!(
        ask(
            &db,
            &ann,
            "spawn goat 25 99 12; spawn goat 150 8 12; step 1; entities 30 8 12 9"
        ),
        "1; 2; [true]; [1]"
    );
    assert_eq!(place(1), (26, 8, 2));
    db.fill(
        VoxelCoordinates::new(27, 8, 10),
        VoxelCoordinates::new(27, 10, 14),
        "stone",
    );
    assert_eq!(
        ask(&db, &ann, "step 1; path 30 8 12 1 200; path 30 8 12 1 2"),
        "[false]; 7 true; 2 false"
    );
    db.fill(voxel(26, 5), voxel(26, 7), "air");
    assert_eq!(place(1), (26, 5, 2));

    ann.refused("use_target", json!([{ "Entity": 1 }]), "out of reach");
    ann.must("probe", json!(["move 12 8 12 1"]));
    ann.must("use_target", json!([{ "Entity": 1 }]));
    assert_eq!(answer(&db), "used the goat at (12, 8, 12)");
    db.give(&ann, "stone", 1);
    ann.refused(
        "place_block",
        json!([12, 9, 12, "stone"]),
        "the goat is in the way",
    );

    let _online = db.connect(&ann);
    assert_eq!(ask(&db, &ann, "tick"), "1 of 1");
    assert_eq!(ask(&db, &ann, "remove 1; tick"), "0 of 0");
    db.owner().must("delete_world", json!([0]));
    wait_until("the deletion", || tables::status(&db, 0).is_none());
    assert_eq!(
        (db.count("world_entity"), db.count("world_entity_kind")),
        (0, 0)
    );
}

#[test]
fn messages_and_meters_are_their_owners_alone() {
    let (db, ann) = open();
    let bob = db.join("Bob");
    ann.must(
        "probe",
        json!(["tell hello;".repeat(12) + "meter health 3; meter food 10; meter health 4"]),
    );
    let seen = |caller: &Caller| {
        ["world_message", "world_meters"]
            .map(|table| caller.sql(&format!("SELECT * FROM {table}")).len())
    };
    assert_eq!((seen(&ann), seen(&bob)), ([10, 1], [0, 0]));
    let meters = ann.sql("SELECT meters FROM world_meters").remove(0);
    assert_eq!(
        meters["meters"],
        json!([["health", 4, 10, 0xff_00_00], ["food", 10, 10, 0xff_00_00]])
    );
}
