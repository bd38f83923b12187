//! How fast the commit log grows.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use hexfall::bindings::{dig, harvest_resource};
use hexfall_e2e::{Database, Pty};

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

/// The bytes that `work` adds to the commit log.
fn logged(database: &Database, work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let before = database.commit_log_bytes();
    work()?;
    Ok((database.commit_log_bytes() - before) as f64)
}
