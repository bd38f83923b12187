//! What one client can read of another.

use hexfall::bindings::{HarvestResultTableAccess, InventoryTableAccess, call_world};
use hexfall_e2e::{Bound, Caller, Database, programs, wait_until};
use hexfall_wire::{Call, Request, Topic};
use serde_json::json;
use spacetimedb_sdk::Table;
use tungstenite::ClientRequestBuilder;

use super::garden::{self, BOULDER, FIELD, beside};
use super::tables;

#[test]
fn items_harvests_and_reports_reach_only_those_whose_they_are() -> anyhow::Result<()> {
    let db = garden::open();
    let (ann, bob, stranger) = (db.join("Ann"), db.join("Bob"), db.stranger());
    let mut watcher = db.connect(&bob);
    watcher.subscribe(["SELECT * FROM inventory", "SELECT * FROM harvest_result"])?;
    let boulder = garden::nearest(&db, BOULDER);
    for player in [&ann, &bob] {
        db.teleport(player, beside(tables::origin(&boulder), 1, 0));
        player.must("harvest_resource", json!([boulder.id, 1]));
    }
    db.owner().must(
        "report_world_history",
        json!([0, boulder.hex_x, boulder.y, boulder.hex_z, 0]),
    );

    let readable = |caller: &Caller| {
        let names = ["inventory", "harvest_result", "world_history_report"];
        names.map(|table| caller.sql(&format!("SELECT * FROM {table}")).len())
    };
    assert_eq!(
        [&stranger, &ann, db.owner()].map(readable),
        [[0, 0, 0], [2, 1, 0], [4, 2, 2]]
    );
    let of_ann = format!("SELECT * FROM inventory WHERE owner = {}", ann.identity());
    assert_eq!(bob.sql(&of_ann), []);

    watcher.wait_until("his harvest", |db| db.harvest_result().count() > 0)?;
    let (stacks, results) = (watcher.db().inventory(), watcher.db().harvest_result());
    let owners = stacks.iter().map(|stack| stack.owner);
    let harvesters = results.iter().map(|result| result.identity);
    assert_eq!(
        Vec::from_iter(owners.chain(harvesters)),
        [bob.sdk_identity(); 3]
    );
    Ok(())
}

#[test]
fn a_sessions_own_rows_reach_nobody_else_and_go_with_its_connection() -> anyhow::Result<()> {
    let db = garden::open();
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));
    let (serial, request) = (1, Request::Attend(None));
    let mut connection = db.connect(&ann);
    connection.call(|reducers| {
        reducers.call_world(
            Call {
                serial,
                walk: None,
                request,
            }
            .to_bytes(),
        )
    })?;
    let readable = |caller: &Caller| caller.sql("SELECT * FROM world_own_feed").len();
    // Her player, her seat, her meters, her screen, her trail and her torches.
    assert_eq!([&ann, &bob].map(readable), [6, 0]);
    let mut spy = db.connect(&bob);
    spy.subscribe([Topic::Own.query(connection.player())])?;
    assert_eq!(spy.take_incoming(), []);
    drop(connection);
    wait_until("her rows to go", || db.count("world_own_feed") == 0);
    Ok(())
}

/// A host sends a call's arguments with every row that it changes.
#[test]
fn no_argument_of_a_ban_an_undo_or_an_update_reaches_a_stranger() -> anyhow::Result<()> {
    let db = garden::field();
    let ann = garden::settler(&db, "Ann");
    ann.say("hello").unwrap();
    ann.dig(beside(FIELD, 1, -1)).unwrap();

    let mut hear_until = eavesdrop(&db)?;
    db.owner().must("mute", json!([ann.identity()]));
    db.owner().must("ban", json!([ann.identity(), "a secret"]));
    assert_eq!(db.undo(&ann), [1, 0, 0]);
    db.redefine(0, &garden::field_definition("reach = 7 # a secret"));
    db.owner().must("unban", json!([ann.identity()]));
    db.wait_for_jobs();
    db.join("Last");
    let heard = hear_until("Last")?;
    assert!(heard.contains(r#""table_name":"world_gen_params""#));
    let reducers = ["mute", "ban", "unban", "undo_edits", "update_definition"];
    let calls = reducers.map(|name| format!(r#""reducer_name":"{name}""#));
    let others = ["secret", r#"\"undo\""#, r#""table_name":"world_undo""#];
    for text in calls.iter().map(String::as_str).chain(others) {
        assert!(!heard.contains(text), "a stranger is sent {text}");
    }
    Ok(())
}

#[test]
fn no_command_and_no_text_of_a_field_reaches_a_stranger() -> anyhow::Result<()> {
    let db = Database::of_game(programs::test_game());
    db.generate(0, "flat", 1, 1, 1);
    let (ann, mut hear_until) = (db.join("Ann"), eavesdrop(&db)?);
    ann.go_online();
    ann.must("say_in_chat", json!(["/vault secret 1"]));
    wait_until("the panel", || ann.panel().is_some());
    ann.say("/safe secret 2").unwrap();
    ann.press("safe", "try", &[("code", "secret 3")]).unwrap();
    ann.say("(secret 4)").unwrap();
    assert_eq!(ann.screen().notes, ["You tried secret 3"]);
    db.join("Last");
    let heard = hear_until("Last")?;
    assert!(heard.matches(r#""table_name":"weather""#).count() >= 3);
    let bytes = b"secret".map(|byte| byte.to_string()).join(",");
    for text in ["secret", "736563726574", &bytes] {
        assert!(!heard.contains(text), "a stranger is sent {text}");
    }
    Ok(())
}

/// Subscribes to every public table. What it gives reads all that comes, up to some text.
fn eavesdrop(db: &Database) -> anyhow::Result<impl FnMut(&str) -> anyhow::Result<String> + use<>> {
    let schema = tables::schema(db);
    let public = (schema["tables"].as_array().unwrap().iter())
        .filter(|table| table["table_access"].get("Public").is_some());
    let queries = public.map(|table| format!("SELECT * FROM {}", table["name"].as_str().unwrap()));
    let url = format!("{}/v1/database/hexfall/subscribe", db.host().url());
    let request = ClientRequestBuilder::new(url.replace("http", "ws").parse()?);
    let (mut stranger, _) = tungstenite::connect(request.with_sub_protocol("v1.json.spacetimedb"))?;
    let queries = json!({ "query_strings": Vec::from_iter(queries), "request_id": 1 });
    stranger.send(json!({ "Subscribe": queries }).to_string().into())?;
    let mut hear_until = move |text: &str| -> anyhow::Result<String> {
        let mut heard = String::new();
        while !heard.contains(text) {
            heard += stranger.read()?.to_text()?;
        }
        Ok(heard)
    };
    hear_until("InitialSubscription")?;

    Ok(hear_until)
}
