//! `examples/homestead`, played on a real host.

use std::collections::BTreeMap;

use hexfall::bindings::{ResourceNode, WorldEntity};
use hexfall_e2e::{Caller, Database, Pty, programs, run, wait_for, wait_until};
use hexfall_hex::VoxelCoordinates;
use hexfall_worldgen::seed::Key;
use serde_json::json;

use super::garden::{at, beside};
use super::tables::{self, count, feet, items};

/// The middle of a lawn in the air, far from the start's chunk.
const LAWN: VoxelCoordinates = VoxelCoordinates::new(8, 60, 16);

/// Ann and Bob stand on the lawn, and a sapling takes a second.
fn open() -> (Database, Caller, Caller) {
    let db = Database::of_game(programs::homestead());
    db.wait_until_ready(0);
    db.wait_until_ready(1);
    wait_until("on_start", || count(&db, "watchdog_timer") == 1);
    let stored = db
        .owner()
        .sql("SELECT toml FROM world_definition WHERE dimension = 0");
    let toml = stored[0]["toml"]
        .as_str()
        .unwrap()
        .replace("sapling_seconds = 45", "sapling_seconds = 1");
    db.owner().must(
        "update_definition",
        json!([
            0,
            toml.replace("actions_per_second = 10.0", "actions_per_second = 1000")
        ]),
    );
    db.fill(
        VoxelCoordinates::new(2, 59, 11),
        VoxelCoordinates::new(14, 59, 21),
        "grass",
    );
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));
    db.teleport(&ann, LAWN);
    db.teleport(&bob, VoxelCoordinates { z: 18, ..LAWN });
    (db, ann, bob)
}

fn block(at: VoxelCoordinates) -> serde_json::Value {
    json!([{ "Block": [at.x, at.y, at.z] }])
}

fn place(player: &Caller, at: VoxelCoordinates, name: &str) -> Result<(), String> {
    let placed = player.call("place_block", json!([at.x, at.y, at.z, name]));
    placed.map_err(|refusal| refusal.trim().to_owned())
}

fn nodes(db: &Database, condition: &str) -> Vec<ResourceNode> {
    db.owner()
        .rows(&format!("SELECT * FROM resource_node WHERE {condition}"))
}

fn health(player: &Caller) -> serde_json::Value {
    player.sql("SELECT meters FROM world_meters")[0]["meters"][0][1].clone()
}

#[test]
fn ore_takes_a_pickaxe_and_time() {
    let (db, ann, _) = open();
    let ore = beside(LAWN, 1, 0);
    db.put(ore, "gold_ore");
    ann.refused(
        "start_work",
        block(ore),
        "you need a tool for the gold_ore: pickaxe",
    );
    db.give(&ann, "wood", 2);
    db.give(&ann, "stone", 3);
    ann.must("craft", json!(["pickaxe"]));
    ann.refused("dig", at(ore), "takes 1.5 s: call start_work first");
    ann.must("start_work", block(ore));
    wait_until("the dig", || ann.call("dig", at(ore)).is_ok());

    let seam = nodes(&db, "resource_def_id = 40 AND chunk_id < 1000000").remove(0);
    db.teleport(&ann, beside(tables::origin(&seam), 1, 0));
    ann.must("start_work", json!([{ "Node": seam.id }]));
    wait_until("the harvest", || {
        ann.call("harvest_resource", json!([seam.id, 1])).is_ok()
    });
    ann.refused(
        "harvest_resource",
        json!([seam.id, 1]),
        "call start_work first",
    );
    assert_eq!(items(&db, &ann), "1 coal, 1 pickaxe, 8 torch");
}

#[test]
fn a_sapling_grows_into_a_tree_that_is_harvested() {
    let (db, ann, _) = open();
    let (_online, spot) = (db.connect(&ann), beside(LAWN, 3, 0));
    db.give(&ann, "sapling", 1);
    db.put(beside(LAWN, -1, -1), "stone");
    assert_eq!(
        place(&ann, beside(LAWN, -1, 0), "sapling").unwrap_err(),
        "a sapling cannot grow on stone"
    );
    place(&ann, spot, "sapling").unwrap();
    let oak = wait_for("the oak", || nodes(&db, "chunk_id = 1 AND y = 60").pop());
    ann.must("harvest_resource", json!([oak.id, 5]));
    assert_eq!(
        (
            tables::origin(&oak),
            items(&db, &ann),
            count(&db, "sapling")
        ),
        (spot, "8 torch, 5 wood".to_owned(), 0)
    );
    run(&mut db.hexfall("check")).success();
}

#[test]
fn a_banner_keeps_others_off_the_land_and_out_of_its_chests_until_a_reset() {
    let (db, ann, bob) = open();
    let (chest, banner) = (beside(LAWN, 1, 0), beside(LAWN, -1, 0));
    for item in ["chest", "banner", "gold"] {
        db.give(&ann, item, 1);
    }
    place(&ann, chest, "chest").unwrap();
    ann.must("use_target", block(chest));
    place(&ann, banner, "banner").unwrap();
    bob.refused("use_target", block(chest), "Ann has claimed this land");
    bob.refused("dig", at(banner), "Ann has claimed this land");
    ann.refused("dig", at(chest), "empty the chest first");
    ann.must("dig", at(banner));
    bob.must("use_target", block(chest));
    assert_eq!(items(&db, &bob), "1 gold, 8 torch");

    bob.must("use_target", block(chest));
    db.owner().must("reset_region", json!([0, 0, 0, 0, 0]));
    wait_until("the reset", || count(&db, "world_task") == 0);
    assert_eq!((count(&db, "claim"), count(&db, "stored_item")), (0, 0));
}

#[test]
fn the_accounts_balance_over_random_play_with_chests() {
    let (db, ann, bob) = open();
    let given = [("chest", 3), ("wood", 7), ("stone", 9), ("gold", 2)];
    given
        .into_iter()
        .for_each(|(item, amount)| db.give(&ann, item, amount));
    let spots = [-2, -1, 1, 2].map(|east| VoxelCoordinates::new(LAWN.x + east, 60, 17));
    let (mut standing, mut done) = (BTreeMap::new(), BTreeMap::<_, u32>::new());
    for step in 0..300 {
        let draw = |name, bound| Key::new(step, name).below(bound) as usize;
        let (player, spot) = ([&ann, &bob][draw("who", 2)], spots[draw("where", 4)]);
        let action = ["chest", "chest", "stone", "dig", "use", "use"][draw("what", 6)];
        let outcome = match action {
            "dig" => player
                .call("dig", at(spot))
                .map(|()| _ = standing.remove(&spot)),
            "use" => player.call("use_target", block(spot)),
            name => place(player, spot, name).map(|()| _ = standing.insert(spot, name)),
        };
        *done.entry(action).or_default() += u32::from(outcome.is_ok());
    }
    assert!(done.values().all(|&times| times > 2), "{done:?}");
    for (item, amount) in given {
        let rows = ["inventory", "stored_item"].map(|table| {
            db.owner()
                .sql(&format!("SELECT amount FROM {table} WHERE item = '{item}'"))
        });
        let held: u64 = rows
            .iter()
            .flatten()
            .map(|row| row["amount"].as_u64().unwrap())
            .sum();
        assert_eq!(
            held + standing.values().filter(|&&name| name == item).count() as u64,
            amount,
            "{item}"
        );
    }
}

#[test]
fn a_fall_hurts_berries_heal_and_a_long_fall_ends_at_the_start() {
    let (db, ann, _) = open();
    let jump = |height| {
        db.put(beside(LAWN, 0, height - 1), "stone");
        db.teleport(&ann, beside(LAWN, 0, height));
        ann.must("move_to", at(beside(LAWN, 1, height)));
    };
    jump(5);
    assert_eq!(health(&ann), 20);
    jump(12);
    assert_eq!(health(&ann), 13);
    let bush = nodes(&db, "resource_def_id = 12").remove(0);
    db.teleport(&ann, beside(tables::origin(&bush), 1, 2));
    ann.must("harvest_resource", json!([bush.id, 1]));
    ann.must("use_target", json!([{ "Node": bush.id }]));
    assert_eq!(
        (health(&ann), items(&db, &ann)),
        (json!(17), "8 torch".to_owned())
    );
    jump(22);
    assert_eq!(
        (health(&ann), feet(&db, &ann)),
        (json!(20), tables::start(&db, 0))
    );
    assert_eq!(ann.sql("SELECT * FROM world_message").len(), 2);
}

#[test]
fn deer_graze_and_flee_from_those_who_have_no_berries() {
    let (db, ann, _) = open();
    let feet_of = |row: &WorldEntity| VoxelCoordinates::new(row.hex_x, row.y, row.hex_z);
    let herd = || db.owner().rows::<WorldEntity>("SELECT * FROM world_entity");
    let start = tables::start(&db, 0);
    let deer = herd()
        .into_iter()
        .min_by_key(|row| feet_of(row).distance_to(start))
        .unwrap();
    let now = || feet_of(&herd().into_iter().find(|row| row.id == deer.id).unwrap());
    db.give(&ann, "berries", 3);
    db.teleport(&ann, feet_of(&deer));
    let _online = db.connect(&ann);
    wait_until("it to graze", || now() != feet_of(&deer));
    wait_until("it to be fed", || {
        db.teleport(&ann, now());
        ann.call("use_target", json!([{ "Entity": deer.id }]))
            .is_ok()
    });
    assert_eq!(items(&db, &ann), "1 antler, 8 torch");
    wait_until("it to flee", || now().distance_to(feet(&db, &ann)) > 7);
}

#[test]
fn the_portal_is_the_only_way_to_the_caverns_and_the_terminal_plays_it_all() {
    let (db, ann, bob) = open();
    ann.refused(
        "enter_dimension",
        json!([1]),
        "only the portal leads to the caverns",
    );
    db.teleport(&ann, tables::start(&db, 0));
    ann.must("set_pose", json!([0, 0, std::f32::consts::FRAC_PI_2, 0]));
    let mut game = Pty::spawn(db.hexfall("play").args(["--token", ann.token()]), 70, 20);
    game.wait_for_text("━━━━━━━━━━ 20 health");
    game.wait_for_text("rift  portal  u enter");
    bob.must("say_in_chat", json!(["hello"]));
    game.wait_for_text("Bob: hello");
    game.press("\rquit, wärld!x\x7f\r");
    game.wait_for_text("Ann: quit, wärld!");

    game.press("u");
    game.wait_for_text("bedrock");
    let (player, start) = (tables::player(&db, &ann), tables::start(&db, 1));
    assert_eq!((player.dimension, feet(&db, &ann)), (1, start));
    db.owner().must(
        "fill_blocks",
        json!([
            1,
            start.x + 6,
            start.y,
            start.z - 1,
            start.x + 8,
            start.y + 2,
            start.z + 1,
            "air"
        ]),
    );
    db.owner().must(
        "fill_blocks",
        json!([
            1,
            start.x + 6,
            start.y - 1,
            start.z,
            start.x + 6,
            start.y - 1,
            start.z,
            "stone"
        ]),
    );
    db.owner().must(
        "fill_blocks",
        json!([
            1,
            start.x + 8,
            start.y + 1,
            start.z,
            start.x + 8,
            start.y + 1,
            start.z,
            "gold_ore"
        ]),
    );
    db.owner().must(
        "teleport",
        json!([ann.identity_arg(), 1, start.x + 6, start.y, start.z]),
    );
    game.wait_for_text("gold ore  needs pickaxe");
    db.give(&ann, "pickaxe", 1);
    game.wait_for_text("gold ore  f dig");
    game.press("f");
    game.wait_for_text("gold ore  ━");
    game.wait_until("the ore to go", |game| !game.text().contains("gold ore"));
    assert_eq!(count(&db, "world_history"), 1);
}
