//! Limits on chunk requests, for each caller and for all of them together.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use hexfall_e2e::{Caller, Database, PATIENCE, wait_until};
use serde_json::json;

use super::garden;
use super::rates::assert_limited;
use super::tables::{self};

// The slow world's limits in calls of `get_chunk_data`, each of which counts as four requests.
const SLOW_RATE: f64 = 0.1 / 4.0;
const CALLER_BURST: f64 = 162.0 / 4.0;
const TOTAL_BURST: f64 = 486.0 / 4.0;

/// A world with the slowest rates that the rules allow.
fn slow_world() -> Database {
    let toml = "extends = 'flat'\n[rules]\npregenerate_chunks = 1\n\
                chunk_requests_per_second = 0.1\ntotal_chunk_requests_per_second = 0.1";
    garden::open_with(toml, 40)
}

/// Asks for the `n`th chunk, counting along the north of the slow world.
fn ask(caller: &Caller, n: usize) -> Result<(), String> {
    caller.call("get_chunk_data", json!([n % 40, n / 40]))
}

/// Asks for chunks until it is refused.
fn flood(next_caller: impl Fn() -> Caller) {
    let is_stopped = (0..400).any(|n| ask(&next_caller(), n).is_err());
    assert!(is_stopped, "the flood was never stopped");
}

#[test]
fn one_flooding_caller_is_limited_and_others_are_not() {
    let db = slow_world();
    let flooder = db.stranger();
    assert_limited(CALLER_BURST, SLOW_RATE, "too fast", |n| ask(&flooder, n));
    let last_rows: Vec<i64> = (0..81).map(|n| (37 + n / 40) * 1000 + n % 40 + 1).collect();
    flooder.refused("request_chunks", json!([last_rows]), "too fast");

    db.stranger().must("request_chunks", json!([last_rows]));
    wait_until("the requested chunks", || {
        db.count("chunk_light WHERE chunk_id > 37000") == 81
    });
}

#[test]
fn many_fresh_identities_are_limited_while_a_players_chunks_still_arrive() {
    let db = slow_world();
    assert_limited(TOTAL_BURST, SLOW_RATE, "the server is busy", |n| {
        ask(&db.stranger(), n)
    });
    db.owner().must("get_chunk_data", json!([39, 5]));

    let (has_arrived, began) = (AtomicBool::new(false), Instant::now());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !has_arrived.load(Ordering::Relaxed) && began.elapsed() < PATIENCE {
                flood(|| db.stranger());
            }
        });
        db.join("Ann");
        wait_until("the 7 x 7 chunks round the player", || {
            db.count("chunk_light WHERE chunk_id > 10000") == 49
        });
        has_arrived.store(true, Ordering::Relaxed);
    });
}

#[test]
fn a_caller_who_has_gone_leaves_no_rows() {
    let db = garden::open();
    let _other = db.connect(db.owner());
    db.stranger().must("request_chunks", json!([[1]]));
    wait_until("the limits to be forgotten", || db.count("rate_limit") == 0);
    assert_eq!(db.count("player") + db.count("account"), 0);
}

#[test]
fn a_flood_in_a_slow_world_does_not_shut_a_quick_one_for_long() {
    let db = slow_world();
    db.generate(1, "flat", 1, 1, 1);
    let flooder = db.stranger();
    flood(|| flooder.clone());
    // The slow world would take 27 minutes to forgive this caller.
    wait_until("the quick world's rate to apply", || {
        flooder.call("request_chunks", json!([[1_000_001]])).is_ok()
    });
}

#[test]
fn joining_and_posing_are_limited() {
    let db = garden::open();
    let ann = db.stranger();
    assert_limited(10.0, 2.0, "too fast: the limit is 2 joins a second", |_| {
        ann.call("join", json!(["Ann"]))
    });
    assert_limited(
        20.0,
        20.0,
        "too fast: the limit is 20 poses a second",
        |_| ann.call("set_pose", json!([0, 0, 0, 0])),
    );
}

#[test]
fn strangers_are_stopped_before_their_requests_have_logged_forty_megabytes() {
    let toml = "extends = 'default'\n[rules]\npregenerate_chunks = 1\n\
                chunk_requests_per_second = 10000\ntotal_chunk_requests_per_second = 10000";
    let db = garden::open_with(toml, 10);
    let ann = db.join("Ann");
    wait_until("her chunks", || db.count("chunk_queue") == 0);
    let before = db.commit_log_bytes();
    let ask =
        |caller: &Caller, n: usize| caller.call("get_chunk_data", json!([n % 10, n % 70 / 10]));
    let (calls, refusal) = (0..1000)
        .find_map(|n| Some((n, ask(&db.stranger(), n).err()?)))
        .unwrap();
    assert!(
        refusal.contains("have had their share of chunks"),
        "{refusal}"
    );
    let bytes = db.commit_log_bytes() - before;
    assert!(
        calls > 300 && bytes < 40_000_000,
        "{calls} calls logged {bytes} bytes"
    );

    assert_eq!(
        [ask(&ann, calls), ask(db.owner(), calls + 1)],
        [Ok(()), Ok(())]
    );
}

#[test]
fn past_visitors_are_left_out_of_their_chunk_until_they_come_back() {
    let db = garden::open();
    let visitors = Vec::from_iter((0..30).map(|_| db.join("Guest")));
    let listed = || db.count("player WHERE chunk_id > 0");
    wait_until("the last to leave", || {
        db.count("player WHERE online = true") == 0
    });
    assert_eq!((db.count("player"), listed()), (30, 8));

    let _connection = db.connect(&visitors[0]);
    assert!(tables::player(&db, &visitors[0]).chunk_id > 0);
    db.delete(0);
    assert_eq!(db.count("player"), 0);
}
