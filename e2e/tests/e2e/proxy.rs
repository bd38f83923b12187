//! The client over `https://`, through nginx with the configuration in `examples/proxy`.

use std::fs;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use hexfall_e2e::{Caller, Database, Pty, free_port, programs, run, wait_until};

/// A running nginx. Dropping it ends it.
struct Proxy {
    nginx: Child,
    url: String,
    folder: PathBuf,
}

impl Proxy {
    fn before(db: &Database) -> Self {
        let (folder, port) = (db.host().dir().to_owned(), free_port());
        let certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost \
            -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem";
        run(Command::new("openssl")
            .args(certify.split(' '))
            .current_dir(&folder))
        .success();

        let site =
            fs::read_to_string(programs::root().join("examples/proxy/hexfall.conf")).unwrap();
        let site = site
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("http://127.0.0.1:3000", &db.host().url())
            .replace("/etc/hexfall/", "");
        let kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let scratch = kinds
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let settings = "daemon off; master_process off; pid nginx.pid; events {}";
        fs::write(
            folder.join("nginx.conf"),
            format!("{settings} http {{ {scratch}\n{site} }}"),
        )
        .unwrap();
        let mut command = Command::new("nginx");
        command
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(&folder);
        let mut proxy = Self {
            nginx: command.spawn().expect("nginx is installed"),
            url: format!("https://127.0.0.1:{port}"),
            folder,
        };
        wait_until("nginx", || {
            assert_eq!(proxy.nginx.try_wait().unwrap(), None);
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        });
        proxy
    }

    /// `hexfall ARGS`, which trusts the proxy's certificate.
    fn hexfall(&self, args: &[&str]) -> Command {
        let mut command = programs::hexfall();
        command
            .args(args)
            .args(["--server", &self.url])
            .env("HEXFALL_HOME", self.folder.join("client"))
            .env("SSL_CERT_FILE", self.folder.join("fullchain.pem"));
        command
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.nginx.kill().unwrap();
        self.nginx.wait().unwrap();
    }
}

#[test]
fn a_player_and_an_admin_get_through_but_no_untrusted_certificate_or_flood() {
    let db = Database::with_world("flat", 1, 2, 2);
    let proxy = Proxy::before(&db);
    let game = Pty::spawn(&proxy.hexfall(&["play", "--name", "Ann"]), 60, 12);
    game.wait_for_text("[■ torch 8]");
    run(&mut proxy.hexfall(&[
        "admin",
        "give",
        "Ann",
        "torch",
        "1",
        "--token",
        db.owner().token(),
    ]))
    .success();
    game.wait_for_text("[■ torch 9]");

    let list = || proxy.hexfall(&["admin", "players"]);
    run(list().env_remove("SSL_CERT_FILE")).refused("certificate");
    let refusal = (0..60)
        .map(|_| run(&mut list()))
        .find(|outcome| outcome.code != Some(0));
    refusal.unwrap().refused("429 Too Many Requests");
}

#[test]
fn four_players_at_one_address_are_back_in_after_the_host_is_down_for_ten_seconds() {
    let db = Database::with_world("flat", 1, 2, 2);
    let proxy = Proxy::before(&db);
    let players = [(); 4].map(|()| db.stranger());
    let play = |it: &Caller| Pty::spawn(&proxy.hexfall(&["play", "--token", it.token()]), 60, 12);
    let games = players.each_ref().map(play);
    games
        .iter()
        .for_each(|game| game.wait_for_text("[■ torch 8]"));
    db.host().stop();
    thread::sleep(Duration::from_secs(10));
    db.restart_host();

    // Had their attempts counted, the proxy would now let in one of them every five seconds.
    run(&mut proxy.hexfall(&["admin", "players"])).success();
    for (player, game) in players.iter().zip(&games) {
        db.give(player, "torch", 1);
        game.wait_for_text("[■ torch 9]");
    }
}

#[test]
fn a_player_hears_why_the_game_has_turned_them_away() {
    let db = Database::of_game(programs::test_game());
    let proxy = Proxy::before(&db);
    db.generate(0, "flat", 1, 1, 1);
    let player = db.stranger();
    db.owner()
        .sql("INSERT INTO hook_fault (hook, panics) VALUES ('on_connect', false)");
    let mut game = Pty::spawn(
        &proxy.hexfall(&["play", "--token", player.token()]),
        120,
        12,
    );
    assert_eq!(game.finish().exit_code(), 1);
    game.wait_for_text("on_connect refuses");
}

#[test]
fn nothing_else_of_the_host_can_be_reached() {
    let db = Database::start();
    let proxy = Proxy::before(&db);
    let ask = "printf '%s HTTP/1.0\\r\\n\\r\\n' \"$1\" | openssl s_client -quiet -connect \"$2\"";
    for request in [
        "GET /v1/ping",
        "GET /v1/metrics",
        "POST /v1/database",
        "POST /v1/database/hexfall/sql",
    ] {
        let address = proxy.url.trim_start_matches("https://");
        let reply = run(Command::new("sh").args(["-c", ask, "sh", request, address])).stdout;
        assert!(
            reply.starts_with("HTTP/1.1 404") && reply.contains("<center>nginx"),
            "{reply}"
        );
    }
}
