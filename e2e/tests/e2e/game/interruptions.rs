//! What a running game does when its socket breaks, the module is upgraded, or its player is banned.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use hexfall_e2e::{programs, wait_until};

use super::*;

/// Passes connections on to the host. Gives its own address, and the two sockets of each: the
/// client's and the host's. It closes none of them by itself.
fn relay(database: &Database) -> (String, Receiver<[TcpStream; 2]>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (host, (sender, pairs)) = (database.host().url(), mpsc::channel());
    thread::spawn(move || {
        for client in listener.incoming().map(Result::unwrap) {
            let server = TcpStream::connect(host.trim_start_matches("http://")).unwrap();
            for ends in [[&client, &server], [&server, &client]] {
                let [mut from, mut to] = ends.map(|end| end.try_clone().unwrap());
                thread::spawn(move || io::copy(&mut from, &mut to));
            }
            if sender.send([client, server]).is_err() {
                break;
            }
        }
    });
    (url, pairs)
}

fn assert_walks_on(database: &Database, game: &mut Pty) {
    let place = || {
        players(database)
            .pop()
            .map(|player| (player.hex_x, player.hex_z))
    };
    let before = place();
    game.press("g");
    wait_until("the player to walk on", || place() != before);
    game.press("q");
    assert!(game.finish().success());
}

#[test]
fn the_game_plays_on_when_only_its_own_side_of_a_socket_is_closed() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    let (url, pairs) = relay(&database);
    let mut command = programs::hexfall();
    command.args([
        "play",
        "--server",
        &url,
        "--token",
        database.stranger().token(),
    ]);
    let mut game = Pty::spawn(&command, 60, 12);
    game.wait_for_text("[■ torch");

    let [client, _still_open] = pairs.recv().unwrap();
    client.shutdown(Shutdown::Both).unwrap();
    let _second = pairs.recv_timeout(hexfall_e2e::PATIENCE).unwrap();
    wait_until("a second session", || database.count("client_session") >= 2);
    assert_walks_on(&database, &mut game);
}

#[test]
fn a_game_that_reconnects_waits_for_an_upgrade_to_end() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    let mut game = play(&database, &[]);
    // No step upgrades version 0, so this upgrade lasts until the test ends it.
    let version = database.owner().sql("SELECT * FROM database_format")[0]["version"].clone();
    database
        .owner()
        .sql("UPDATE database_format SET version = 0");
    database.host().stop();
    database.restart_host();
    game.wait_for_text("being upgraded");
    database
        .owner()
        .sql(&format!("UPDATE database_format SET version = {version}"));
    assert_walks_on(&database, &mut game);
}

#[test]
fn a_second_window_says_so_and_takes_over_at_enter() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    let ann = database.join("Ann");
    let first = play(&database, &["--token", ann.token()]);
    let mut second = Pty::spawn(
        database.hexfall("play").args(["--token", ann.token()]),
        60,
        12,
    );
    second.wait_for_text("Playing in another window");
    second.press("\r");
    first.wait_for_text("Playing in another window");
    second.wait_for_text("[■ torch");
    assert_walks_on(&database, &mut second);
}

#[test]
fn a_ban_ends_the_game_with_its_reason() {
    let database = Database::with_definition(STILL, 1, 2, 2);
    let ann = database.join("Ann");
    let mut game = play(&database, &["--token", ann.token()]);
    database
        .owner()
        .must("ban", json!([ann.identity(), "griefing"]));
    assert_eq!(game.finish().exit_code(), 1);
    assert!(game.is_restored());
    game.wait_for_text("error: cannot join: you are banned: griefing");
}
