//! A database that nobody is connected to sleeps, and loses nothing by it.
//!
//! The tests look with SQL, which wakes nothing on a 1.2 host and only for a moment on a 2.x one.

use hexfall::bindings::{WatchdogTimer, Weather};
use hexfall_e2e::{Bound, Database, wait_until};
use serde_json::json;
use spacetimedb_sdk::{ScheduleAt, Timestamp};
use std::time::Duration;

use super::garden::{self, TREE};
use super::tables::{self};

/// Leaves the database alone until its only timer is one that fires once a minute.
fn wait_for_sleep(db: &Database) {
    let logged = || db.commit_log_bytes();
    wait_until("the commit log to rest", || logged() == logged());
    let timers: Vec<WatchdogTimer> = db.owner().rows("SELECT * FROM watchdog_timer");
    if !hexfall_e2e::programs::host_is_v2() {
        let schedule = Vec::from_iter(timers.iter().map(|timer| timer.scheduled_at));
        assert_eq!(schedule, [ScheduleAt::from(Duration::from_secs(60))]);
    }
    assert_eq!(db.count("job_timer"), 0);
}

#[test]
fn the_weather_stands_still_for_nobody_and_is_fresh_for_whoever_connects() {
    let db = garden::open_with(&garden::definition("weather.change_seconds = 1"), 2);
    wait_for_sleep(&db);
    let arrived_at = Timestamp::now();
    let _connection = db.connect(&db.stranger());
    let changed_at = || db.owner().rows::<Weather>("SELECT * FROM weather")[0].changed_at;
    let first = changed_at();
    assert!(first >= arrived_at - Duration::from_secs(1));
    wait_until("the weather to go on changing", || changed_at() > first);
}

#[test]
fn a_tree_grows_back_with_nobody_there_and_then_the_database_sleeps() {
    let toml = garden::definition("").replace("respawn_seconds = 1", "respawn_seconds = 3");
    let db = garden::open_with(&toml, 2);
    let tree = garden::nearest(&db, TREE).id;
    db.owner().must("harvest_resource", json!([tree, 6]));
    wait_until("the tree", || tables::node(&db, tree).current_amount == 6);
    wait_for_sleep(&db);
}
