//! A database of `hexfall-testing`, with the ways in that only Hexfall's own tests use.

use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hexfall::net::{Address, Connection};
use hexfall_testing::host::{Client, Data};
use serde_json::json;

use crate::{Caller, Finished, Host, programs, run};

/// A wasm custom section with nothing in it. Appending one makes a new module that acts the same.
const EMPTY_SECTION: [u8; 4] = [0x00, 0x02, 0x01, 0x78];

/// A database and its owner.
pub struct Database {
    inner: hexfall_testing::Database,
    republished: AtomicUsize,
}

impl Deref for Database {
    type Target = hexfall_testing::Database;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl From<hexfall_testing::Database> for Database {
    fn from(inner: hexfall_testing::Database) -> Self {
        let republished = AtomicUsize::new(0);
        let database = Self { inner, republished };
        let config = format!("spacetimedb_token = \"{}\"\n", database.owner().token());
        fs::write(database.cli_config(), config).expect("the CLI's configuration is written");
        database
    }
}

impl Database {
    /// Starts a host and publishes the module on it as `hexfall`, with no world.
    pub fn start() -> Self {
        Self::of_game(programs::module())
    }

    /// The same for another game's module.
    pub fn of_game(wasm: &Path) -> Self {
        let database = Self::on_a_new_host("hexfall");
        database.upload(wasm).expect("the host takes the module");
        database
    }

    /// Like [`start`](Self::start), with dimension 0 made from `definition` and ready.
    pub fn with_world(definition: &str, seed: u64, width: u32, height: u32) -> Self {
        let database = Self::start();
        database.generate(0, definition, seed, width, height);
        database
    }

    /// Like [`with_world`](Self::with_world), from the definition `toml`, stored as `custom`.
    pub fn with_definition(toml: &str, seed: u64, width: u32, height: u32) -> Self {
        let database = Self::start();
        database.define("custom", toml);
        database.generate(0, "custom", seed, width, height);
        database
    }

    /// A name on a new host, with nothing published yet.
    pub fn on_a_new_host(name: &str) -> Self {
        programs::spacetime_dir();
        Self::unpublished(hexfall_testing::Database::new_host(), name)
    }

    /// The same on `host`.
    pub fn unpublished(host: Arc<Host>, name: &str) -> Self {
        hexfall_testing::Database::unpublished(host, name).into()
    }

    /// Its name as `hexfall link` takes it.
    pub fn place(&self) -> String {
        format!("{}/{}", self.host().url(), self.name())
    }

    /// A fresh identity that has joined as `name`, and is offline again.
    #[track_caller]
    pub fn join(&self, name: &str) -> Caller {
        let player = self.stranger();
        player.must("join", json!([name]));
        player
    }

    /// The file that makes the CLI act as the owner.
    pub fn cli_config(&self) -> PathBuf {
        self.host().dir().join(format!("{}.cli.toml", self.name()))
    }

    /// Runs `spacetime SUBCOMMAND ARGS...` against the host as the owner, outside the checkout.
    pub fn cli(&self, subcommand: &str, args: &[&str]) -> Finished {
        run(
            Command::new(programs::spacetime_dir().join("spacetimedb-cli"))
                .arg("--config-path")
                .arg(self.cli_config())
                .args([subcommand, "-s", &self.host().url(), "-y"])
                .args(args)
                .current_dir(self.host().dir()),
        )
    }

    /// Publishes the file `wasm` over any data, and neither wakes the database nor waits for it.
    pub fn upload(&self, wasm: &Path) -> Result<(), String> {
        let owner = Client::new(&self.host().url(), self.name(), self.owner().token());
        let wasm = fs::read(wasm).expect("the module is read");
        (owner.upload(&wasm, Data::Keep)).map_err(|error| error.to_string())
    }

    /// Publishes the module again so that the host really swaps it, and its memory is lost.
    pub fn republish(&self) {
        self.republish_from(programs::module());
    }

    /// The same for a database that runs the module in the file `wasm`.
    pub fn republish_from(&self, wasm: &Path) {
        // Two variants take turns, so that both stay in the cache of compiled modules.
        let sections = (self.republished.fetch_add(1, Ordering::Relaxed) + 1) % 2;
        let mut wasm = fs::read(wasm).expect("the module is read");
        wasm.extend(EMPTY_SECTION.repeat(sections));
        let path = self.host().dir().join(format!("{}.wasm", self.name()));
        fs::write(&path, wasm).expect("the module is copied");
        self.upload(&path).expect("the host takes the module");
        self.visit();
    }

    /// Kills the host as a crash would, unless it is stopped, and starts it again.
    pub fn restart_host(&self) {
        self.host().restart().expect("the host starts again");
    }

    /// The bytes in the host's commit logs, once all that is committed so far is there.
    pub fn commit_log_bytes(&self) -> u64 {
        self.host().flush();
        let entries = |folder: PathBuf| {
            let entries = fs::read_dir(folder).expect("the host's folder is read");
            entries.map(|entry| entry.expect("an entry is read").path())
        };
        entries(self.host().dir().join("data/replicas"))
            .flat_map(|replica| entries(replica.join("clog")))
            .filter(|file| file.extension().is_some_and(|extension| extension == "log"))
            .map(|file| file.metadata().expect("a segment has a size").len())
            .sum()
    }

    /// Waits until what sessions read has all that is stored.
    pub fn wait_for_the_feed(&self) {
        let waiting = ["world_packing WHERE due_at < 1000000", "world_outbox"];
        crate::wait_until("the feed", || {
            waiting.iter().all(|rows| self.count(rows) == 0)
        });
    }

    /// The same, once the areas that are due to be folded within 30 s have had their turn.
    pub fn fold_the_feed(&self) {
        self.wait_for_the_feed();
        self.owner().sql("UPDATE world_packing SET due_at = 0");
        self.visit();
        self.wait_for_the_feed();
    }

    /// Where it is.
    pub fn address(&self) -> Address {
        Address::new(&self.host().url(), self.name()).expect("an address")
    }

    /// An SDK connection with `caller`'s identity.
    #[track_caller]
    pub fn connect(&self, caller: &Caller) -> Connection {
        Connection::open(&self.address(), Some(caller.token()))
            .expect("the host lets the client in")
    }

    /// `hexfall SUBCOMMAND`, aimed at this database, with its identities kept in the host's folder.
    pub fn hexfall(&self, subcommand: &str) -> Command {
        let mut command = programs::hexfall();
        command
            .args([
                subcommand,
                "--server",
                &self.host().url(),
                "--database",
                self.name(),
            ])
            .env("HEXFALL_HOME", self.host().dir().join("client"))
            .current_dir(self.host().dir());
        command
    }
}
