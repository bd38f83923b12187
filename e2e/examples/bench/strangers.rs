//! What strangers can cost a server: by their calls, and by having been there.
//!
//! A call's figure is the slowest of 20, each by a new identity on a quiet database. Each of the
//! 2,000 visitors joins once over HTTP. Before and after them, an admin digs and places 300 times
//! under the start, and the rows of the 5 x 5 chunks there are measured.

use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use hexfall::bindings::{dig, get_chunk_data, join, place_block, request_chunks};
use hexfall::net::{Connection, NetError};
use hexfall_e2e::{Caller, Database, wait_until};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_worldgen::definition::limits::RISE_PER_CHUNK_WITH_LAMPS;
use serde_json::json;

use crate::jobs::LIMIT_MILLISECONDS;
use crate::report;
use crate::timing::{MILLISECONDS, percentile, time, time_each};
use crate::worlds::SEED;

const WORLDS: u32 = 321;
const VISITORS: usize = 2000;

pub fn run() -> Result<()> {
    calls()?;
    steepest_chunks()?;
    visitors()
}

/// The seconds until a call is answered, whether it is refused or not.
fn wait_for(call: impl FnOnce() -> Result<(), NetError>) -> Result<f64> {
    time(|| match call() {
        Ok(()) | Err(NetError::Refused(_)) => Ok(()),
        Err(error) => Err(error.into()),
    })
}

/// The slowest of 20 calls, each by a new identity.
fn slowest(
    database: &Database,
    call: impl Fn(&mut Connection, i32) -> Result<(), NetError>,
) -> Result<f64> {
    let round = |number| {
        let mut connection = database.connect(&database.stranger());
        wait_until("a quiet database", || {
            database.owner().sql("SELECT * FROM job_timer").is_empty()
        });
        // A socket's first answer waits for a delayed acknowledgement, which takes 40 ms.
        connection.call(|call| call.request_chunks(Vec::new()))?;
        wait_for(|| call(&mut connection, number))
    };
    let waits: Vec<f64> = (0..20).map(round).collect::<Result<_>>()?;
    Ok(percentile(&waits, 1.0) * MILLISECONDS)
}

fn calls() -> Result<()> {
    let database = Database::start();
    database.define(
        "sparse",
        "extends = 'default'\nrules.pregenerate_chunks = 1",
    );
    database.generate(0, "sparse", SEED, 64, 64);
    for dimension in 1..WORLDS {
        database.generate(dimension, "default", SEED, 1, 1);
    }
    let of_80_worlds =
        |round: i32| (1..=80).map(move |n| (i64::from(round % 4) * 80 + n) * 1_000_000 + 1);
    let results = [
        (
            "`request_chunks` for 80 of 321 worlds",
            slowest(&database, |db, round| {
                db.call(|call| call.request_chunks(of_80_worlds(round).collect()))
            })?,
        ),
        (
            "The same with a bad chunk, refused",
            slowest(&database, |db, round| {
                db.call(|call| call.request_chunks(of_80_worlds(round).chain([999]).collect()))
            })?,
        ),
        (
            "`get_chunk_data` for a new chunk",
            slowest(&database, |db, round| {
                db.call(|call| call.get_chunk_data(10 + 2 * round, 32))
            })?,
        ),
        (
            "A first `join`",
            slowest(&database, |db, _| {
                db.call(|call| call.join("Guest".to_owned()))
            })?,
        ),
    ];
    for (measure, milliseconds) in results {
        report::at_most(measure, milliseconds, LIMIT_MILLISECONDS, "ms");
    }
    Ok(())
}

/// Spikes as tall as a new world may have, with a lamp on every eleventh.
fn steepest_chunks() -> Result<()> {
    let spikes = format!(
        "extends = 'flat'\nrules.pregenerate_chunks = 1\n[[biomes]]\nname = 'plain'\n\
         noise_water_multiplier = [[0, 1]]\n\
         elevation_layers = [{{ elevation_range = [0, {RISE_PER_CHUNK_WITH_LAMPS}], noise = {{ scale = 2, octaves = 1 }} }}]\n\
         [[resources]]\nid = 0\nname = 'lamp'\ntype = 'structure'\nspawns_on_uneven = true\n\
         shape = [{{ block = 'torch', y = 0 }}]\nspawns = [{{ biome = 'plain', spawn_chance = 0.09 }}]"
    );
    let database = Database::with_definition(&spikes, SEED, 5, 4);
    let milliseconds = slowest(&database, |db, round| {
        db.call(|call| call.get_chunk_data(round % 5, round / 5))
    })?;
    report::at_most(
        "`get_chunk_data` among the tallest spikes of lamps",
        milliseconds,
        LIMIT_MILLISECONDS,
        "ms",
    );
    Ok(())
}

fn visitors() -> Result<()> {
    let database = Database::with_world("default", SEED, 16, 16);
    let status = &database.owner().sql("SELECT * FROM world_status")[0];
    let [x, y, z] =
        ["start_x", "start_y", "start_z"].map(|axis| status[axis].as_i64().unwrap_or(0) as i32);
    let ground = VoxelCoordinates::new(x, y - 1, z);
    let costs = || {
        Ok::<_, anyhow::Error>([
            edit_seconds(&database, ground)?,
            download_bytes(&database, ground),
        ])
    };

    let before = costs()?;
    for _ in 0..VISITORS {
        join_when_let_in(&database.stranger())?;
    }
    let after = costs()?;
    let measures = [
        "An edit at the start after 2,000 visitors",
        "A newcomer's download after them",
    ];
    for (measure, (before, after)) in measures.into_iter().zip(before.into_iter().zip(after)) {
        let ratio = after / before;
        report::judged(measure, format!("{ratio:.2} x"), "1.2 x", ratio <= 1.2);
    }
    Ok(())
}

fn join_when_let_in(visitor: &Caller) -> Result<()> {
    while let Err(refusal) = visitor.call("join", json!(["Guest"])) {
        ensure!(
            hexfall_sim::Refusal::is_temporary(refusal.trim()),
            "{refusal}"
        );
        thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}

/// An admin digs deep under the start, and puts the block back.
fn edit_seconds(database: &Database, ground: VoxelCoordinates) -> Result<f64> {
    let (mut admin, VoxelCoordinates { x, y, z }) = (database.connect(database.owner()), ground);
    time_each(300, || {
        admin.call(|call| call.dig(x, y - 20, z))?;
        Ok(admin.call(|call| call.place_block(x, y - 20, z, "stone".to_owned()))?)
    })
}

/// The rows, as JSON, of the 5 x 5 chunks without which a newcomer does not appear.
fn download_bytes(database: &Database, start: VoxelCoordinates) -> f64 {
    let chunks = ChunkCoordinates::from_hex(start.to_hex(), 0).within(2);
    let mut bytes = 0;
    for id in chunks.filter_map(ChunkCoordinates::to_index) {
        for table in [
            "terrain_chunk",
            "world_underground",
            "resource_node",
            "section_light",
            "player",
        ] {
            let rows = database
                .owner()
                .sql(&format!("SELECT * FROM {table} WHERE chunk_id = {id}"));
            bytes += json!(rows).to_string().len();
        }
    }
    bytes as f64
}
