//! Every released format opens under today's module, and today's format is on record.

mod format_1;
mod format_3;
mod games;
mod sample;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use hexfall::bindings::{DatabaseFormat, PendingRespawn, Player, ResourceNode, WorldGenParams};
use hexfall_e2e::{Bound, Database, programs, run, wait_until};
use hexfall_testing::Target;
use serde_json::{Value, json};

use super::garden::{self, beside, block_at};
use super::tables::{self, assert_no_panic, assert_same, snapshot};
use sample::Sample;

fn format_version(db: &Database) -> u32 {
    let rows: Vec<DatabaseFormat> = db.owner().rows("SELECT * FROM database_format");
    rows[0].version
}

fn folder(version: u32) -> PathBuf {
    programs::root().join(format!("migrations/v{version}"))
}

/// A corner of an island with caves, a flooded tunnel, torches, inventories, two depleted nodes (one of which is
/// kept from respawning) and chunks not yet generated.
fn played_in_world() -> Database {
    let toml = "extends = 'default'\n[rules]\npregenerate_chunks = 4\nview_radius = 1\nreach = 32";
    let db = garden::open_with(toml, 6);
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    db.join("雨");
    db.owner().must("dig", garden::at(beside(start, -1, -1)));
    wait_until("the players' chunks", || db.count("chunk_queue") == 0);
    db.fill(beside(start, -18, -9), beside(start, 18, -8), "air");
    db.owner().must("grant_admin", json!([ann.identity()]));
    ann.must("place_block", block_at(beside(start, 0, -9), "torch"));
    let dearer = format!("{toml}\n[[blocks]]\nname = 'torch'\ncost = {{ torch = 2 }}");
    db.redefine(0, &dearer);
    ann.must("place_block", block_at(beside(start, 2, 0), "torch"));
    db.put(beside(start, 1, 0), "torch");
    db.put(beside(start, -12, -9), "water");
    db.owner()
        .must("ban", json!([db.stranger().identity(), "griefing"]));

    let mut nodes: Vec<ResourceNode> = db.owner().rows("SELECT * FROM resource_node");
    nodes.retain(|node| node.current_amount > 2);
    nodes.sort_by_key(|node| (tables::origin(node).distance_to(start), node.id));
    ann.must("harvest_resource", json!([nodes[0].id, 2]));
    db.owner()
        .must("harvest_resource", json!([nodes[1].id, u32::MAX]));
    add_format_3(&db, &dearer, &nodes[2]);
    // The sample is opened long after this respawn is due, and must not change by itself.
    let stump = tables::origin(&nodes[1]);
    db.put(stump, "lamp");
    db.owner().sql("UPDATE pending_respawn SET due_at = 0");
    db.wait_for_the_feed();
    db
}

/// A file of art, a listing, and a player with a chest, an item in hand and a debt from an undo.
fn add_format_3(db: &Database, toml: &str, node: &ResourceNode) {
    let (file, icon) = (
        db.host().dir().join("world.toml"),
        programs::root().join("examples/homestead/art/berries.png"),
    );
    let chest = format!("[[blocks]]\nid = 100\nname = 'chest'\nslots = 4\nicon = {icon:?}");
    fs::write(&file, format!("{toml}\n{chest}")).unwrap();
    let (owner, mut upload) = (db.owner(), db.hexfall("upload"));
    run(upload
        .arg(file)
        .args(["--update", "--token", owner.token()]))
    .success();
    let mut list = db.hexfall("admin");
    run(list.args(["--token", owner.token(), "list", "0", "Home"])).success();

    let (cy, chest) = (db.join("Cy"), beside(db.start_of(0), -2, 0));
    cy.go_online();
    owner.must("grant_admin", json!([cy.identity()]));
    cy.harvest(node.id, 1).unwrap();
    owner.sql(&format!(
        "DELETE FROM inventory WHERE owner = {} AND amount = 1",
        cy.identity()
    ));
    assert_eq!((db.undo(&cy), db.count("world_debt")), ([1, 0, 0], 1));
    db.put(chest, "chest");
    cy.use_target(Target::Block(chest)).unwrap();
    cy.store("torch", 3).unwrap();
    cy.hold("torch").unwrap();
    cy.go_offline();
}

/// Makes the publisher of a sample its owner.
fn adopt(db: &Database) {
    let owner = db.owner().identity();
    db.owner().sql(&format!(
        "INSERT INTO admin (identity, is_owner) VALUES ({owner}, true)"
    ));
}

/// Loads `sample` under its own schema, publishes today's module over it, and plays on.
fn assert_opens(today: &Database, name: &str, sample: &Sample) {
    let db = Database::unpublished(today.host().clone(), name);
    sample.publish(&db);
    adopt(&db);
    let version = format_version(&db);
    let due_at = || {
        db.owner()
            .rows::<PendingRespawn>("SELECT * FROM pending_respawn")[0]
            .due_at
    };
    db.owner().sql("UPDATE pending_respawn SET due_at = 0");
    let mut before = snapshot(&db);

    db.upload(programs::module()).unwrap();
    wait_until("the upgrade", || {
        format_version(&db) == format_version(today)
    });
    db.visit();
    wait_until("the blocked respawn to be tried", || due_at() > 0);
    wait_until("the mending", || db.count("world_task") == 0);
    let mut after = snapshot(&db);
    before.retain(|table, _| !["database_format", "pending_respawn", "recipe"].contains(&&**table));
    if version == 1 {
        format_1::assert_voxels_are_kept(&db, sample, &mut before, &mut after);
    } else if version >= 3 {
        format_3::assert_goes_on(&db, [&mut before, &mut after]);
    }
    after.retain(|table, _| before.contains_key(table));
    assert_same(&after, &before);

    let query = "SELECT * FROM world_gen_params WHERE id = 0";
    let params: WorldGenParams = db.owner().rows(query).remove(0);
    let chunks = || db.count("terrain_chunk WHERE dimension = 0");
    let (width, height) = (params.width_chunks, params.height_chunks);
    assert!(chunks() < u64::from(width * height));
    let every_chunk: Vec<u32> = (0..width * height)
        .map(|n| n / width * 1000 + n % width + 1)
        .collect();
    db.owner().must("request_chunks", json!([every_chunk]));
    wait_until("the other chunks", || chunks() == u64::from(width * height));

    let player: Player = db
        .owner()
        .rows("SELECT * FROM player WHERE name = 'Ann'")
        .remove(0);
    db.owner()
        .must("dig", json!([player.hex_x + 1, player.y, player.hex_z]));
    assert!(db.owner().items().contains("1 torch"));
    if version > 1 {
        let ann = json!([format!("0x{}", player.identity)]);
        db.owner().must("undo_edits", json!([ann, u32::MAX]));
        db.wait_for_jobs();
        assert_eq!(db.count("world_undo WHERE restored = 3 AND gone = 0"), 1);
    }
    // This compares every chunk, old and new, with today's generator and a fresh relight.
    run(&mut db.hexfall("check")).success();
    assert_no_panic(&db);
}

#[test]
fn every_released_sample_world_opens_whole() {
    let today = Database::start();
    for version in 1..=format_version(&today) {
        // An upgrade keeps a history that is past today's limit.
        let days = if version < 3 { 30 } else { 0 };
        let sample = Sample::read(&folder(version)).with_history_aged(days);
        assert_opens(&today, &format!("v{version}"), &sample);
    }
}

/// With `HEXFALL_RECORD_SAMPLE` set, this also writes the folder of the current version.
#[test]
fn a_sample_recorded_today_opens_whole() {
    let today = played_in_world();
    let sample = format_3::record_under_way(&today);
    if std::env::var_os("HEXFALL_RECORD_SAMPLE").is_some() {
        sample.write(&folder(format_version(&today)));
    }
    assert_opens(&today, "recorded", &sample);
}

/// Each reducer's parameters or each table's visibility, by name. The host lets these change, but
/// clients would break.
fn promises(schema: &Value, list: &str, key: &str) -> BTreeMap<String, String> {
    let promise = |entry: &Value| {
        let mut value = entry[key].clone();
        let parameters = value.get_mut("elements").and_then(Value::as_array_mut);
        // A reference to a table's row is a number that depends on the other types.
        let types = parameters
            .into_iter()
            .flatten()
            .map(|element| &mut element["algebraic_type"]);
        types
            .filter(|kind| kind.get("Ref").is_some())
            .for_each(|kind| *kind = json!("row"));
        (
            entry["name"].as_str().unwrap().to_owned(),
            value.to_string(),
        )
    };
    schema[list]
        .as_array()
        .unwrap()
        .iter()
        .map(promise)
        .collect()
}

#[test]
fn released_reducers_and_tables_stay_as_clients_know_them() {
    let db = Database::start();
    let today = tables::schema(&db);
    for version in 1..=format_version(&db) {
        let released = Sample::read(&folder(version)).schema;
        for (list, key) in [("reducers", "params"), ("tables", "table_access")] {
            let current = promises(&today, list, key);
            for (name, promise) in promises(&released, list, key) {
                assert_eq!(
                    current.get(&name),
                    Some(&promise),
                    "{name} in version {version}"
                );
            }
        }
    }
}

#[test]
fn the_host_refuses_a_module_that_has_gained_a_column() {
    let today = Database::start();
    let mut schema = tables::schema(&today);
    let tables = schema["tables"].as_array().unwrap();
    let player = tables
        .iter()
        .find(|table| table["name"] == "player")
        .unwrap();
    let row_type = player["product_type_ref"].as_u64().unwrap() as usize;
    let columns = &mut schema["typespace"]["types"][row_type]["Product"]["elements"];
    columns.as_array_mut().unwrap().pop();

    let db = Database::unpublished(today.host().clone(), "older");
    Sample {
        schema,
        rows: Vec::new(),
    }
    .publish(&db);
    let refusal = db.upload(programs::module()).unwrap_err();
    assert!(
        refusal.contains("Adding a column online to table player"),
        "{refusal}"
    );
}

#[test]
fn data_from_a_newer_module_is_left_alone() {
    let db = garden::open();
    db.owner().sql("UPDATE database_format SET version = 99");
    db.republish();
    let cause = "has format version 99 and the module reads only up to";
    db.owner().refused("get_chunk_data", json!([0, 0]), cause);
    db.owner()
        .refused("generate_dimension", json!([1, "flat", 1, 1, 1]), cause);
}
