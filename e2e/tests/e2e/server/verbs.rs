//! A game's own items, actions, panels, containers and doors, through the test game.

use hexfall_e2e::{Caller, Database, Pty, programs, run, wait_for, wait_until};
use hexfall_sim::ActionTarget::Nothing;
use hexfall_testing::Target;
use serde_json::json;

use super::garden::{self, FIELD, beside};

const THINGS: &str = r#"
[[items]]
name = "wand"
label = "oak wand"
use = "wave"
range = 12

[[actions]]
name = "bow"
label = "Take a bow"
key = "b"
cool_down = 3600

[[blocks]]
id = 100
name = "chest"
slots = 4

[[entities]]
id = 0
name = "goat"
shape = [{ size = [1, 1, 1] }]

[[places]]
name = "Millbrook"
at = [0.8, 0.8]
"#;

const CHEST: Target = Target::Block(hexfall_hex::VoxelCoordinates::new(22, 8, 20));

/// Ann and Bob stand two cells west of a chest.
fn open() -> (Database, Caller, Caller) {
    let db = Database::on_a_new_host("hexfall");
    db.publish(programs::test_game());
    db.define("field", &garden::field_definition(THINGS));
    db.generate(0, "field", 1, 2, 2);
    db.fill(beside(FIELD, 2, 0), beside(FIELD, 2, 1), "chest");
    let [ann, bob] = ["Ann", "Bob"].map(|name| garden::settler(&db, name));
    (db, ann, bob)
}

fn answer(db: &Database) -> String {
    let rows = db.owner().sql("SELECT text FROM last_answer");
    rows[0]["text"].as_str().unwrap().to_owned()
}

fn ask(db: &Database, caller: &Caller, script: &str) -> String {
    caller.must("probe", json!([script]));
    answer(db)
}

#[test]
fn an_action_reaches_the_hook_with_its_item_and_its_target_and_passes_the_gate() {
    let (db, ann, bob) = open();
    db.give(&ann, "wand", 1);
    ann.hold("wand").unwrap();
    assert_eq!(ask(&db, &ann, "owned"), r#"[("wand", 1)] Some("wand")"#);
    db.teleport(&bob, beside(FIELD, -12, 0));
    ann.use_item(&bob).unwrap();
    assert_eq!(answer(&db), r#"UseItem Some("wand") Bob"#);
    assert!(bob.attack(&ann).is_err());
    ann.perform("bow", Nothing).unwrap();

    db.restart();
    assert!(
        ann.perform("bow", Nothing)
            .unwrap_err()
            .contains("ready again")
    );
    ann.attack(Nothing).unwrap();
    assert_eq!(answer(&db), r#"Attack Some("wand") nobody"#);
    db.owner().must("ban", json!([ann.identity(), "rude"]));
    for outcome in [
        ann.attack(Nothing),
        ann.hold("wand"),
        ann.say("/safe"),
        ann.take("wand", 1),
    ] {
        assert!(outcome.unwrap_err().contains("banned"));
    }
}

#[test]
fn a_command_that_is_refused_changes_nothing_and_its_sender_hears_why() {
    let (db, ann, _) = open();
    (db.owner()).sql("INSERT INTO hook_fault (hook, panics) VALUES ('on_command', false)");
    assert_eq!(ann.say("/safe").unwrap_err(), "on_command refuses");
    ann.must("say_in_chat", json!(["/safe"]));
    assert_eq!(
        wait_for("a message", || ann.messages().pop()),
        "on_command refuses"
    );
    ann.go_online();
    assert_eq!(ann.panel(), None);
    let call = json!([ann.identity(), 0, { "some": "forged" }]);
    assert!(ann.call("run_world_command", call).is_err());
}

#[test]
fn a_chest_outlasts_a_restart_and_a_theft_is_in_the_history_and_is_undone() {
    let (db, ann, bob) = open();
    db.give(&ann, "gold", 9);
    ann.must(
        "probe",
        json!(["stock ruby 22 8 20 5; unstock ruby 22 8 20 2"]),
    );
    ann.use_target(CHEST).unwrap();
    ann.store("gold", 9).unwrap();
    db.restart();
    ann.go_online();
    bob.go_online();
    for player in [&ann, &bob] {
        player.use_target(CHEST).unwrap();
    }
    // Both grab at once.
    std::thread::scope(|scope| {
        for player in [&ann, &bob] {
            scope.spawn(|| while player.take("ruby", 1).is_ok() {});
        }
    });
    let rubies = db
        .owner()
        .sql("SELECT amount FROM inventory WHERE item = 'ruby'");
    assert_eq!(
        rubies
            .iter()
            .flat_map(|row| row["amount"].as_u64())
            .sum::<u64>(),
        3
    );
    bob.take("gold", 7).unwrap();
    assert_eq!(ann.panel().unwrap(), "chest: 2 gold");
    (db.owner()).must("report_world_history", json!([0, 22, 8, 20, 0]));
    assert_eq!(db.count("world_history_report WHERE action = 'stored'"), 1);

    db.undo(&bob);
    assert_eq!(bob.items(), "");
    assert!(ask(&db, &ann, "inside 22 8 20").starts_with(r#"[("gold", 9)"#));
    db.delete(0);
    assert!(ann.items().starts_with("9 gold"));
    assert_eq!(db.count("world_container"), 0);
}

#[test]
fn a_door_lets_light_through_exactly_and_a_path_prices_it() {
    let (db, ann, _) = open();
    let gap = beside(FIELD, -2, 0);
    let corner = |east, up, south| {
        hexfall_hex::VoxelCoordinates::new(gap.x + east, gap.y + up, gap.z + south)
    };
    db.fill(corner(-5, 0, -3), corner(0, 4, 3), "stone");
    db.fill(corner(-3, 0, 0), corner(0, 2, 0), "air");
    db.give(&ann, "door", 1);
    ann.place(gap, "wooden_door").unwrap();
    let goat = ask(&db, &ann, "spawn goat 20 8 20");
    let breach = format!("breach wooden_door 16 8 20 {goat}");
    for expected in ["4 2", "4 0", "4 2"] {
        assert_eq!(ask(&db, &ann, &breach), expected);
        run(&mut db.hexfall("check")).success();
        ann.use_target(Target::Block(gap)).unwrap();
    }
    assert_eq!(ask(&db, &ann, "places"), "Millbrook");
}

#[test]
fn the_terminal_shows_and_does_it_all() {
    let (db, ann, bob) = open();
    db.teleport(&bob, beside(FIELD, -3, 0));
    db.give(&ann, "wand", 2);
    ann.must("set_pose", json!([0, 0, std::f32::consts::FRAC_PI_2, 0]));
    let mut game = Pty::spawn(db.hexfall("play").args(["--token", ann.token()]), 80, 24);
    game.wait_for_text("u open");
    game.press("/safe the vault\r");
    game.wait_for_text("<i>the vault</i>");
    game.press("4711\r");
    game.wait_for_text("You tried 4711");

    game.press("u");
    game.wait_for_text("yours  inside");
    game.press("1\x1b[C");
    game.wait_for_text("oak wand                 1       1");
    game.press("\x1b");
    wait_until("it to close", || ann.panel().is_none());

    db.fill(beside(FIELD, 2, 0), beside(FIELD, 2, 1), "air");
    let goat = ask(&db, &ann, "spawn goat 23 8 20");
    ann.must(
        "probe",
        json!([format!("name Billy {goat}; bar health {goat}")]),
    );
    game.wait_for_text("Billy");
    for (key, heard) in [
        ("f", r#"Attack Some("wand") goat"#),
        ("r", r#"UseItem Some("wand") goat"#),
        ("b", r#"Named("bow") Some("wand") goat"#),
    ] {
        wait_until(heard, || {
            game.press(key);
            answer(&db) == heard
        });
    }
}

#[test]
fn the_sample_game_makes_no_door_for_a_world_that_has_none() {
    let db = garden::open_with("edition = 2\nextends = 'flat'", 1);
    let ann = db.join("Ann");
    db.give(&ann, "planks", 6);
    assert_eq!(
        ann.craft("door").unwrap_err(),
        "no door can be placed in this world"
    );
    db.generate(1, "flat", 1, 1, 1);
    ann.must("enter_dimension", json!([1]));
    ann.craft("door").unwrap();
}
