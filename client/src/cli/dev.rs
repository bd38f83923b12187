//! `hexfall dev`: runs a game on a private host, and publishes it again at every save.

mod console;
mod page;
mod server;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result};
use hexfall_host::{Data, Installation, Module, PublishError};
use hexfall_project::has_extension;
use walkdir::{DirEntry, WalkDir};

use crate::watch::Watch;
use console::Console;
use server::Server;

const PAUSE: Duration = Duration::from_millis(150);

/// The files of a game's folder that are watched even before a build has read them.
const EXTENSIONS: [&str; 5] = ["rs", "toml", "lock", "png", "vox"];

#[derive(clap::Args)]
pub struct Args {
    /// The host's port, on 127.0.0.1. The game's page has the next
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
}

struct Dev {
    game: PathBuf,
    console: Console,
    server: Server,
    /// What the latest module was built from.
    sources: Vec<PathBuf>,
    /// A module that runs only on an empty database, while the user is asked whether to clear it.
    offered: Option<Vec<u8>>,
    has_been_live: bool,
    /// What to tell the user of their page, if they have one.
    page: String,
}

pub fn run(Args { port }: Args) -> Result<()> {
    let here = env::current_dir()?;
    let game = here
        .ancestors()
        .find(|dir| dir.join("Cargo.toml").is_file());
    let game = game.context("run this in a game's folder; `hexfall new-game DIR` makes one")?;
    let (installation, console) = (Installation::find()?, Console::open()?);
    let mut dev = Dev {
        server: Server::start(installation, game.join(".hexfall"), port, &console)?,
        game: game.to_owned(),
        console,
        sources: Vec::new(),
        offered: None,
        has_been_live: false,
        page: String::new(),
    };
    if game.join("web/index.html").is_file() {
        let (next, server) = (port % u16::MAX + 1, dev.server.url());
        dev.page = match page::serve(game.join("web"), next) {
            Ok(()) => format!(
                "Or in a browser: http://127.0.0.1:{next}/?server={server}\nThe first visit may take a few minutes, to build the page's library.\n"
            ),
            Err(error) => format!("The page is not served, as another --port is needed: {error}\n"),
        };
    }
    let mut watch = Watch::new(dev.files());
    dev.rebuild()?;
    while !dev.console.is_interrupted() {
        thread::sleep(PAUSE);
        dev.server.show_log(&dev.console)?;
        watch.widen(dev.files());
        if watch.has_changed(PAUSE.as_secs_f64()) {
            dev.rebuild()?;
        } else if let Some(is_yes) = dev.console.answer() {
            dev.take_answer(is_yes)?;
        }
    }
    Ok(())
}

impl Dev {
    fn files(&self) -> Vec<PathBuf> {
        let is_own = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_hidden = name.starts_with('.') && name != ".cargo";
            entry.depth() == 0 || !(is_hidden || name == "target" || name == "node_modules")
        };
        let is_watched = |path: &Path| EXTENSIONS.iter().any(|kind| has_extension(path, kind));
        let entries = WalkDir::new(&self.game).into_iter().filter_entry(is_own);
        let mut files = Vec::from_iter(entries.flatten().map(DirEntry::into_path));
        files.retain(|path| is_watched(path));
        files.extend_from_slice(&self.sources);
        files.sort();
        files.dedup();
        files
    }

    /// An error is one that ends the command. A fault of the game's is shown, and waited out.
    fn rebuild(&mut self) -> Result<()> {
        let began = Instant::now();
        let built = Module::build(&self.game).and_then(|module| {
            self.sources = module.sources();
            Ok(fs::read(module.wasm)?)
        });
        match built {
            _ if self.console.is_interrupted() => Ok(()),
            Ok(wasm) if self.offered.as_ref() == Some(&wasm) => Ok(()),
            Ok(wasm) => self.publish(wasm, began),
            Err(error) => self.show_fault(&format!("{error:#}")),
        }
    }

    fn publish(&mut self, wasm: Vec<u8>, began: Instant) -> Result<()> {
        self.offered = None;
        // A host keeps even a database whose first module has failed, and can then never open it.
        if !self.server.has_database()
            && let Err(error) = self.server.try_on_an_empty_database(&wasm)?
        {
            return self.show_fault(&error.to_string());
        }
        let Err(error) = self.server.publish(&wasm, Data::Keep) else {
            return self.show_success(began);
        };
        if matches!(error, PublishError::NotStarted(_)) {
            self.server.go_back();
        }
        self.show_fault(&error.to_string())?;
        if self.server.try_on_an_empty_database(&wasm)?.is_err() {
            return Ok(());
        }
        self.console.say(match error {
            PublishError::Refused(_) => {
                "A table that is in a database cannot change or go. Take the change back, or add \
                 another table beside it."
            }
            PublishError::NotStarted(_) => "It would start on an empty database.",
        })?;
        self.offered = Some(wasm);
        (self.console).ask("Delete the worlds, the players and all other data, and start afresh?")
    }

    fn take_answer(&mut self, is_yes: bool) -> Result<()> {
        let (began, offered) = (Instant::now(), self.offered.take());
        match offered.map(|wasm| is_yes.then(|| self.server.publish(&wasm, Data::Clear))) {
            None => Ok(()),
            Some(None) => self.console.say("The data stays."),
            Some(Some(Ok(()))) => self.show_success(began),
            Some(Some(Err(error))) => self.show_fault(&error.to_string()),
        }
    }

    fn show_success(&mut self, began: Instant) -> Result<()> {
        self.server.show_log(&self.console)?;
        let seconds = began.elapsed().as_secs_f64();
        self.console.say(&format!("Live after {seconds:.1} s."))?;
        if !std::mem::replace(&mut self.has_been_live, true) {
            let (url, page) = (self.server.url(), &self.page);
            self.console.say(&format!(
                "Play with: hexfall play --server {url}\n{page}Save a file to publish again. Ctrl-C stops."
            ))?;
        }
        Ok(())
    }

    fn show_fault(&mut self, fault: &str) -> Result<()> {
        self.offered = None;
        self.server.skip_log_line(fault);
        self.server.show_log(&self.console)?;
        (self.console).say(&format!("error: {fault}\n{}", self.server.what_runs()))
    }
}
