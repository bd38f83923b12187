//! Worlds that a game makes and deletes as it goes.

use hexfall_e2e::{Database, Traveller, programs, wait_until};
use serde_json::json;

use super::tables::{assert_same, snapshot};

#[test]
fn a_game_makes_a_private_world_hears_of_it_and_deletes_it_without_a_trace() {
    let db = Database::of_game(programs::test_game());
    db.generate(5, "flat", 1, 1, 1);
    let (ann, bob) = (db.join("Ann"), db.stranger());
    let probe = |script: &str| ann.must("probe", json!([script]));
    let answer = || db.owner().sql("SELECT text FROM last_answer")[0]["text"].to_string();
    let heard = |hook: &str, calls: u32| {
        let rows = format!("hook_count WHERE hook = '{hook}' AND calls = {calls}");
        wait_until(hook, || db.count(&rows) == 1);
    };
    let lasting = || {
        db.wait_for_the_feed();
        let mut rows = snapshot(&db);
        let is_restless = [
            "hook_count",
            "last_answer",
            "player",
            "world_walker",
            "world_own_feed",
        ];
        rows.retain(|table, _| !is_restless.contains(&table.as_str()));
        (
            rows,
            db.count("world_feed WHERE topic = 1"),
            db.count("world_counter WHERE id > 100"),
        )
    };
    heard("on_world_ready", 1);
    let mut other = Traveller::playing(&db, &bob, "Bob");
    let before = lasting();

    probe("create flat 1 2");
    assert_eq!(answer(), "\"999\"");
    heard("on_world_ready", 2);
    probe("send 999");
    assert_eq!(ann.position().0, 999);
    bob.refused("enter_dimension", json!([999]), "closed");
    let offered = |it: &Traveller| {
        let worlds = it.session.state().destinations().into_iter();
        Vec::from_iter(worlds.map(|it| (it.dimension, it.name)))
    };
    other.until("the new world", |it| it.session.state().worlds.len() == 2);
    assert_eq!(offered(&other), [(5, String::new())]);
    db.owner().must("set_dimension_open", json!([999, true]));
    db.owner()
        .must("list_world", json!([999, "Ann's <isle>", true]));
    other.until("its name", |it| {
        offered(it).last() == Some(&(999, "Ann's <isle>".to_owned()))
    });

    probe("create drowned 1 2");
    heard("on_world_failed", 1);
    assert!(
        answer().starts_with("\"998 failed: ") && answer().contains("no land"),
        "{}",
        answer()
    );
    probe("delete 998; delete 999");
    heard("on_world_deleted", 2);
    assert_eq!(ann.position().0, 5);
    let after = lasting();
    assert_same(&after.0, &before.0);
    assert_eq!((after.1, after.2), (before.1, before.2));

    // Nobody is put in an unlisted world, though it is open and the only one.
    db.owner().must("list_world", json!([5, "", false]));
    db.stranger().refusal("join", json!(["Cy"]));
}
