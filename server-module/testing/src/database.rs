//! A game's module, published on a host.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{env, fs, thread};

use hexfall_host::{Data, Host, Installation, Module};
use serde_json::json;

use crate::{Caller, needed};

/// How much of the module's log a test that fails prints.
const LOG_LINES: u32 = 20;

/// A database and its owner. The host lives as long as any of its databases, and takes its data
/// with it.
pub struct Database {
    host: Arc<Host>,
    name: String,
    owner: Caller,
}

impl Database {
    /// Builds the crate under test as `hexfall dev` does, and publishes it on a new host. It waits
    /// until `on_start` has run, and every world that the game has begun is ready.
    #[track_caller]
    pub fn start() -> Self {
        static WASM: LazyLock<Result<PathBuf, String>> = LazyLock::new(|| {
            let game = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into());
            let built = Module::build(game.as_ref()).map(|module| module.wasm);
            built.map_err(|error| format!("{error:#}"))
        });
        Self::of_module(needed(WASM.as_deref()))
    }

    /// The same for the module in the file `wasm`.
    #[track_caller]
    pub fn of_module(wasm: &Path) -> Self {
        let database = Self::unpublished(Self::new_host(), "hexfall");
        database.publish(wasm);
        for status in database.owner.sql("SELECT dimension FROM world_status") {
            database.wait_until_ready(status["dimension"].as_u64().expect("a number") as u32);
        }
        database
    }

    /// A host with no databases.
    #[track_caller]
    pub fn new_host() -> Arc<Host> {
        static INSTALLATION: LazyLock<Result<Installation, String>> =
            LazyLock::new(|| Installation::find().map_err(|error| error.to_string()));
        // This program is in PROFILE/deps of the build folder.
        let program = needed(env::current_exe());
        let cache = program.with_file_name("../host-cache");
        Arc::new(needed(Host::temporary(
            needed(INSTALLATION.clone()),
            &cache,
        )))
    }

    /// A name on `host` and a fresh identity to own it, with nothing published yet.
    #[track_caller]
    pub fn unpublished(host: Arc<Host>, name: &str) -> Self {
        Self {
            owner: Caller::fresh(&host.url(), name),
            name: name.to_owned(),
            host,
        }
    }

    /// The same with this database's owner, so that `hexfall link` can make one game of the two.
    pub fn sibling(&self, host: Arc<Host>, name: &str) -> Self {
        Self {
            owner: self.owner.elsewhere(&host.url(), name),
            name: name.to_owned(),
            host,
        }
    }

    /// Another host with the keys of this database's, which so knows the same identities.
    #[track_caller]
    pub fn twin_host(&self) -> Arc<Host> {
        let twin = Self::new_host();
        for key in needed(fs::read_dir(self.host.dir().join("keys"))).map(needed) {
            needed(fs::copy(
                key.path(),
                twin.dir().join("keys").join(key.file_name()),
            ));
        }
        needed(twin.restart());
        twin
    }

    /// Publishes the module in the file `wasm` over any data, and waits until `on_start` has run.
    #[track_caller]
    pub fn publish(&self, wasm: &Path) {
        needed(
            self.owner
                .client
                .publish(&needed(fs::read(wasm)), Data::Keep),
        );
    }

    /// Stops the host and starts it again, so that the module loses its memory. Players are
    /// offline until they [`go_online`](Caller::go_online).
    #[track_caller]
    pub fn restart(&self) {
        self.host.stop();
        needed(self.host.restart());
        self.visit();
    }

    /// Connects for a moment and changes nothing, which wakes an idle database.
    pub fn visit(&self) {
        self.owner.client.visit();
    }

    /// The host.
    pub fn host(&self) -> &Arc<Host> {
        &self.host
    }

    /// The database's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The publisher, who is an admin, and alone can read private tables.
    pub fn owner(&self) -> &Caller {
        &self.owner
    }

    /// A fresh identity, which has not joined.
    #[track_caller]
    pub fn stranger(&self) -> Caller {
        Caller::fresh(&self.host.url(), &self.name)
    }

    /// A fresh identity that has joined as `name`, and stays online.
    #[track_caller]
    pub fn join(&self, name: &str) -> Caller {
        let player = self.stranger();
        player.go_online();
        player.must("join", json!([name]));
        player
    }

    /// The number of rows of any table, whose name may be followed by a `WHERE` clause.
    #[track_caller]
    pub fn count(&self, rows: &str) -> u64 {
        let answer = self.owner.sql(&format!("SELECT COUNT(*) AS n FROM {rows}"));
        answer[0]["n"].as_u64().expect("a count")
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if thread::panicking() {
            let lines = self.owner.client.log(LOG_LINES).unwrap_or_default();
            for line in lines.iter().filter(|line| line.is_news()) {
                eprintln!("{line}");
            }
        }
    }
}
