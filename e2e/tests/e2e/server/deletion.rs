//! Deleting a world leaves nothing of it, in the tables or in the module's memory.

use hexfall_e2e::Database;
use serde_json::json;

use super::garden::{self, BRISK, TREE, at, beside, block_at};
use super::tables::{assert_same, player, snapshot};

/// What belongs to players and outlasts every world.
const LASTING_TABLES: [&str; 4] = ["world_walker", "account", "inventory", "world_name"];

#[test]
fn a_played_in_world_leaves_no_row_and_its_players_keep_their_items() {
    let db = Database::start();
    let toml = garden::definition(&format!("{BRISK}\npregenerate_chunks = 9\nview_radius = 1"));
    let toml = toml.replace("respawn_seconds = 1", "respawn_seconds = 3600");
    db.define("garden", &toml);
    let mut empty = snapshot(&db);

    db.generate(0, "garden", 1, 20, 20);
    db.generate(1, "flat", 1, 1, 1);
    let start = db.start_of(0);
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));
    db.teleport(&ann, beside(start, 4, 0));
    ann.must("place_block", block_at(beside(start, 5, 0), "torch"));
    bob.must("enter_dimension", json!([1]));
    db.owner().must(
        "harvest_resource",
        json!([garden::nearest(&db, TREE).id, 6]),
    );
    db.owner().must("get_chunk_data", json!([19, 19]));
    db.owner()
        .must("request_chunks", json!([(1..=20).collect::<Vec<_>>()]));

    db.delete(0);
    assert_eq!(player(&db, &ann).dimension, 1);
    assert_eq!(ann.feet(), db.start_of(1));
    assert_eq!(db.count("terrain_chunk"), 1);
    db.delete(1);
    ann.refused("move_to", at(start), "call join first");

    let mut left = snapshot(&db);
    for table in LASTING_TABLES {
        left.remove(table);
        empty.remove(table);
    }
    assert_same(&left, &empty);
    assert_eq!(db.count("weather"), 0);
    db.wait_for_the_feed();
    // The recipes stay.
    assert_eq!([db.count("world_feed"), db.count("world_packing")], [1, 0]);

    db.generate(0, "flat", 1, 1, 1);
    ann.must("join", json!(["Ann"]));
    assert_eq!(ann.items(), "7 torch");
}

#[test]
fn a_dimension_made_again_equals_one_in_a_fresh_database() {
    // An edit is lit from the terrain in memory, so it would show up a stale copy.
    let make = |db: &Database, definition: &str, seed: u64| {
        db.generate(0, definition, seed, 4, 4);
        let start = db.start_of(0);
        let inward = if start.to_hex().to_offset().col < 64 {
            40
        } else {
            -40
        };
        db.fill(beside(start, 0, -2), beside(start, inward, 0), "glass");
    };
    let db = Database::start();
    make(&db, "default", 1);
    for (definition, seed) in [("default", 2), ("highlands", 2)] {
        db.delete(0);
        make(&db, definition, seed);

        let name = format!("fresh-{definition}");
        let fresh = Database::unpublished(db.host().clone(), &name);
        fresh.upload(hexfall_e2e::programs::module()).unwrap();
        make(&fresh, definition, seed);
        let [mut actual, mut expected] = [&db, &fresh].map(snapshot);
        actual.remove("admin");
        expected.remove("admin");
        assert_same(&actual, &expected);
        hexfall_e2e::run(&mut db.hexfall("check")).success();
    }
}

#[test]
fn a_world_can_be_deleted_while_it_is_planned() {
    let db = Database::start();
    let empty = snapshot(&db);
    db.owner().must("generate_world", json!([1, 256, 256]));
    db.owner()
        .refused("get_chunk_data", json!([0, 0]), "still being planned (");
    db.owner().refused("join", json!(["Ann"]), "% done)");
    db.delete(0);
    assert_same(&snapshot(&db), &empty);
}
