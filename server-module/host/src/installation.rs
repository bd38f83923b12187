//! Finds SpacetimeDB on this machine, in the places where the scripts look.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const HOST: &str = "spacetimedb-standalone";

/// A folder with SpacetimeDB's programs.
#[derive(Clone, Debug)]
pub struct Installation {
    folder: PathBuf,
}

impl Installation {
    /// The one that `HEXFALL_SPACETIME_DIR` names, or else the user's `spacetime`, or else the one
    /// that Hexfall's scripts have built.
    pub fn find() -> Result<Self> {
        if let Some(named) = variable("HEXFALL_SPACETIME_DIR") {
            let found = Self::at(std::path::absolute(&named)?);
            let shown = named.display();
            return found.with_context(|| {
                format!("HEXFALL_SPACETIME_DIR is {shown}, which must hold {HOST}")
            });
        }
        let data = user_folder("XDG_DATA_HOME", ".local/share");
        let places = [
            folder_of_the_cli(),
            data.map(|data| data.join("spacetime/bin/current")),
            tool_cache().map(|cache| cache.join("spacetimedb-1.2.0/bin")),
        ];
        places.into_iter().flatten().find_map(Self::at).context(
            "SpacetimeDB is not installed. Get it from https://spacetimedb.com/install, or set \
             HEXFALL_SPACETIME_DIR to a folder that holds spacetimedb-standalone",
        )
    }

    fn at(folder: PathBuf) -> Option<Self> {
        Some(Self { folder }).filter(|found| found.program(HOST).is_file())
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The host's version, such as `2.14.0`.
    pub fn version(&self) -> Result<String> {
        let output = self.host().arg("--version").output()?;
        let text = String::from_utf8_lossy(&output.stdout);
        let (_, rest) = text.split_once("tool version ").unwrap_or_default();
        let version = rest.split(';').next().unwrap_or_default();
        ensure!(!version.is_empty(), "{HOST} gives no version: {text}");
        Ok(version.to_owned())
    }

    pub(crate) fn host(&self) -> Command {
        Command::new(self.program(HOST))
    }

    fn program(&self, name: &str) -> PathBuf {
        self.folder.join(name.to_owned() + env::consts::EXE_SUFFIX)
    }
}

/// `spacetime` is a launcher. Its version text names the real CLI, which lies beside the host.
fn folder_of_the_cli() -> Option<PathBuf> {
    let output = Command::new("spacetime").arg("--version").output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let (_, cli) = text.lines().find_map(|line| line.split_once("Path: "))?;
    Some(Path::new(cli).parent()?.to_owned())
}

/// Where Hexfall's scripts put what they install.
pub(crate) fn tool_cache() -> Option<PathBuf> {
    Some(user_folder("XDG_CACHE_HOME", ".cache")?.join("hexfall"))
}

fn user_folder(name: &str, in_home: &str) -> Option<PathBuf> {
    variable(name).or_else(|| Some(env::home_dir()?.join(in_home)))
}

fn variable(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    value.map(PathBuf::from)
}
