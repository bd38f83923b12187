//! Reading the module's tables.

use std::collections::BTreeMap;

use hexfall::bindings::{Player, ResourceNode, WorldStatus};
use hexfall_e2e::{Bound, Caller, Database};
use hexfall_hex::VoxelCoordinates;
use serde_json::Value;

/// Every table's rows as sorted JSON.
pub type Snapshot = BTreeMap<String, Vec<String>>;

/// The tables and columns that change with the clock, or with every call. `hexfall check` covers the feed.
const RESTLESS_TABLES: [&str; 12] = [
    "client_session",
    "job_timer",
    "rate_limit",
    "watchdog_timer",
    "weather",
    "world_counter",
    "world_feed",
    "world_figure",
    "world_job_turn",
    "world_outbox",
    "world_packing",
    "world_tick_timer",
];
const RESTLESS_COLUMNS: [&str; 1] = ["online"];

/// The module's schema, as the host describes it.
pub fn schema(db: &Database) -> Value {
    serde_json::from_str(&db.owner().get("schema?version=9").unwrap()).unwrap()
}

fn table_names(db: &Database) -> Vec<String> {
    let tables = schema(db)["tables"].take();
    let name = |table: &Value| table["name"].as_str().unwrap().to_owned();
    let mut names: Vec<String> = tables.as_array().unwrap().iter().map(name).collect();
    names.sort();
    names
}

pub fn snapshot(db: &Database) -> Snapshot {
    let mut names = table_names(db);
    names.retain(|name| !RESTLESS_TABLES.contains(&name.as_str()));
    let table = |name: String| {
        let mut rows = Vec::new();
        for mut row in db.owner().sql(&format!("SELECT * FROM {name}")) {
            row.retain(|column, _| !RESTLESS_COLUMNS.contains(&column.as_str()));
            rows.push(Value::Object(row).to_string());
        }
        rows.sort();
        (name, rows)
    };
    names.into_iter().map(table).collect()
}

/// Compares two snapshots, and names the tables that differ without printing megabytes.
#[track_caller]
pub fn assert_same(actual: &Snapshot, expected: &Snapshot) {
    let names = actual.keys().chain(expected.keys());
    let differing: Vec<_> = names
        .filter(|&name| actual.get(name) != expected.get(name))
        .collect();
    assert!(differing.is_empty(), "these tables differ: {differing:?}");
}

pub fn status(db: &Database, dimension: u32) -> Option<WorldStatus> {
    let query = format!("SELECT * FROM world_status WHERE dimension = {dimension}");
    db.owner().rows(&query).pop()
}

pub fn player(db: &Database, who: &Caller) -> Player {
    let identity = who.identity();
    let query = format!("SELECT * FROM player WHERE identity = {identity}");
    db.owner().rows(&query).pop().expect("they have joined")
}

pub fn node(db: &Database, id: u64) -> ResourceNode {
    let query = format!("SELECT * FROM resource_node WHERE id = {id}");
    db.owner().rows(&query).remove(0)
}

pub fn origin(node: &ResourceNode) -> VoxelCoordinates {
    VoxelCoordinates::new(node.hex_x, node.y, node.hex_z)
}

/// Fails if any reducer has panicked, a scheduled one included.
#[track_caller]
pub fn assert_no_panic(db: &Database) {
    let logs = db.owner().get("logs").unwrap();
    let panics: Vec<&str> = logs.lines().filter(|line| line.contains("Panic")).collect();
    assert_eq!(panics, [""; 0]);
}
