//! A released game goes on over its own database, and released presets stay to be had.

use std::fs;

use hexfall_e2e::{Database, programs, run, wait_until};
use hexfall_hex::VoxelCoordinates;
use hexfall_testing::Target;
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{EDITION, PRESET_NAMES, no_files};
use serde_json::json;

use super::{Sample, adopt, folder};

#[test]
fn a_live_world_gets_its_preset_as_it_was_released() {
    for edition in 2..EDITION {
        for name in PRESET_NAMES {
            let file = folder(edition).join(format!("presets/{name}.toml"));
            let live = Definition::from_toml(&fs::read_to_string(file).unwrap()).unwrap();
            let again = live.read_revision(&format!("extends = '{name}'"), no_files);
            assert_eq!(live.edition(), edition);
            assert!(
                again.unwrap() == live,
                "{name} differs from edition {edition}: add a Reversal in presets.rs"
            );
        }
    }
}

#[test]
fn homestead_as_released_goes_on_over_its_own_database() {
    let db = Database::on_a_new_host("hexfall");
    Sample::read(&folder(2).join("homestead")).publish(&db);
    adopt(&db);
    let worlds = || {
        let mut rows = db.owner().sql("SELECT * FROM world_source");
        rows.sort_by_key(|row| row["dimension"].as_u64());
        rows
    };
    let before = worlds();
    db.publish(&programs::game("migrations/v2/homestead"));
    assert_eq!(worlds(), before, "on_start has found nothing to change");

    let chest = stored_chest(&db);
    let bob = db.join("Bob");
    db.teleport(&bob, chest.above());
    bob.use_target(Target::Block(chest)).unwrap();
    assert_eq!(bob.items(), "8 torch, 3 wood");

    let portal = db.nodes("portal", db.start_of(0))[0];
    db.teleport(&bob, db.start_of(0));
    bob.use_target(Target::Node(portal.id)).unwrap();
    assert_eq!(bob.position().0, 1);
    wait_until("the new chunks", || db.count("chunk_queue") == 0);
    run(&mut db.hexfall("check")).success();

    // Its admin's tools keep to the world's edition too.
    let things = fs::read_to_string(folder(2).join("homestead/things.toml")).unwrap();
    let (toml, file) = (
        format!("extends = 'default'\nrules.reach = 6\n{things}"),
        db.host().dir().join("world.toml"),
    );
    let edition = || {
        let row = (db.owner()).sql("SELECT toml FROM world_definition WHERE dimension = 0");
        let stored = Definition::from_toml(row[0]["toml"].as_str().unwrap());
        stored.unwrap().edition()
    };
    db.redefine(0, &toml);
    assert_eq!(edition(), 2);
    fs::write(&file, &toml).unwrap();
    let mut upload = db.hexfall("upload");
    run(upload
        .arg(file)
        .args(["--update", "--token", db.owner().token()]))
    .success();
    assert_eq!(edition(), 2);
    let moved_on = json!([
        0,
        format!("edition = {EDITION}\nland.open_edges = false\n{toml}")
    ]);
    (db.owner()).refused("update_definition", moved_on, "resources.cottage.shape");
    assert_eq!(edition(), 2);
}

#[test]
fn todays_homestead_keeps_what_the_released_ones_chests_hold() {
    let db = Database::on_a_new_host("hexfall");
    Sample::read(&folder(2).join("homestead")).publish(&db);
    adopt(&db);
    let chest = stored_chest(&db);
    db.publish(&programs::game("examples/homestead"));
    wait_until("the old rows to move", || db.count("stored_item") == 0);
    let bob = db.join("Bob");
    bob.go_online();
    db.teleport(&bob, chest.above());
    bob.use_target(Target::Block(chest)).unwrap();
    assert_eq!(bob.panel().unwrap(), "chest: 3 wood");
    bob.take("wood", 3).unwrap();
    wait_until("the new chunks", || db.count("chunk_queue") == 0);
    run(&mut db.hexfall("check")).success();
}

fn stored_chest(db: &Database) -> VoxelCoordinates {
    let chest = db.owner().sql("SELECT * FROM stored_item").remove(0);
    let [x, y, z] = ["x", "y", "z"].map(|axis| chest[axis].as_i64().unwrap() as i32);
    VoxelCoordinates::new(x, y, z)
}
