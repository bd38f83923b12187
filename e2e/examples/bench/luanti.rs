//! The peer: Luanti, the open voxel server, on the same machine in the same run.
//!
//! It emerges 640 x 640 columns once. Its lamp is the best of five rounds of 100, in open air.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use hexfall_e2e::{free_port, run};

use crate::report;
use crate::timing::MICROSECONDS;

/// The columns that `luanti.lua` generates.
const COLUMNS: f64 = 640.0 * 640.0;

/// Runs the peer the first time that its figures are wanted.
#[derive(Default)]
pub struct Luanti(Option<Figures>);

#[derive(Clone, Copy)]
pub struct Figures {
    pub generation_seconds: f64,
    pub lamp_seconds: f64,
}

impl Figures {
    pub fn columns_per_second(self) -> f64 {
        COLUMNS / self.generation_seconds
    }
}

impl Luanti {
    pub fn figures(&mut self) -> Result<Figures> {
        if let Some(figures) = self.0 {
            return Ok(figures);
        }
        let figures = measure()?;
        let (seconds, rate) = (figures.generation_seconds, figures.columns_per_second());
        report::noted(
            "Luanti: 640 x 640 lit columns",
            format!("{seconds:.2} s, {rate:.0} columns/s"),
        );
        let lamp = figures.lamp_seconds * MICROSECONDS;
        report::noted(
            "Luanti: placing and removing a lamp",
            format!("{lamp:.0} µs"),
        );
        Ok(*self.0.insert(figures))
    }
}

fn measure() -> Result<Figures> {
    let world = tempfile::tempdir()?;
    write_world(world.path())?;
    let output = run(Command::new("timeout")
        .arg("120")
        .arg(server()?)
        .args(["--config", "bench.conf", "--world", ".", "--logfile", ""])
        .env("HOME", world.path())
        .current_dir(world.path()))
    .success();

    let figure = |name: &str| -> Result<f64> {
        let line = output.lines().find_map(|line| line.split_once(name));
        let (_, value) = line.with_context(|| format!("Luanti printed no {name}:\n{output}"))?;
        Ok(value.trim().parse()?)
    };
    Ok(Figures {
        generation_seconds: figure("generation_seconds=")?,
        lamp_seconds: figure("lamp_seconds=")?,
    })
}

fn server() -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    let mut programs =
        folders.flat_map(|at| ["minetestserver", "luantiserver"].map(|name| at.join(name)));
    let found = programs.find(|program| program.exists());
    found.context("Luanti is not installed. On Debian: apt install minetest-server")
}

fn write_world(world: &Path) -> Result<()> {
    let port = format!("port = {}", free_port());
    let settings = [
        "bind_address = 127.0.0.1",
        "ipv6_server = false",
        "server_announce = false",
        &port,
        "mg_name = v7",
        "fixed_map_seed = 42",
        "num_emerge_threads = 1",
    ];
    let module = world.join("worldmods/bench");
    fs::create_dir_all(&module)?;
    fs::write(module.join("init.lua"), include_str!("luanti.lua"))?;
    fs::write(module.join("mod.conf"), "name = bench\n")?;
    fs::write(
        world.join("world.mt"),
        "gameid = minetest\nbackend = sqlite3\n",
    )?;
    Ok(fs::write(world.join("bench.conf"), settings.join("\n"))?)
}
