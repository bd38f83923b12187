//! Worlds that a game makes and deletes as it goes.
//!
//! The test game makes 20 of `default` in turn, and sends a player into each as soon as it can.
//! Meanwhile an SDK client makes a call that does nothing, with 1 ms between them. The small worlds
//! are `flat` at 1 x 1, each entered and deleted. Rows that follow the clock are not counted.

use std::time::Duration;

use anyhow::Result;
use hexfall::bindings::request_chunks;
use hexfall_e2e::{Database, programs};
use serde_json::json;

use crate::generation::memory_kb;
use crate::report;
use crate::timing::{MILLISECONDS, percentile, time};
use crate::worlds::SEED;

const WORLDS: u64 = 2000;
/// The module's caches and the host's have filled by then.
const WARM_AFTER: u64 = 200;

pub fn run() -> Result<()> {
    let db = Database::of_game(programs::test_game());
    db.generate(0, "flat", SEED, 1, 1);
    let ann = db.join("Ann");
    ann.go_online();
    let probe = |script: String| ann.call("probe", json!([script]));
    let poll = |is_done: &dyn Fn() -> bool| {
        while !is_done() {
            std::thread::sleep(Duration::from_millis(2));
        }
    };
    let visit = |preset: &str, seed: u64, side: u32| {
        let seconds = time(|| {
            probe(format!("create {preset} {seed} {side}")).map_err(anyhow::Error::msg)?;
            poll(&|| probe("send 999".to_owned()).is_ok());
            Ok(())
        });
        probe("delete 999".to_owned()).map_err(anyhow::Error::msg)?;
        poll(&|| db.count("world_status") == 1);
        seconds
    };

    let mut waits = Vec::new();
    let entries = std::thread::scope(|scope| {
        let visits = scope
            .spawn(|| Result::<Vec<_>>::from_iter((0..20).map(|seed| visit("default", seed, 8))));
        let mut connection = db.connect(db.owner());
        while !visits.is_finished() {
            waits.push(time(|| {
                Ok(connection.call(|call| call.request_chunks(Vec::new()))?)
            })?);
            std::thread::sleep(Duration::from_millis(1));
        }
        visits
            .join()
            .map_err(|_| anyhow::anyhow!("the visits failed"))?
    })?;
    let [median, most] = [0.5, 1.0].map(|share| percentile(&entries, share));
    let result = format!("{median:.2} s, and {most:.2} at most");
    report::judged(
        "A world of 8 x 8, from the game's call until a player is in it",
        result,
        "0.3 s",
        most <= 0.3,
    );
    // A socket's first answer waits for a delayed acknowledgement.
    report::at_most(
        "Another's longest wait meanwhile",
        percentile(&waits[1..], 1.0) * MILLISECONDS,
        50.0,
        "ms",
    );

    let mut marks = Vec::new();
    for number in 1..=WORLDS {
        visit("flat", number, 1)?;
        if [WARM_AFTER, WORLDS].contains(&number) {
            db.wait_for_the_feed();
            marks.push((rows(&db)?, memory_kb(&db, "VmRSS")? / 1e3));
        }
    }
    let [(first_rows, first), (last_rows, last)] = [marks[0], marks[1]];
    report::judged(
        &format!("Rows and the host's memory, after {WARM_AFTER} small worlds and after {WORLDS}"),
        format!("{first_rows} and {first:.0} MB, then {last_rows} and {last:.0} MB"),
        "flat",
        last_rows <= first_rows && last <= first * 1.05,
    );
    Ok(())
}

/// Those of every table.
fn rows(db: &Database) -> Result<u64> {
    let schema = db
        .owner()
        .get("schema?version=9")
        .map_err(anyhow::Error::msg)?;
    let schema: serde_json::Value = serde_json::from_str(&schema)?;
    let names = schema["tables"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|it| it["name"].as_str());
    // These follow the clock.
    let lasting = names.filter(|name| {
        !name.ends_with("_timer")
            && !["rate_limit", "world_job_turn", "client_session"].contains(name)
    });
    Ok(lasting.map(|name| db.count(name)).sum())
}
