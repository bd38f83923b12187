//! Chat: its rate, its history, and muting.

use hexfall::bindings::WorldChat;
use hexfall_e2e::{Bound, Database, run};
use serde_json::json;

fn lines(db: &Database) -> Vec<String> {
    let mut rows: Vec<WorldChat> = db.stranger().rows("SELECT * FROM world_chat");
    rows.sort_by_key(|row| row.id);
    rows.iter()
        .map(|row| format!("{}: {}", row.name, row.text))
        .collect()
}

#[test]
fn players_chat_within_a_rate_until_they_are_muted_and_the_history_is_bounded() {
    let db = Database::with_world("flat", 1, 1, 1);
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));
    db.stranger()
        .refused("say_in_chat", json!(["hi"]), "call join first");
    ann.must("say_in_chat", json!([" 雨 <b> "]));
    ann.refused("say_in_chat", json!(["\u{1b}[2J"]), "must be printable");
    ann.refused(
        "say_in_chat",
        json!(["a".repeat(241)]),
        "1 to 240 characters",
    );
    let refusal = (0..200).find_map(|_| bob.call("say_in_chat", json!(["spam"])).err());
    assert_eq!(
        refusal.unwrap().trim(),
        "too fast: the limit is 0.5 lines a second"
    );

    let admin = |args: [&str; 2]| {
        run(db
            .hexfall("admin")
            .args(args)
            .args(["--token", db.owner().token()]))
    };
    ann.refused(
        "mute",
        json!([bob.identity()]),
        "only the owner or an admin",
    );
    admin(["mute", "bob"]).success();
    assert_eq!(lines(&db), ["Ann: 雨 <b>"]);
    admin(["mute", "ann"]).success();
    ann.refused("say_in_chat", json!(["hi"]), "an admin has muted you");
    admin(["unmute", "ann"]).success();
    ann.must("say_in_chat", json!(["hi"]));
    db.owner().must("ban", json!([ann.identity(), "rude"]));
    db.wait_for_jobs();
    assert_eq!(lines(&db), [""; 0]);

    db.owner().must("join", json!(["Owner"]));
    (0..53).for_each(|number| db.owner().must("say_in_chat", json!([number.to_string()])));
    assert_eq!(
        lines(&db),
        Vec::from_iter((3..53).map(|number| format!("Owner: {number}")))
    );
}
