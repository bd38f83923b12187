//! Limits on chunk requests, for each caller and for all of them together.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use hexfall_e2e::{Caller, Database, PATIENCE, wait_until};
use serde_json::json;

use super::garden::{self, refused};
use super::tables::count;

/// With the slowest rates that the rules allow, a call is earned every 40 seconds.
fn slow_world() -> Database {
    let toml = "extends = 'flat'\n[rules]\npregenerate_chunks = 1\n\
                chunk_requests_per_second = 0.1\ntotal_chunk_requests_per_second = 0.1";
    garden::open_with(toml, 40)
}

fn calls_earned_since(began: Instant) -> usize {
    began.elapsed().as_secs() as usize / 40 + 1
}

/// Calls `get_chunk_data` along the north of the world until it is refused.
fn flood(mut next_caller: impl FnMut() -> Caller) -> (usize, String) {
    let call = |n: usize| next_caller().call("get_chunk_data", json!([n % 40, n / 40]));
    let mut outcomes = (0..400).map(call).enumerate();
    let refusal = outcomes.find_map(|(allowed, outcome)| Some((allowed, outcome.err()?)));
    refusal.expect("the flood is stopped")
}

#[test]
fn one_flooding_caller_is_limited_and_others_are_not() {
    let (db, began) = (slow_world(), Instant::now());
    let flooder = db.stranger();
    let (allowed, refusal) = flood(|| flooder.clone());
    assert!(refusal.starts_with("too fast"), "{refusal}");
    assert!(
        (40..=40 + calls_earned_since(began)).contains(&allowed),
        "{allowed} calls"
    );
    let last_rows: Vec<i64> = (0..81).map(|n| (37 + n / 40) * 1000 + n % 40 + 1).collect();
    refused(&flooder, "request_chunks", json!([last_rows]), "too fast");

    db.stranger().must("request_chunks", json!([last_rows]));
    wait_until("the requested chunks", || {
        count(&db, "chunk_light WHERE chunk_id > 37000") == 81
    });
}

#[test]
fn many_fresh_identities_are_limited_while_a_players_chunks_still_arrive() {
    let (db, began) = (slow_world(), Instant::now());
    let (allowed, refusal) = flood(|| db.stranger());
    assert!(refusal.starts_with("the server is busy"), "{refusal}");
    assert!(
        (121..=121 + calls_earned_since(began)).contains(&allowed),
        "{allowed} calls"
    );
    db.owner().must("get_chunk_data", json!([39, 5]));

    let has_arrived = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !has_arrived.load(Ordering::Relaxed) && began.elapsed() < PATIENCE {
                flood(|| db.stranger());
            }
        });
        garden::join(&db, "Ann");
        wait_until("the 7 x 7 chunks round the player", || {
            count(&db, "chunk_light WHERE chunk_id > 10000") == 49
        });
        has_arrived.store(true, Ordering::Relaxed);
    });
}

#[test]
fn a_caller_who_has_gone_leaves_no_rows() {
    let db = garden::open();
    db.stranger().must("request_chunks", json!([[1]]));
    wait_until("the limits to be forgotten", || {
        count(&db, "rate_limit") == 0
    });
    assert_eq!(count(&db, "player") + count(&db, "account"), 0);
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
    let ann = garden::join(&db, "Ann");
    for (reducer, args, limit) in [
        ("join", json!(["Ann"]), "2 joins a second"),
        ("set_pose", json!([0, 0, 0, 0]), "20 poses a second"),
    ] {
        let refusal = (0..2000).find_map(|_| ann.call(reducer, args.clone()).err());
        assert_eq!(refusal, Some(format!("too fast: the limit is {limit}")));
    }
}
