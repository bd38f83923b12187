//! Builds a game's crate with the quick profile.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::installation::tool_cache;

const TARGET: &str = "wasm32-unknown-unknown";

/// Dependencies are optimised once, and for size, which takes half as long as for speed. Nothing is
/// optimised across crates. It is given here, so that it works whatever a game's manifest says.
const QUICK: [&str; 6] = [
    "profile.quick.inherits = 'release'",
    "profile.quick.opt-level = 's'",
    "profile.quick.package.hexfall-light.opt-level = 3",
    "profile.quick.lto = 'off'",
    "profile.quick.codegen-units = 1",
    "profile.quick.strip = 'debuginfo'",
];

/// A module that has been built.
#[derive(Clone, Debug)]
pub struct Module {
    /// Its file.
    pub wasm: PathBuf,
}

impl Module {
    /// Builds the crate in the folder `game`. Cargo's progress and errors go to standard error.
    pub fn build(game: &Path) -> Result<Self> {
        let mut cargo = as_from_a_shell("cargo");
        cargo
            .env("PATH", path_with_wasm_target(game)?)
            .current_dir(game)
            .args(["rustc", "--lib", "--profile", "quick", "--target", TARGET])
            .args(QUICK.into_iter().flat_map(|setting| ["--config", setting]))
            .args(["--message-format", "json-render-diagnostics"])
            // For the game's own crate alone.
            .args(["--", "-Copt-level=0"]);
        let output = cargo.stderr(Stdio::inherit()).output();
        let output = output.context("cannot run cargo. Get Rust from https://rustup.rs")?;
        ensure!(output.status.success(), "the game does not compile");

        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let files = messages
            .flatten()
            .filter_map(|message| Some(PathBuf::from(message["filenames"][0].as_str()?)));
        let wasm = files
            .last()
            .filter(|file| file.extension() == Some("wasm".as_ref()));
        let wasm = wasm.context("the crate builds no module: its crate-type must be cdylib")?;
        Ok(Self { wasm })
    }

    /// The local files that it was built from, in any crate.
    pub fn sources(&self) -> Vec<PathBuf> {
        // It is a rule for make, in which a backslash keeps a space within a path.
        let rule = fs::read_to_string(self.wasm.with_extension("d")).unwrap_or_default();
        let rule = rule.replace("\\ ", "\0");
        let paths = rule.split_ascii_whitespace().skip(1);
        paths.map(|path| path.replace('\0', " ").into()).collect()
    }
}

/// A command without the variables that cargo sets for a test. A cargo that saw them would rebuild
/// every crate whose build script reads one.
pub fn as_from_a_shell(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// The `PATH`, if its Rust targets wasm. Otherwise one that starts with the scripts' toolchain.
fn path_with_wasm_target(game: &Path) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut rustc = Command::new("rustc");
    rustc.args(["--print", "target-libdir", "--target", TARGET]);
    let output = rustc.current_dir(game).output();
    let output = output.context("cannot run rustc. Get Rust from https://rustup.rs")?;
    if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        return Ok(path);
    }
    match tool_cache().map(|cache| cache.join("rust-wasm-1.96.0/bin")) {
        Some(bin) if bin.is_dir() => Ok(env::join_paths(
            [bin].into_iter().chain(env::split_paths(&path)),
        )?),
        _ => bail!("Rust's wasm target is missing. Install it with: rustup target add {TARGET}"),
    }
}
