//! Bad input gets a message with its cause, and changes nothing.

use hexfall_e2e::Database;
use serde_json::{Value, json};

use super::garden::{self, BOULDER, BRISK, PILLAR, at, beside, block_at};
use super::tables::{self, assert_same, snapshot};

#[test]
fn with_no_world_each_call_says_how_to_make_one() {
    let db = Database::start();
    let before = snapshot(&db);
    let cause = "no world in dimension 0; an admin makes one with generate_world";
    for (reducer, args) in [
        ("join", json!(["Ann"])),
        ("get_chunk_data", json!([0, 0])),
        ("request_chunks", json!([[1]])),
        ("dig", json!([0, 0, 0])),
        ("fill_blocks", json!([0, 0, 0, 0, 0, 0, 0, "air"])),
        ("update_definition", json!([0, "extends = 'flat'"])),
        ("delete_world", json!([0])),
    ] {
        db.owner().refused(reducer, args, cause);
    }
    assert_same(&snapshot(&db), &before);
}

#[test]
fn an_admins_mistakes_are_named() {
    let rules = format!("{BRISK}\npregenerate_chunks = 9");
    let db = garden::open_with(&garden::definition(&rules), 12);
    let (boulder, pillar) = (garden::nearest(&db, BOULDER), garden::nearest(&db, PILLAR));
    db.owner().must("harvest_resource", json!([boulder.id, 40]));
    let start = db.start_of(0);
    let fill = |to: [i32; 3], block: &str| -> Value {
        let [x, y, z] = [start.x + to[0], start.y + to[1], start.z + to[2]];
        json!([0, start.x, start.y, start.z, x, y, z, block])
    };
    let voxel = |x: i32, y: i32, z: i32| json!([0, x, y, z, x, y, z, "stone"]);
    let nobody = db.stranger().identity();

    #[rustfmt::skip]
    let mistakes = [
        ("generate_world", json!([1, 0, 4]), "1 to 256 chunks on each side, not 0 x 4"),
        ("generate_world", json!([1, 4, 257]), "1 to 256 chunks on each side, not 4 x 257"),
        ("generate_world", json!([1, 4, 4]), "a world already exists in dimension 0"),
        ("generate_dimension", json!([1000, "flat", 1, 1, 1]), "0 to 999, not 1000"),
        ("generate_dimension", json!([1, "flta", 1, 1, 1]), "archipelago, caverns, default, flat, garden"),
        ("set_definition", json!(["", "extends = 'flat'"]), "1 to 48 characters"),
        ("set_definition", json!(["a", "extends = 'flat'\nrules.raech = 3"]), "line 2"),
        ("put_file", json!(["a", 1, 0, "00"]), "is no file's hash"),
        ("put_file", json!(["0".repeat(32), 1 << 25, 0, "00"]), "1 to 16777216 bytes"),
        ("put_file", json!(["0".repeat(32), (1 << 17) + 1, 1 << 17, "00"]), "a file comes in order"),
        ("delete_world", json!([7]), "no world in dimension 7"),
        ("get_chunk_data", json!([12, 0]), "(12, 0) is outside the world"),
        ("get_chunk_data", json!([0, -1]), "run from (0, 0) to (11, 11)"),
        ("request_chunks", json!([[1, 0]]), "0 is not a chunk id"),
        ("request_chunks", json!([[1, 13]]), "(12, 0) is outside the world"),
        ("request_chunks", json!([[1, 5_000_001]]), "no world in dimension 5"),
        ("request_chunks", json!([vec![1; 82]]), "at most 81 chunks, not 82"),
        ("harvest_resource", json!([7, 1]), "unknown resource 7"),
        ("harvest_resource", json!([boulder.id, 1]), "is depleted, and does not respawn"),
        ("harvest_resource", json!([pillar.id, 1]), "holds nothing to harvest"),
        ("harvest_resource", json!([pillar.id, 0]), "must be at least 1"),
        ("fill_blocks", fill([0, 0, 0], "cheese"), "unknown block \"cheese\""),
        ("fill_blocks", fill([16, 15, 15], "air"), "17 x 16 x 16 voxels; the limit is 4096"),
        ("fill_blocks", fill([0, 64, 0], "air"), "64 on a side"),
        ("fill_blocks", voxel(-1, 8, 0), "outside the world"),
        ("fill_blocks", voxel(3, 8, 3), "chunk (0, 0) is not generated yet"),
        ("fill_blocks", voxel(start.x, 137, start.z), "too far above the ground"),
        ("fill_blocks", voxel(start.x, -121, start.z), "too far below the ground"),
        ("teleport", json!([nobody, 0, 5, 8, 5]), "is not a player"),
        ("give_item", json!([nobody, "gem", 0]), "at least 1"),
        ("give_item", json!([nobody, "gem\n", 1]), "control character"),
        ("give_item", json!([nobody, "gem", 1_u64 << 53]), "at most 9007199254740991"),
        ("move_to", at(start), "call join first"),
    ];
    let before = snapshot(&db);
    for (reducer, args, cause) in mistakes {
        db.owner().refused(reducer, args, cause);
    }
    assert_same(&snapshot(&db), &before);
}

#[test]
fn a_players_mistakes_are_named() {
    let db = garden::open();
    let ann = db.join("Ann");
    let boulder = garden::nearest(&db, BOULDER);
    db.generate(2, "flat", 1, 4, 4);
    let feet = garden::FIELD;
    db.owner().must(
        "teleport",
        json!([ann.identity(), 2, feet.x, feet.y, feet.z]),
    );

    #[rustfmt::skip]
    let mistakes = [
        ("join", json!([""]), "1 to 24 characters long, not 0"),
        ("join", json!(["a".repeat(25)]), "1 to 24 characters long, not 25"),
        ("join", json!(["   "]), "must not be blank"),
        ("join", json!(["\u{3164}\u{2800}\u{ad}"]), "must not be blank"),
        ("join", json!(["Ann\n"]), "control character"),
        ("join", json!(["\u{1b}[2J"]), r#""\u{1b}[2J" has a control character"#),
        ("join", json!(["\u{202e}nnA"]), "control character"),
        ("enter_dimension", json!([2]), "already in dimension 2"),
        ("enter_dimension", json!([1]), "no world in dimension 1"),
        ("move_to", at(feet), "is not next to"),
        ("move_to", at(beside(feet, 2, 0)), "is not next to"),
        ("move_to", at(beside(feet, 1, 3)), "climbs at most 2"),
        ("move_to", at(beside(feet, 1, -1)), "blocked by grass"),
        ("set_pose", json!([0.7, 0, 0, 0]), "from -0.6 to 0.6"),
        ("dig", at(beside(feet, 1, 0)), "nothing to dig"),
        ("dig", at(beside(feet, 6, -1)), "out of reach; the reach is 5"),
        ("dig", at(beside(feet, 0, -6)), "out of reach; the reach is 5"),
        ("dig", at(beside(feet, 0, -2)), "no clear line"),
        ("place_block", block_at(beside(feet, 6, 0), "torch"), "out of reach"),
        ("place_block", block_at(beside(feet, 1, -1), "torch"), "already holds grass"),
        ("place_block", block_at(beside(feet, 1, 0), "stone"), "need 1 of \"stone\" and have 0"),
        ("place_block", block_at(beside(feet, 1, 0), "water"), "water cannot be placed"),
        ("place_block", block_at(beside(feet, 1, 0), "cheese"), "unknown block"),
        ("harvest_resource", json!([boulder.id, 6]), "at most 5 in one call, not 6"),
        ("craft", json!(["torch"]), "need 1 of \"wood\" and have 0"),
        ("craft", json!(["cake"]), "no recipe makes \"cake\"; there are bricks, door"),
    ];
    let before = snapshot(&db);
    for (reducer, args, cause) in mistakes {
        ann.refused(reducer, args, cause);
    }
    assert_same(&snapshot(&db), &before);
}

#[test]
fn a_world_with_no_land_fails_with_the_reason_and_can_be_deleted() {
    let db = Database::start();
    let drowned = "extends = 'default'\nland.land_threshold = 1";
    db.define("default", drowned);
    db.owner().must("generate_world", json!([1, 2, 2]));
    let status = hexfall_e2e::wait_for("planning to end", || {
        tables::status(&db, 0).filter(|status| status.phase != "planning")
    });
    assert_eq!(status.phase, "failed");
    assert!(status.error.contains("no land"), "{}", status.error);
    db.owner()
        .refused("get_chunk_data", json!([0, 0]), &status.error);

    db.delete(0);
    db.generate(0, "flat", 1, 1, 1);
}
