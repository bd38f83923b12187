//! The module, published on a host.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hexfall::net::{Address, Connection};
use serde_json::json;

use crate::{Caller, Finished, Host, programs, run, wait_until};

/// A wasm custom section with nothing in it. Appending one makes a new module that acts the same.
const EMPTY_SECTION: [u8; 4] = [0x00, 0x02, 0x01, 0x78];

/// A database and its owner. The host lives as long as any of its databases.
pub struct Database {
    host: Arc<Host>,
    name: String,
    owner: Caller,
    republished: AtomicUsize,
}

impl Database {
    /// Starts a host and publishes the module on it as `hexfall`, with no world.
    pub fn start() -> Self {
        Self::of_game(programs::module())
    }

    /// The same for another game's module.
    pub fn of_game(wasm: &Path) -> Self {
        let database = Self::unpublished(Arc::new(Host::start()), "hexfall");
        database.publish(wasm).success();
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

    /// A name on `host` and a fresh identity to own it, with nothing published yet.
    pub fn unpublished(host: Arc<Host>, name: &str) -> Self {
        let owner = Caller::fresh(&host.url(), name);
        let database = Self {
            host,
            name: name.to_owned(),
            owner,
            republished: AtomicUsize::new(0),
        };
        let config = format!("spacetimedb_token = \"{}\"\n", database.owner.token());
        fs::write(database.cli_config(), config).expect("the CLI's configuration is written");
        database
    }

    /// The host.
    pub fn host(&self) -> &Arc<Host> {
        &self.host
    }

    /// The database's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The publisher, who alone can read private tables.
    pub fn owner(&self) -> &Caller {
        &self.owner
    }

    /// A caller with a fresh identity.
    pub fn stranger(&self) -> Caller {
        Caller::fresh(&self.host.url(), &self.name)
    }

    /// The file that makes the CLI act as the owner.
    pub fn cli_config(&self) -> PathBuf {
        self.host.dir().join(format!("{}.cli.toml", self.name))
    }

    /// Runs `spacetime SUBCOMMAND ARGS...` against the host as the owner, outside the checkout.
    pub fn cli(&self, subcommand: &str, args: &[&str]) -> Finished {
        run(
            Command::new(programs::spacetime_dir().join("spacetimedb-cli"))
                .arg("--config-path")
                .arg(self.cli_config())
                .args([subcommand, "-s", &self.host.url(), "-y"])
                .args(args)
                .current_dir(self.host.dir()),
        )
    }

    /// Publishes `wasm` under this name, keeping any data.
    pub fn publish(&self, wasm: &Path) -> Finished {
        self.cli("publish", &["-b", &wasm.to_string_lossy(), &self.name])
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
        let path = self.host.dir().join(format!("{}.wasm", self.name));
        fs::write(&path, wasm).expect("the module is copied");
        self.publish(&path).success();
        self.visit();
    }

    /// Connects for a moment and changes nothing, which wakes an idle database.
    pub fn visit(&self) {
        // Even a call that is refused has connected.
        let _ = self.owner.call("request_chunks", json!([[]]));
    }

    /// An SDK connection with `caller`'s identity.
    #[track_caller]
    pub fn connect(&self, caller: &Caller) -> Connection {
        let address = Address::new(&self.host.url(), &self.name).expect("an address");
        Connection::open(&address, Some(caller.token())).expect("the host lets the client in")
    }

    /// `hexfall SUBCOMMAND`, aimed at this database, with its identities kept in the host's folder.
    pub fn hexfall(&self, subcommand: &str) -> Command {
        let mut command = programs::hexfall();
        command
            .args([
                subcommand,
                "--server",
                &self.host.url(),
                "--database",
                &self.name,
            ])
            .env("HEXFALL_HOME", self.host.dir().join("client"))
            .current_dir(self.host.dir());
        command
    }

    /// Makes a world from a preset or a stored definition, and waits until it is ready.
    #[track_caller]
    pub fn generate(&self, dimension: u32, definition: &str, seed: u64, width: u32, height: u32) {
        let args = json!([dimension, definition, seed, width, height]);
        self.owner.must("generate_dimension", args);
        self.wait_until_ready(dimension);
    }

    /// Waits for the phase `ready`, and fails at once on `failed`.
    #[track_caller]
    pub fn wait_until_ready(&self, dimension: u32) {
        let query = format!("SELECT * FROM world_status WHERE dimension = {dimension}");
        wait_until("the world to be ready", || {
            self.owner.sql(&query).iter().any(|status| {
                assert_ne!(status["phase"], "failed", "{status:?}");
                status["phase"] == "ready"
            })
        });
    }
}
