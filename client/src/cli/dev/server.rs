//! The host and the database of `hexfall dev`. Their folder is laid out as `scripts/lib/host.sh`
//! has it, so either can open it.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hexfall_host::{Client, Data, Host, HostOptions, Installation, PublishError};

use super::Console;
use crate::output::save;

/// The name that the other commands take by default.
const DATABASE: &str = "hexfall";

/// The latest module that has started, in the data folder.
const LAST_GOOD: &str = "last-good.wasm";

/// The most lines of the module's log that are shown at one look.
const LOG_LINES: u32 = 200;

pub struct Server {
    installation: Installation,
    host: Host,
    owner: Client,
    /// Whether the module in place is one whose `on_start` has failed.
    is_unstarted: bool,
    /// When the last line of the log was written that has been shown.
    shown_until: u64,
    skipped_line: String,
}

impl Server {
    pub fn start(
        installation: Installation,
        dir: PathBuf,
        port: u16,
        console: &Console,
    ) -> Result<Self> {
        let made = DirBuilder::new().recursive(true).mode(0o700).create(&dir);
        made.with_context(|| format!("cannot make {}", dir.display()))?;
        // It holds the host's keys and the owner's token.
        save(&dir.join(".gitignore"), b"*\n")?;
        confirm_version(&installation, &dir, console)?;

        let options = HostOptions {
            installation: installation.clone(),
            dir,
            port,
            is_shielded: true,
        };
        let host = Host::start(options).context(
            "cannot start a host. Stop any other that has this folder or port, or give --port",
        )?;
        let (pid, programs) = (host.pid().unwrap_or(0), installation.folder().display());
        let running = format!("{pid} {port} {programs}\n");
        save(&host.dir().join("running"), running.as_bytes())?;
        let owner = owner(&host)?;
        let last_line = owner.log(1).unwrap_or_default().pop();
        Ok(Self {
            shown_until: last_line.map_or(0, |line| line.ts),
            skipped_line: String::new(),
            is_unstarted: false,
            installation,
            host,
            owner,
        })
    }

    pub fn url(&self) -> String {
        self.host.url()
    }

    pub fn has_database(&self) -> bool {
        self.owner.get("identity").is_ok()
    }

    pub fn publish(&mut self, wasm: &[u8], data: Data) -> Result<(), PublishError> {
        let outcome = self.owner.publish(wasm, data);
        match outcome {
            Ok(()) => {
                self.is_unstarted = false;
                // Without it there is only no going back.
                let _ = save(&self.host.dir().join(LAST_GOOD), wasm);
            }
            Err(PublishError::NotStarted(_)) => self.is_unstarted = true,
            Err(PublishError::Refused(_)) => {}
        }
        outcome
    }

    /// Puts the last good module back, if the host lets it.
    pub fn go_back(&mut self) {
        if let Ok(wasm) = fs::read(self.host.dir().join(LAST_GOOD)) {
            // `what_runs` tells of a failure.
            let _ = self.publish(&wasm, Data::Keep);
        }
    }

    pub fn what_runs(&self) -> &'static str {
        if self.is_unstarted {
            "The new module runs without its on_start, since the host will not go back."
        } else if self.has_database() {
            "The last good module runs on."
        } else {
            "Nothing runs yet. Save a file to try again."
        }
    }

    /// How `wasm` fares on another host, which is then thrown away.
    pub fn try_on_an_empty_database(&self, wasm: &[u8]) -> Result<Result<(), PublishError>> {
        let cache = self.host.dir().join("data/cache");
        let host = Host::temporary(self.installation.clone(), &cache)?;
        let (owner, _) = Client::fresh(&host.url(), DATABASE)?;
        Ok(owner.publish(wasm, Data::Keep))
    }

    /// Leaves a line out of the log, since it is shown in another way.
    pub fn skip_log_line(&mut self, message: &str) {
        message.clone_into(&mut self.skipped_line);
    }

    /// Shows what is new in the module's log. Fails if the host has ended.
    pub fn show_log(&mut self, console: &Console) -> Result<()> {
        self.host.require_running()?;
        let shown_until = self.shown_until;
        for line in self.owner.log(LOG_LINES).unwrap_or_default() {
            if line.ts > shown_until && line.is_news() && line.message != self.skipped_line {
                console.say(&line.to_string())?;
            }
            self.shown_until = self.shown_until.max(line.ts);
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.host.stop();
        let _ = fs::remove_file(self.host.dir().join("running"));
    }
}

/// A host converts the folder of another minor version as it starts, and that one then refuses it.
fn confirm_version(installation: &Installation, dir: &Path, console: &Console) -> Result<()> {
    let Some(made_by) = setting(&dir.join("data/metadata.toml"), "version")? else {
        return Ok(());
    };
    let (version, dir) = (installation.version()?, dir.display());
    let minor = |version: &str| version.rsplit_once('.').map(|parts| parts.0.to_owned());
    ensure!(
        minor(&made_by) == minor(&version)
            || console.confirm(&format!(
                "SpacetimeDB {made_by} made {dir}, and {version} will convert it for good. Go on?"
            ))?,
        "{dir} is unchanged. Move it away, or set HEXFALL_SPACETIME_DIR to a folder with {made_by}"
    );
    Ok(())
}

/// The identity that publishes. Its token is kept as the CLI keeps one, and by itself for the shell.
fn owner(host: &Host) -> Result<Client> {
    let config = host.dir().join("cli.toml");
    let owner = match setting(&config, "spacetimedb_token")? {
        Some(token) => Client::new(&host.url(), DATABASE, &token),
        None => {
            let (owner, _) = Client::fresh(&host.url(), DATABASE)?;
            let line = format!("spacetimedb_token = \"{}\"\n", owner.token());
            save(&config, line.as_bytes())?;
            owner
        }
    };
    save(&host.dir().join("token"), owner.token().as_bytes())?;
    Ok(owner)
}

/// The text under `key` in a TOML file, if there is such a file and key.
fn setting(file: &Path, key: &str) -> Result<Option<String>> {
    if !file.exists() {
        return Ok(None);
    }
    let read = || anyhow::Ok(fs::read_to_string(file)?.parse::<toml::Table>()?);
    let table = read().with_context(|| format!("cannot read {}", file.display()))?;
    Ok(table
        .get(key)
        .and_then(|value| value.as_str())
        .map(str::to_owned))
}
