//! A crash or a republish in the middle of any job ends in the same world as an unbroken run.
//!
//! A job can be over before the host has flushed its log, or swapped its module. So these tests
//! hold it between two slices: the module runs no job while the stored format is not its own.

use std::time::Instant;

use hexfall_e2e::{Database, PATIENCE, wait_until};
use serde_json::json;

use super::garden::{self, TREE};
use super::tables::{self, Snapshot, assert_no_panic, assert_same, node, snapshot};

const SIDE: u32 = 48;
const WORLD: &str = "extends = 'default'\nrules.pregenerate_chunks = 100";

pub fn set_format(db: &Database, version: u32) {
    db.owner()
        .sql(&format!("UPDATE database_format SET version = {version}"));
}

/// Looks with no pause in between, since a whole job may take a fraction of a second.
pub fn watch_until(is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < PATIENCE, "the job has stalled");
    }
}

/// Calls `interrupt` while no job can run.
pub fn while_held<T>(db: &Database, interrupt: impl FnOnce() -> T) -> T {
    let format = db.owner().sql("SELECT * FROM database_format").remove(0);
    set_format(db, u32::MAX);
    let outcome = interrupt();
    set_format(db, format["version"].as_u64().unwrap() as u32);
    outcome
}

/// Calls `interrupt` when dimension 0 is part of the way through `phase`. Gives false if the
/// phase ended before it could be caught.
fn during(db: &Database, phase: &str, interrupt: fn(&Database)) -> bool {
    let is_under_way = || {
        let status = tables::status(db, 0);
        status.is_some_and(|status| status.phase == phase && status.progress > 0.0)
    };
    watch_until(|| is_under_way() || db.count("world_job") == 0);
    let mut was_caught = false;
    while_held(db, || {
        was_caught = is_under_way();
        interrupt(db);
        assert_eq!(is_under_way(), was_caught);
    });
    was_caught
}

fn start_world(db: &Database) {
    db.define("default", WORLD);
    db.owner().must("generate_world", json!([42, SIDE, SIDE]));
}

/// Makes the world without a break and deletes it. Gives the tables after each.
fn unbroken_run(db: &Database) -> (Snapshot, Snapshot) {
    start_world(db);
    db.wait_until_ready(0);
    let whole = snapshot(db);
    db.delete(0);
    (whole, snapshot(db))
}

fn every_job_survives(interrupt: fn(&Database)) {
    let db = Database::start();
    let (whole, empty) = unbroken_run(&db);
    let attempt = |_| {
        start_world(&db);
        let planning = during(&db, "planning", interrupt);
        let generating = during(&db, "generating", interrupt);
        db.wait_until_ready(0);
        assert_same(&snapshot(&db), &whole);

        // Cell rows are quick to make, and give the deletion enough slices to be caught in.
        for n in 0..64 {
            db.owner().must("get_chunk_data", json!([n % 8, n / 8]));
        }
        db.owner().must("delete_world", json!([0]));
        let deleting = during(&db, "deleting", interrupt);
        wait_until("the world to go", || tables::status(&db, 0).is_none());
        assert_same(&snapshot(&db), &empty);
        planning && generating && deleting
    };
    assert!(
        (0..5).any(attempt),
        "a job always ended before it was caught"
    );
    assert_no_panic(&db);
}

fn a_respawn_survives(interrupt: fn(&Database)) {
    let db = garden::open();
    let tree = garden::nearest(&db, TREE);
    let light = snapshot(&db).remove("section_light");
    while_held(&db, || {
        db.owner().must("harvest_resource", json!([tree.id, 6]));
        interrupt(&db);
        assert!(node(&db, tree.id).is_depleted);
    });
    wait_until("the tree to return", || node(&db, tree.id) == tree);
    assert_eq!(snapshot(&db).remove("section_light"), light);
}

fn kill(db: &Database) {
    db.host().stop();
    db.restart_host();
}

#[test]
fn planning_generation_and_deletion_survive_a_kill() {
    every_job_survives(kill);
}

#[test]
fn planning_generation_and_deletion_survive_a_republish() {
    every_job_survives(Database::republish);
}

#[test]
fn a_pending_respawn_survives_a_kill() {
    a_respawn_survives(kill);
}

#[test]
fn a_pending_respawn_survives_a_republish() {
    a_respawn_survives(Database::republish);
}

/// Nothing is held here, so the crash loses the last slices and the swap races with one.
#[test]
fn a_running_job_survives_a_crash_a_republish_and_a_lost_timer() {
    let db = Database::start();
    let (whole, _) = unbroken_run(&db);
    let crash_and_republish = |db: &Database| {
        db.restart_host();
        db.owner().sql("DELETE FROM job_timer");
        db.republish();
    };
    // The request for the world has to be on disk, or the crash would lose that too.
    start_world(&db);
    while_held(&db, || kill(&db));
    watch_until(|| tables::status(&db, 0).unwrap().chunks_generated >= 50);
    crash_and_republish(&db);

    db.wait_until_ready(0);
    assert_same(&snapshot(&db), &whole);
    hexfall_e2e::run(&mut db.hexfall("check")).success();
}
