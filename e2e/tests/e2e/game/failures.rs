//! What the game says when it cannot start.

use std::io::{Read, Write};
use std::net::TcpListener;

use std::thread;

use hexfall_e2e::{free_port, programs, run};

use super::*;

/// The error of `hexfall play` aimed at `server`, with identities kept in a folder of their own.
fn error_of(server: &str, args: &[&str]) -> String {
    let home = tempfile::tempdir().expect("a temporary folder");
    let mut command = programs::hexfall();
    command.args(["play", "--server", server]).args(args);
    run(command.env("HEXFALL_HOME", home.path())).failure(1)
}

#[test]
fn a_closed_port_and_another_kind_of_server_are_told_apart() {
    let server = format!("http://127.0.0.1:{}", free_port());
    let error = error_of(&server, &[]);
    let start = format!("error: no SpacetimeDB server answers at {server}: Connection refused");
    assert!(error.starts_with(&start), "{error}");

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", listener.local_addr().unwrap());
    let web_server = thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        assert!(client.read(&mut [0; 4096]).unwrap() > 0);
        client
            .write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
            .unwrap();
    });
    let error = error_of(&server, &[]);
    assert!(
        error.contains(&format!("{server}: the reply was 200 OK;")),
        "{error}"
    );
    web_server.join().unwrap();
}

#[test]
fn each_thing_that_is_missing_is_named_with_its_fix() {
    let database = Database::start();
    let server = database.host().url();
    assert_eq!(
        error_of(&server, &["--database", "other"]),
        format!(
            "error: the server at {server} has no database named other; publish the module there, or name another with --database\n"
        )
    );
    for token in ["a.b.c", "two\nlines"] {
        assert_eq!(
            error_of(&server, &["--token", token]),
            format!(
                "error: the server at {server} does not accept this token; give --token or HEXFALL_TOKEN one that it issued\n"
            )
        );
    }
    assert_eq!(
        error_of(&server, &[]),
        "error: the database has no world in dimension 0; its owner can make one with `spacetime call -s SERVER DATABASE generate_world 42 32 32`\n"
    );

    database.generate(0, "flat", 1, 1, 1);
    assert!(error_of(&server, &[]).starts_with("error: the game needs a terminal"));
    let mut game = Pty::spawn(
        database.hexfall("play").args(["--name", "\x1b[2J"]),
        120,
        12,
    );
    assert_eq!(game.finish().exit_code(), 1);
    assert!(game.is_restored());
    game.wait_for_text("error: cannot join: a name must be printable");
    assert!(players(&database).is_empty());
}

#[test]
fn a_kept_token_from_another_host_is_passed_over_and_not_lost() {
    let database = Database::with_definition(STILL, 1, 1, 1);
    drop(play(&database, &[]));
    let folder = database.host().dir().join("client/identities/default");
    let file = std::fs::read_dir(folder)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let tokens = std::fs::read_to_string(&file).unwrap() + "signed.by.another\n";
    std::fs::write(&file, &tokens).unwrap();

    drop(play(&database, &[]));
    assert_eq!(players(&database).len(), 1);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), tokens);
}
