//! Making worlds on a real host: time and memory.
//!
//! A time runs from the call until a poll of `world_status`, every 25 ms, sees the result. It is
//! the median of five fresh hosts at 32 x 32, and of three at 256 x 256. The world with no caves,
//! ore or villages is `default` with those discarded.
//!
//! The bare module takes 16 chunks in each call over HTTP.
//!
//! The world of 100 x 100 is made once, with all its chunks. Memory for each chunk is the growth of
//! the host's resident set, plan and caches included. Peak memory is its highest resident set by
//! the time of the first chunk.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use hexfall::bindings::{SectionLight, WorldStatus, WorldUnderground};
use hexfall_e2e::{Bound, Database, wait_until};
use hexfall_hex::CHUNK_CELLS;
use serde_json::json;

use crate::luanti::{Figures, Luanti};
use crate::report;
use crate::timing::{MILLISECONDS, median_of, time};
use crate::worlds::{self, SEED};

pub fn run(luanti: &mut Luanti) -> Result<()> {
    let peer = luanti.figures()?;
    let per_chunk = small_world(peer, "32 x 32, call to `ready`", "", 10.0)?;
    bare_world(per_chunk)?;
    let plain = r#"discard = ["caves", "veins", "settlements"]"#;
    small_world(peer, "The same with no caves, ore or villages", plain, 16.0)?;
    large_world(per_chunk)?;
    largest_world(peer)
}

/// Gives the time for each chunk of `default` with `changes`.
fn small_world(peer: Figures, measure: &str, changes: &str, target: f64) -> Result<f64> {
    let seconds = median_of(5, || {
        let database = Database::start();
        worlds::define(&database, "default", changes);
        generate_whole(&database, 32)
    })?;
    let rate = (32 * 32 * CHUNK_CELLS) as f64 / seconds;
    let ratio = rate / peer.columns_per_second();
    let result = format!("{seconds:.2} s, {rate:.0} columns/s, {ratio:.1} x Luanti");
    report::judged(measure, result, format!("{target} x"), ratio >= target);
    Ok(seconds / (32.0 * 32.0))
}

/// The limit: a module that makes nothing, and stores rows as many and as long as the world's.
fn bare_world(per_chunk: f64) -> Result<()> {
    /// A node, or a chunk's `chunk_light`, is counted as a row with so many bytes of data.
    const SMALL_ROW: usize = 32;
    const CHUNKS_PER_CALL: usize = 16;
    let database = Database::with_world("default", SEED, 32, 32);
    let (owner, mut sizes) = (database.owner(), BTreeMap::<_, Vec<_>>::new());
    let mut add = |chunk_id: i64, size| sizes.entry(chunk_id).or_default().push(size);
    for row in owner.rows::<SectionLight>("SELECT * FROM section_light") {
        add(row.chunk_id, row.data.len());
    }
    for row in owner.rows::<WorldUnderground>("SELECT * FROM world_underground") {
        add(row.chunk_id, row.data.len());
    }
    for table in ["resource_node", "chunk_light"] {
        for row in owner.sql(&format!("SELECT chunk_id FROM {table}")) {
            add(row["chunk_id"].as_i64().context("a chunk's id")?, SMALL_ROW);
        }
    }
    database.wait_for_the_feed();
    let sizes = Vec::from_iter(sizes.into_values());
    let seconds = median_of(5, || {
        let bare = Database::on_a_new_host("bare");
        bare.upload(&worlds::bare_module())
            .map_err(anyhow::Error::msg)?;
        let calls = (1..)
            .step_by(CHUNKS_PER_CALL)
            .zip(sizes.chunks(CHUNKS_PER_CALL));
        time(|| {
            calls.for_each(|(first, sizes)| bare.owner().must("put_chunks", json!([first, sizes])));
            Ok(())
        })
    })?;
    let share = seconds / (per_chunk * sizes.len() as f64);
    let result = format!("{seconds:.2} s, {share:.2} of Hexfall's");
    report::noted("A bare module that only stores those rows", result);
    Ok(())
}

fn large_world(small_per_chunk: f64) -> Result<()> {
    const CHUNKS: f64 = 100.0 * 100.0;
    let database = Database::start();
    worlds::define(&database, "default", "[rules]\npregenerate_chunks = 10000");
    let before = memory_kb(&database, "VmRSS")?;
    let per_chunk = generate_whole(&database, 100)? / CHUNKS;
    let ratio = per_chunk / small_per_chunk;
    let result = format!("{:.2} ms, {ratio:.2} x", per_chunk * MILLISECONDS);
    report::judged(
        "Time per chunk at 100 x 100, beside 32 x 32",
        result,
        "1.2 x",
        ratio <= 1.2,
    );

    let packing = time(|| {
        database.wait_for_the_feed();
        Ok(())
    })?;
    let result = format!("{:.2} ms", packing / CHUNKS * MILLISECONDS);
    report::noted("Packing each of those for sessions, after `ready`", result);

    let grown = memory_kb(&database, "VmRSS")? - before;
    report::at_most(
        "Host memory for each stored chunk",
        grown / CHUNKS,
        40.0,
        "kB",
    );
    Ok(())
}

fn largest_world(peer: Figures) -> Result<()> {
    let mut peak_kb: f64 = 0.0;
    let seconds = median_of(3, || {
        let database = Database::start();
        let seconds = generate_until(&database, 256, |status| status.chunks_generated > 0)?;
        peak_kb = peak_kb.max(memory_kb(&database, "VmHWM")?);
        Ok(seconds)
    })?;
    let share = seconds / peer.generation_seconds;
    let result = format!("{seconds:.2} s, {share:.2} of Luanti's 640 x 640");
    report::judged(
        "256 x 256, call to first chunk",
        result,
        "0.4",
        share <= 0.4,
    );
    report::at_most(
        "Host memory at its peak, planning 256 x 256",
        peak_kb / 1e3,
        512.0,
        "MB",
    );
    Ok(())
}

fn generate_whole(database: &Database, side: u32) -> Result<f64> {
    let seconds = generate_until(database, side, |status| status.phase == "ready")?;
    let stored = database
        .owner()
        .sql("SELECT chunk_id FROM chunk_light")
        .len();
    ensure!(
        stored == (side * side) as usize,
        "only {stored} chunks are stored"
    );
    Ok(seconds)
}

fn generate_until(database: &Database, side: u32, done: fn(&WorldStatus) -> bool) -> Result<f64> {
    let owner = database.owner();
    time(|| {
        owner.must("generate_world", json!([SEED, side, side]));
        wait_until("generation", || {
            owner.rows("SELECT * FROM world_status").iter().any(done)
        });
        Ok(())
    })
}

/// A figure of the host's from `/proc`, in units of 1,000 bytes.
pub fn memory_kb(database: &Database, field: &str) -> Result<f64> {
    let pid = database.host().pid().context("the host has stopped")?;
    let status = std::fs::read_to_string(format!("/proc/{pid}/status"))?;
    let line = status.lines().find(|line| line.starts_with(field));
    let kibibytes = line.and_then(|line| line.split_whitespace().nth(1));
    Ok(kibibytes.context("no such figure")?.parse::<f64>()? * 1.024)
}
