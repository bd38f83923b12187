//! A game's hooks on a real host: when they run, and what their failures cost.

use hexfall_e2e::{Database, programs, run, wait_for, wait_until};
use serde_json::json;

use super::garden::{self, BOULDER, BRISK, FIELD, at, beside};
use super::tables::{self, assert_same, snapshot};

fn open() -> Database {
    let db = Database::of_game(programs::test_game());
    wait_until("on_start", || calls(&db, "on_start") == 1);
    db
}

/// The calls of `hook` that were committed.
fn calls(db: &Database, hook: &str) -> u64 {
    let query = format!("SELECT * FROM hook_count WHERE hook = '{hook}'");
    let rows = db.owner().sql(&query);
    rows.first().map_or(0, |row| row["calls"].as_u64().unwrap())
}

/// Makes `hook` the only one that fails.
fn spoil(db: &Database, hook: &str, panics: bool) {
    mend(db);
    let insert = format!("INSERT INTO hook_fault (hook, panics) VALUES ('{hook}', {panics})");
    db.owner().sql(&insert);
}

fn mend(db: &Database) {
    db.owner().sql("DELETE FROM hook_fault");
}

fn logged(db: &Database, text: &str) -> usize {
    let logs = db.owner().get("logs").unwrap();
    logs.lines().filter(|line| line.contains(text)).count()
}

fn plant_garden(db: &Database, rules: &str) {
    db.define("garden", &garden::definition(rules));
    db.generate(0, "garden", 1, 2, 2);
}

#[test]
fn on_init_runs_once_and_on_start_after_every_restart_and_republish() {
    let db = open();
    db.republish_from(programs::test_game());
    wait_until("the second start", || calls(&db, "on_start") == 2);
    db.host().stop();
    db.restart_host();
    db.visit();
    wait_until("the third start", || calls(&db, "on_start") == 3);
    assert_eq!(calls(&db, "on_init"), 1);
}

#[test]
fn an_on_start_that_fails_or_panics_is_undone_and_the_watchdog_goes_on() {
    let db = open();
    plant_garden(&db, "weather.change_seconds = 1");
    let changed_at = || db.owner().sql("SELECT changed_at FROM weather");
    for (attempts, panics, cause) in [(2, false, "on_start refuses"), (3, true, "on_start panics")]
    {
        spoil(&db, "on_start", panics);
        db.republish_from(programs::test_game());
        wait_until("the failure", || logged(&db, cause) > 0);
        // While somebody stays connected, only the watchdog changes the weather.
        let _watcher = db.connect(db.owner());
        for _ in 0..3 {
            let before = changed_at();
            wait_until("the weather to change", || changed_at() != before);
        }
        wait_until("the attempt to end", || db.count("watchdog_timer") == 1);
        assert_eq!(
            (logged(&db, "on_start runs"), calls(&db, "on_start")),
            (attempts, 1)
        );
    }

    mend(&db);
    db.republish_from(programs::test_game());
    wait_until("the mended game to start", || calls(&db, "on_start") == 2);
}

#[test]
fn a_game_can_refuse_a_connection_but_not_its_end() {
    let db = open();
    plant_garden(&db, BRISK);
    let ann = db.join("Ann");
    wait_until("her call to end", || calls(&db, "on_disconnect") == 1);
    assert_eq!(calls(&db, "on_connect"), 1);

    spoil(&db, "on_connect", false);
    ann.refusal("join", json!(["Anna"]));
    assert_eq!(tables::player(&db, &ann).name, "Ann");

    spoil(&db, "on_disconnect", false);
    ann.must("join", json!(["Anna"]));
    wait_until("the failure", || logged(&db, "on_disconnect refuses") > 0);
    wait_until("her to be offline", || !tables::player(&db, &ann).online);

    spoil(&db, "on_disconnect", true);
    ann.go_online();
    wait_until("her to be online", || tables::player(&db, &ann).online);
    ann.go_offline();
    assert!(logged(&db, "on_disconnect panics") > 0);
}

#[test]
fn every_hook_of_a_command_can_undo_all_of_it() {
    let db = open();
    plant_garden(&db, BRISK);
    let (owner, ground) = (db.owner(), db.start_of(0).below());
    let boulder = garden::nearest(&db, BOULDER).id;
    let commands = [
        (
            "join",
            json!(["Owner"]),
            vec!["before_action", "before_enter", "on_join"],
        ),
        (
            "move_to",
            at(beside(ground, 1, 1)),
            vec!["before_move", "after_move"],
        ),
        ("use_target", json!([{ "Node": boulder }]), vec!["on_use"]),
        (
            "dig",
            at(ground),
            vec!["before_edit", "before_change", "after_change", "after_edit"],
        ),
        ("craft", json!(["mud"]), vec!["before_craft"]),
        (
            "harvest_resource",
            json!([boulder, 40]),
            vec!["before_harvest", "after_harvest"],
        ),
    ];
    for (reducer, args, hooks) in commands {
        for hook in &hooks {
            spoil(&db, hook, false);
            let before = snapshot(&db);
            assert_eq!(
                owner.refusal(reducer, args.clone()),
                format!("{hook} refuses")
            );
            assert_same(&snapshot(&db), &before);
        }
        mend(&db);
        owner.must(reducer, args);
        assert!(hooks.iter().all(|hook| calls(&db, hook) == 1), "{hooks:?}");
    }
    assert_eq!(owner.items(), "2 mud, 40 stone");
}

#[test]
fn a_game_hears_of_each_chunk_that_comes_or_goes_and_can_undo_that() {
    let db = open();
    plant_garden(&db, BRISK);
    let heard = || {
        ["on_chunk_generated", "on_chunk_removed", "on_world_deleted"].map(|hook| calls(&db, hook))
    };
    assert_eq!(heard(), [4, 0, 0]);
    db.owner().must("reset_region", json!([0, 0, 0, 1, 0]));
    wait_until("the reset", || db.count("world_task") == 0);
    assert_eq!(heard(), [6, 2, 0]);
    db.owner().must("delete_world", json!([0]));
    wait_until("the deletion", || tables::status(&db, 0).is_none());
    assert_eq!(heard(), [6, 6, 1]);

    spoil(&db, "on_chunk_generated", false);
    db.owner()
        .must("generate_dimension", json!([0, "garden", 1, 2, 2]));
    let failed = || tables::status(&db, 0).filter(|status| status.phase == "failed");
    let error = wait_for("the failure", failed).error;
    assert!(error.ends_with("on_chunk_generated refuses"), "{error}");
    assert_eq!((db.count("terrain_chunk"), heard()), (0, [6, 6, 1]));
    run(&mut db.hexfall("check")).refused("on_chunk_generated refuses");
}

#[test]
fn a_hook_that_fails_for_one_chunk_costs_no_other() {
    let db = open();
    spoil(&db, "the hook of (0, 1)", false);
    db.generate(0, "flat", 1, 4, 4);
    assert_eq!(db.count("terrain_chunk"), 15);
    let error = || tables::status(&db, 0).unwrap().error;
    assert_eq!(
        error(),
        "chunk (0, 1) cannot be made: the hook of (0, 1) refuses"
    );
    run(&mut db.hexfall("check")).failure(1);

    mend(&db);
    db.owner().must("get_chunk_data", json!([0, 1]));
    assert_eq!(error(), "");
    run(&mut db.hexfall("check")).success();

    spoil(&db, "on_chunk_removed", true);
    db.delete(0);
    assert_eq!(db.count("terrain_chunk"), 0);
}

#[test]
fn a_world_goes_though_the_hook_for_that_keeps_failing() {
    let db = open();
    db.generate(0, "flat", 1, 1, 1);
    spoil(&db, "on_world_deleted", false);
    db.delete(0);
    assert_eq!(db.count("world_definition"), 0);
}

#[test]
fn a_game_may_revise_a_world_that_is_still_being_planned() {
    let db = open();
    for reach in [4, 9] {
        let toml = format!("extends = 'default'\nrules.reach = {reach}");
        db.owner().must("ensure_largest_world", json!([toml]));
    }
    let toml = &db.owner().sql("SELECT toml FROM world_definition")[0]["toml"];
    assert!(toml.as_str().unwrap().contains("\nreach = 9\n"));
}

#[test]
fn a_tick_that_fails_in_one_world_is_logged_by_name_and_the_others_go_on() {
    let db = open();
    (db.owner()).sql("INSERT INTO hook_count (hook, calls) VALUES ('on_tick', 0)");
    let _players = [0, 1].map(|dimension| {
        db.generate(dimension, "flat", 1, 1, 1);
        let player = db.join("Ann");
        player.go_online();
        let place = json!([player.identity(), dimension, 9, 8, 9]);
        db.owner().must("teleport", place);
        player
    });
    for (dimension, panics, words) in [
        (
            0,
            false,
            "on_tick failed in dimension 0: the tick of world 0 refuses",
        ),
        (1, true, "on_tick panicked in dimension 1"),
    ] {
        spoil(&db, &format!("the tick of world {dimension}"), panics);
        wait_until("the failure", || logged(&db, words) > 0);
        let before = calls(&db, "on_tick");
        wait_until("the other's ticks", || calls(&db, "on_tick") > before + 1);
    }
}

#[test]
fn an_undo_says_what_the_history_no_longer_has_and_nobody_else_can_push_that_out() {
    let db = open();
    db.define("field", &garden::field_definition(""));
    db.generate(0, "field", 1, 4, 4);
    let [ann, bob] = ["Ann", "Bob"].map(|name| garden::settler(&db, name));
    let (hole, spot) = (beside(FIELD, -2, -1), beside(FIELD, 2, -1));
    ann.dig(hole).unwrap();
    for _ in 0..150 {
        bob.dig(spot).unwrap();
        bob.place(spot, "dirt").unwrap();
    }
    let undo = |name| {
        let token = db.owner().token();
        run(db
            .hexfall("admin")
            .args(["undo", name, "1h", "--token", token]))
    };
    wait_until("the upkeep", || db.count("world_history") < 300);
    assert!(
        undo("Ann")
            .success()
            .ends_with("1 restored, 0 skipped, 0 no longer in the history.\n")
    );
    undo("Bob").refused("some changes are past the history's limit");
    let report = db.owner().sql("SELECT * FROM world_undo").remove(0);
    let [restored, gone] = ["restored", "gone"].map(|count| report[count].as_u64().unwrap());
    assert!(restored >= 100 && restored + gone == 300, "{report:?}");
}

#[test]
fn the_tick_runs_while_a_player_is_online_and_outlasts_its_own_failure() {
    let db = open();
    plant_garden(&db, BRISK);
    db.owner()
        .sql("INSERT INTO hook_count (hook, calls) VALUES ('on_tick', 0)");
    let connection = db.connect(&db.join("Ann"));
    wait_until("some ticks", || calls(&db, "on_tick") > 2);
    spoil(&db, "on_tick", false);
    wait_until("two failures", || logged(&db, "on_tick refuses") > 1);
    let before = calls(&db, "on_tick");
    mend(&db);
    wait_until("more ticks", || calls(&db, "on_tick") > before);
    drop(connection);
    wait_until("the timer to stop", || db.count("world_tick_timer") == 0);
}
