//! Playing by the keys, and reading the screen.

use std::thread;
use std::time::Duration;

use hexfall::bindings::ResourceNode;
use hexfall_e2e::{Bound, run, wait_for, wait_until};

use super::*;

/// The kitty protocol's release and press of a key.
fn release(key: char) -> String {
    format!("\x1b[{};1:3u", u32::from(key))
}

fn hold(key: char) -> String {
    format!("\x1b[{}u", u32::from(key))
}

/// Presses a key that acts on the world once the hands have rested, and waits for `text`.
#[track_caller]
fn act(game: &mut Pty, key: &str, text: &str) {
    thread::sleep(Duration::from_millis(300));
    game.press(key);
    game.wait_for_text(text);
}

#[test]
fn a_player_walks_digs_builds_crafts_and_quits() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    let ana = player_at(&database, "Ana", 10, true);
    let wall = [(8, 17), (11, 23)].map(|(y, z)| VoxelCoordinates::new(25, y, z));
    database.fill(wall[0], wall[1], "stone");
    // With this it is a corner, and she does not slide along it.
    database.fill(
        VoxelCoordinates::new(24, 8, 21),
        VoxelCoordinates::new(24, 11, 21),
        "stone",
    );
    let mut game = play(&database, &["--token", ana.token()]);

    // Across the border of two chunks, on one press and one release.
    game.press(&(release('x') + &hold('w')));
    game.wait_for_text("24,8,20");
    game.press(&release('w'));
    game.wait_for_text("stone  f dig");
    act(&mut game, "f", "+1 stone (1)");
    database.give(&ana, "wood", 1);
    game.wait_for_text("+1 wood (1)");
    act(&mut game, "c", "+4 torch (12)");
    wait_for_lines(
        &game,
        &[
            " plain  24,8,20  E                               09:00  dry",
            "",
            "",
            "",
            "",
            "",
            "                              +",
            "",
            "",
            "",
            "",
            " [■ torch 12] ■ stone 1  ■ wood 0                    ? help",
        ],
    );
    act(&mut game, "c", "you need 1 wood, and have 0");

    game.press("q");
    assert!(game.finish().success() && game.is_restored());
    wait_until("Ana to be offline", || !players(&database)[0].online);
    let row = &players(&database)[0];
    assert_eq!(
        (row.name.as_str(), row.hex_x, row.y, row.hex_z),
        ("Ana", 24, 8, 20)
    );
}

#[test]
fn a_player_harvests_a_stored_node_to_the_end() {
    let oaks = r#"
[[resources]]
id = 0
name = "oak"
type = "tree"
item = "wood"
amount = [7, 7]
perimeter = 3
shape = [{ block = "wood", y = [0, 5] }]
spawns = [{ biome = "plain", spawn_chance = 0.01 }]
"#;
    let database = Database::with_definition(&format!("{STILL}{oaks}"), 1, 2, 2);
    let ana = player_at(&database, "Ana", 10, true);
    let nodes: Vec<ResourceNode> = database
        .owner()
        .rows("SELECT * FROM resource_node WHERE chunk_id = 2");
    let oak = nodes.iter().min_by_key(|node| node.id).unwrap();
    database.teleport(&ana, VoxelCoordinates::new(oak.hex_x - 2, 8, oak.hex_z));

    let mut game = play(&database, &["--token", ana.token()]);
    game.wait_for_text("oak  7 wood left  e harvest");
    act(&mut game, "e", "oak  2 wood left  e harvest");
    act(&mut game, "e", "■ wood 7");
    game.wait_until("the oak to fall", |game| !game.text().contains("e harvest"));
}

#[test]
fn two_players_see_each_other_move_and_see_each_others_torch() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    // They face each other across a chunk border, which lies between 21 and 22.
    let (ana, bo) = (
        player_at(&database, "Ana", 19, true),
        player_at(&database, "Bo 雨", 23, false),
    );
    let mut games = [&ana, &bo].map(|player| play(&database, &["--token", player.token()]));
    let column_of = |game: &Pty, name| {
        game.text()
            .lines()
            .find_map(|line| Some(line.split_once(name)?.0.chars().count()))
    };
    games[0].wait_for_text("Bo 雨");
    games[1].wait_for_text("Ana");

    for (builder, watcher) in [(0, 1), (1, 0)] {
        games[builder].press(&DOWN.repeat(3));
        games[watcher].press(&DOWN.repeat(3));
        games
            .iter()
            .for_each(|game| game.wait_for_text("grass  f dig"));
        act(&mut games[builder], "r", "torch 7");
        games[watcher].wait_for_text("torch  f dig");
        act(&mut games[builder], "f", "torch 8");
        games[watcher].wait_for_text("grass  f dig");
        games.iter_mut().for_each(|game| game.press("l"));
        games.iter().for_each(|game| {
            game.wait_until("a level view", |game| !game.text().contains("f dig"));
        });
    }

    // A step to the right is, to someone facing you, a step to the left.
    for (walker, watcher, name) in [(0, 1, "Ana"), (1, 0, "Bo 雨")] {
        let before = wait_for(name, || column_of(&games[watcher], name));
        games[walker].press("d");
        games[watcher].wait_until("a step to the left", |game| {
            column_of(game, name).is_some_and(|column| column + 2 < before)
        });
    }

    let [ana_game, mut bo_game] = games;
    bo_game.press("q");
    ana_game.wait_until("Bo to leave", |game| !game.text().contains("Bo"));
}

#[test]
fn a_player_stays_the_same_through_a_restart_of_the_host_and_of_the_game() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    let mut game = play(&database, &["--name", "Ana"]);
    let identity = players(&database)[0].identity;
    run(database.hexfall("admin").args([
        "teleport",
        "Ana",
        "10",
        "8",
        "20",
        "--token",
        database.owner().token(),
    ]))
    .success();
    game.wait_for_text("10,8,20");
    game.press(&DOWN.repeat(4));
    game.wait_for_text("f dig");
    act(&mut game, "r", "torch 7");

    database.host().stop();
    game.wait_for_text("Connection lost. Reconnecting…");
    game.press("fw");
    database.restart_host();
    game.wait_until("the reconnection", |game| {
        !game.text().contains("Reconnecting")
    });
    let place = |player: &Player| (player.hex_x, player.hex_z);
    let before = place(&players(&database)[0]);
    game.press("g");
    wait_until("Ana to walk on", || place(&players(&database)[0]) != before);
    game.press("q");
    assert!(game.finish().success());

    play(&database, &[]).wait_for_text("[■ torch 7]");
    let everyone: Vec<_> = players(&database)
        .into_iter()
        .map(|player| (player.identity, player.name))
        .collect();
    assert_eq!(everyone, [(identity, "Ana".to_owned())]);

    play(&database, &["--profile", "guest"]).wait_for_text("[■ torch 8]");
    assert_eq!(players(&database).len(), 2);
}

#[test]
fn the_game_follows_a_fall_a_teleport_new_rules_and_a_new_world() {
    let database = Database::with_definition(STILL, 1, 8, 1);
    let (owner, ana) = (database.owner(), player_at(&database, "Ana", 10, true));
    let game = play(&database, &["--token", ana.token()]);

    owner.must("fill_blocks", json!([0, 10, 3, 20, 10, 7, 20, "air"]));
    game.wait_for_text("plain  10,3,20");
    database.teleport(&ana, in_row(200));
    game.wait_for_text("plain  200,8,20");

    let longer_reach = STILL.replace("[rules]", "[rules]\nreach = 20");
    owner.must("update_definition", json!([0, longer_reach]));
    game.wait_for_text("grass  f dig");

    database.delete(0);
    game.wait_for_text("Waiting for a world");
    database.generate(3, "custom", 2, 1, 1);
    game.wait_for_text("[■ torch 8]");
    assert_eq!(players(&database)[0].dimension, 3);
}

#[test]
fn a_player_on_a_cyrillic_layout_walks_and_goes_back_to_the_start() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    let ana = player_at(&database, "Ana", 10, true);
    database.fill(
        VoxelCoordinates::new(13, 8, 17),
        VoxelCoordinates::new(13, 11, 23),
        "stone",
    );
    let mut game = play(&database, &["--token", ana.token()]);
    game.press(&(release('x') + "\x1b[1094::119u"));
    game.wait_for_text("12,8,20");
    game.press("\x1b[1094::119;1:3u\x1b[1077::116u");
    game.wait_for_text("press Enter to go back to the start");
    game.press("\r");
    game.wait_for_text("16,8,32");
    game.press("t\r");
    game.wait_for_text("too fast: you can return to the start again");
}
