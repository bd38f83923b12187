//! A rude client, which takes each step of a crossing by hand.

use std::time::Instant;

use hexfall::bindings::{WorldLink, WorldOwnFeed};
use hexfall_e2e::{Bound, Caller, Database, Traveller, run, wait_for};
use hexfall_sim::Timestamp;
use hexfall_wire::{Call, Crossing, DURABLE_AFTER, Header, Lead, Pass, Request, Row};
use serde_json::json;

use super::{KIT, assert_only_in, start};

fn call(who: &Caller, request: Request) -> Result<(), String> {
    let (serial, walk) = (1, None);
    let bytes = json!([Call {
        serial,
        walk,
        request
    }
    .to_bytes()]);
    wait_for("the rate", || {
        Some(who.call("call_world", bytes.clone())).filter(|it| {
            !it.as_ref()
                .is_err_and(|words| words.starts_with("too fast"))
        })
    })
}

fn step(who: &Caller, step: Crossing) -> Result<(), String> {
    call(who, Request::Cross(step))
}

/// Waits until the database gives `who` a pass.
fn collect(who: &Caller) -> Vec<u8> {
    who.go_online();
    wait_for("the pass", || {
        call(who, Request::Attend(None)).unwrap();
        let rows = who.rows::<WorldOwnFeed>("SELECT * FROM world_own_feed");
        rows.iter()
            .find_map(|row| match Row::read(Header::read(&row.data).unwrap().1) {
                Ok(Some(Row::Trail(trail))) => match trail.lead {
                    Lead::Pass(_, pass) => Some(pass),
                    _ => None,
                },
                _ => None,
            })
    })
}

fn depart(who: &Caller, dimension: u32) {
    who.must("enter_dimension", json!([dimension]));
    step(who, Crossing::Depart).unwrap();
}

fn hand_in(who: &Caller, db: &Database, pass: &[u8]) -> Result<(), String> {
    step(&who.at(db), Crossing::Show(pass.to_vec()))?;
    step(&who.at(db), Crossing::Arrive)
}

#[test]
fn a_pass_serves_its_holder_once_in_its_own_database_and_only_once_no_crash_can_undo_it() {
    let cluster = start(&[0, 1, 0]);
    let (who, thief) = (cluster[0].join(KIT), cluster[0].join("Thief"));
    assert_eq!(
        step(&who, Crossing::Depart),
        Err("the way there has closed".to_owned())
    );
    let left = Instant::now();
    depart(&who, 1);
    let pass = collect(&who);
    assert!(left.elapsed() >= DURABLE_AFTER);
    cluster[0].restart_host();
    assert_eq!(cluster.holders(&who), [0; 0]);

    let refused = |who: &Caller, number: usize, pass: &[u8], cause: &str| {
        let words = hand_in(who, &cluster[number], pass).unwrap_err();
        assert!(words.contains(cause), "{words}");
    };
    for place in [0, 40, pass.len() - 1] {
        let mut altered = pass.clone();
        altered[place] ^= 1;
        refused(&who, 1, &altered, "altered");
    }
    refused(&who, 1, &pass[..9], "altered");
    refused(&thief, 1, &pass, "somebody else's");
    refused(&who, 2, &pass, "for another database");
    refused(&who, 0, &pass, "for another database");
    let link = cluster[0]
        .owner()
        .rows::<WorldLink>("SELECT * FROM world_link")
        .remove(0);
    let secret = link.secret.try_into().unwrap();
    let old = Pass::verify(&pass, &secret, Timestamp(0))
        .unwrap()
        .sign(&secret, Timestamp(0));
    refused(&who, 1, &old, "out of date");

    // The target forgets that they have arrived, or else remembers. Either way there is one of them.
    hand_in(&who, &cluster[1], &pass).unwrap();
    cluster[1].restart_host();
    drop(Traveller::playing(&cluster[1], &who, KIT));
    assert_only_in(&cluster, &who, 1, "7 gem", 1);
    refused(&who, 1, &pass, "has been used");
    refused(&who, 1, &collect(&who), "has been used");

    // A pass that is turned back is used up too, and a banned player is given none.
    depart(&who.at(&cluster[1]), 2);
    let (onward, there) = (collect(&who.at(&cluster[1])), who.at(&cluster[2]));
    step(&there, Crossing::Show(onward.clone())).unwrap();
    step(&there, Crossing::TurnBack).unwrap();
    assert!(
        step(&there, Crossing::Arrive)
            .unwrap_err()
            .contains("has been used")
    );
    cluster[2]
        .owner()
        .must("ban", json!([who.identity(), "griefing"]));
    assert_eq!(
        step(&there, Crossing::Collect),
        Err("you are banned: griefing".to_owned())
    );
    cluster[2].owner().must("unban", json!([who.identity()]));
    drop(Traveller::playing(&cluster[0], &who, KIT));
    assert_only_in(&cluster, &who, 1, "7 gem", 1);
}

#[test]
fn one_who_waits_between_databases_is_found_by_name_and_returns_to_no_strangers_world() {
    let cluster = start(&[0, 0]);
    let (db, who) = (&cluster[0], cluster[0].join(KIT));
    let make_an_island = |seed: u64| {
        db.owner()
            .must("probe", json!([format!("create flat {seed} 1")]));
        db.wait_until_ready(999);
    };
    make_an_island(1);
    who.must("probe", json!(["send 999"]));
    depart(&who, 1);
    let there = who.at(&cluster[1]);
    step(&there, Crossing::Show(collect(&who))).unwrap();
    step(&there, Crossing::TurnBack).unwrap();
    let listed = run(db.hexfall("admin").args(["players", KIT])).success();
    assert!(listed.contains("between databases"), "{listed}");

    db.delete(999);
    make_an_island(2);
    assert_eq!(Traveller::playing(db, &who, KIT).dimension(), Some(0));
    assert_only_in(&cluster, &who, 0, "7 gem", 1);
}
