//! A definition that is as costly as the limits allow still comes in slices.

use std::sync::mpsc;

use anyhow::Result;
use hexfall::bindings::{
    RemoteTables, ResourceNodeTableAccess, WorldStatusTableAccess, generate_dimension,
    harvest_resource,
};
use hexfall_e2e::{Database, costliest_definition, programs, run, steep_height_map, wait_for};
use serde_json::json;

use spacetimedb_sdk::TableWithPrimaryKey;

use super::garden::{self, BOULDER};
use super::tables::{self, assert_no_panic};

#[test]
fn the_costliest_world_is_made_a_chunk_at_a_time_while_another_is_played() -> Result<()> {
    let db = garden::open();
    db.define("heavy", &costliest_definition());
    let (counts, harvested_at) = harvest_and_watch(&db)?;
    assert_eq!(counts, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    let between_slices = harvested_at.iter().any(|count| (1..9).contains(count));
    assert!(between_slices, "harvests got in at {harvested_at:?}");
    assert_eq!(db.count("chunk_light WHERE chunk_id > 1000000"), 9);
    db.delete(1);
    assert_no_panic(&db);
    Ok(())
}

#[test]
fn spikes_too_tall_to_light_in_a_slice_are_refused() {
    let (db, spikes) = (
        Database::start(),
        costliest_definition().replace("[0, 64]", "[0, 4500]"),
    );
    db.owner().refused(
        "set_definition",
        json!(["spikes", spikes]),
        "voxels across one chunk",
    );
}

#[test]
fn a_height_map_too_steep_for_its_size_fails_the_world() {
    let (db, toml) = (Database::start(), steep_height_map(3000));
    db.define("steep", &toml);
    (db.owner()).must("generate_dimension", json!([0, "steep", 1, 5, 5]));
    let failed = || tables::status(&db, 0).filter(|status| status.phase == "failed");
    let error = wait_for("the failure", failed).error;
    assert!(error.contains("and the limit is 2048: narrow"), "{error}");

    let file = db.host().dir().join("steep.toml");
    std::fs::write(&file, toml).unwrap();
    run(programs::hexfall()
        .arg("check")
        .arg(file)
        .args(["--size", "5"]))
    .refused("the limit is 2048");
    db.define(
        "steep",
        &(steep_height_map(3000) + "\n[rules]\npregenerate_chunks = 1"),
    );
    db.generate(1, "steep", 1, 64, 64);
}

/// Starts the world and harvests as it grows. A subscriber sees every transaction, so this reports
/// each count of chunks that was committed, and the counts at which its harvests were.
fn harvest_and_watch(db: &Database) -> Result<(Vec<u32>, Vec<u32>)> {
    let (mut client, boulder) = (db.connect(db.owner()), garden::nearest(db, BOULDER).id);
    let made = |db: &RemoteTables| {
        db.world_status()
            .dimension()
            .find(&1)
            .unwrap()
            .chunks_generated
    };

    let (count_sender, counts) = mpsc::channel();
    let (harvest_sender, harvests) = mpsc::channel();
    let tables = client.db();
    tables
        .world_status()
        .on_update(move |_, _, row| count_sender.send(row.chunks_generated).unwrap());
    tables
        .resource_node()
        .on_update(move |event, _, _| harvest_sender.send(made(&event.db)).unwrap());
    client.subscribe([
        "SELECT * FROM world_status WHERE dimension = 1".to_owned(),
        format!("SELECT * FROM resource_node WHERE id = {boulder}"),
    ])?;

    client.call(|call| call.generate_dimension(1, "heavy".to_owned(), 1, 3, 3))?;
    for count in 1..=9 {
        client.wait_until("another chunk", |db| made(db) >= count)?;
        client.call(|call| call.harvest_resource(boulder, 1))?;
    }
    let mut counts = Vec::from_iter(counts.try_iter());
    counts.dedup();
    Ok((counts, Vec::from_iter(harvests.try_iter())))
}
