//! How fast the commit log grows.
//!
//! It is measured on disk over 100 actions, or over 30 s of the terminal game walking on `flat`. An
//! explorer is teleported across 20 chunks of new land, and that is scaled to a straight walk.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use hexfall::bindings::{dig, harvest_resource};
use hexfall_e2e::{Database, Pty, wait_until};
use hexfall_hex::VoxelCoordinates;
use hexfall_worldgen::Definition;

use crate::report;
use crate::worlds::{self, SEED};

const WALK: Duration = Duration::from_secs(30);
const REPEATS: i32 = 100;

pub fn run() -> Result<()> {
    let database = Database::with_world("flat", SEED, 16, 16);
    let mut game = Pty::spawn(&database.hexfall("play"), 80, 24);
    game.wait_for_text("? help");
    let walked = logged(&database, || {
        game.press("g");
        thread::sleep(WALK);
        game.press("g");
        Ok(())
    })?;
    let megabytes = walked / WALK.as_secs_f64() * 3600.0 / 1e6;
    let measure = "Commit log for an hour of one player walking";
    report::at_most(measure, megabytes, 12.0, "MB");

    explorer()?;

    let mut admin = database.connect(database.owner());
    let each = |measure: &str, database: &Database, work: &mut dyn FnMut(i32) -> Result<()>| {
        let bytes = logged(database, || (0..REPEATS).try_for_each(work))?;
        report::noted(
            measure,
            format!("{:.1} kB", bytes / f64::from(REPEATS) / 1e3),
        );
        Ok::<(), anyhow::Error>(())
    };
    each(
        "Commit log for a dig, among 100 in one chunk",
        &database,
        &mut |n| Ok(admin.call(|call| call.dig(12 + n % 10, 7, 4 + n / 10))?),
    )?;
    each("Commit log for a connection", &database, &mut |_| {
        drop(database.connect(&database.stranger()));
        Ok(())
    })?;

    let (database, tree) = worlds::with_endless_tree()?;
    let mut admin = database.connect(database.owner());
    each("Commit log for a harvest", &database, &mut |_| {
        Ok(admin.call(|call| call.harvest_resource(tree, 1))?)
    })?;
    let generated = logged(&database, || {
        database.generate(1, "default", SEED, 32, 32);
        Ok(())
    })?;
    report::noted(
        "Commit log for a new world of 32 x 32",
        format!("{:.0} MB", generated / 1e6),
    );
    Ok(())
}

/// The land that one player uncovers who crosses 20 chunks, at the rate of a straight walk.
fn explorer() -> Result<()> {
    let database = Database::start();
    worlds::define(&database, "sparse", "rules.pregenerate_chunks = 1");
    database.generate(0, "sparse", SEED, 64, 64);
    let player = database.join("Ann");
    player.go_online();
    let go_to = |chunk| {
        database.teleport(&player, VoxelCoordinates::new(32 * chunk - 512, 100, 1024));
        wait_until("the chunks", || database.count("chunk_queue") == 0);
        database.wait_for_the_feed();
    };
    go_to(20);
    let bytes = logged(&database, || {
        (21..=40).for_each(go_to);
        Ok(())
    })?;
    let hours = 20.0 * 32.0 / Definition::preset("default")?.rules().speed / 3600.0;
    let result = format!("{:.0} MB", bytes / hours / 1e6);
    report::noted(
        "The same for the land that one who explores uncovers",
        result,
    );
    Ok(())
}

/// The bytes that `work` adds to the commit log.
fn logged(database: &Database, work: impl FnOnce() -> Result<()>) -> Result<f64> {
    database.wait_for_the_feed();
    let before = database.commit_log_bytes();
    work()?;
    database.wait_for_the_feed();
    Ok((database.commit_log_bytes() - before) as f64)
}
