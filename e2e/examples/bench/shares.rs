//! How much of the database's time one player can take, by the host's own count.
//!
//! That is its time in transactions over 20 s of 30 calls a second, after 8 s in which the player
//! spends their allowance.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hexfall::bindings::{dig, enter_dimension, get_chunk_data, place_block, request_chunks};
use hexfall::net::{Connection, NetError};
use hexfall_e2e::{Caller, Database};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use serde_json::json;

use crate::report;
use crate::stalls::{DAM, dam};
use crate::worlds::SEED;

const CALLS_PER_SECOND: u32 = 30;
/// They use up their allowance before the count begins.
const WARM_UP_SECONDS: u32 = 8;
const SECONDS: u32 = 20;
const LIMIT_PERCENT: f64 = 5.0;

type Outcome = Result<(), NetError>;

pub fn run() -> Result<()> {
    let db = Database::start();
    db.define(
        "sparse",
        "extends = 'default'\nrules.pregenerate_chunks = 9",
    );
    db.generate(0, "sparse", SEED, 64, 64);
    let player = dam(&db, 100);
    let measure = "One player's share, opening and shutting a dam on 100,000 voxels";
    share(&db, &player, measure, toggle(DAM, "stone"))?;
    db.wait_for_jobs();
    let (player, feet) = (db.join("Bob"), [DAM.x + 1, 8, DAM.z + 2]);
    (db.owner()).must(
        "teleport",
        json!([player.identity(), 1, feet[0], feet[1], feet[2]]),
    );
    let torch = VoxelCoordinates::new(DAM.x + 3, 8, DAM.z + 2);
    share(
        &db,
        &player,
        "Placing and digging a torch",
        toggle(torch, "torch"),
    )?;
    share(
        &db,
        &player,
        "Going from world to world",
        |connection, done| connection.call(|call| call.enter_dimension(done % 2)),
    )?;

    let chunk = |n: u32| ChunkCoordinates::new((n * 29 % 64) as i32, (n * 7 / 64 % 64) as i32, 0);
    share(
        &db,
        &db.stranger(),
        "Asking for the cells of new chunks",
        |connection, done| {
            connection.call(|call| call.get_chunk_data(chunk(done).x, chunk(done).z))
        },
    )?;
    share(
        &db,
        &db.stranger(),
        "Asking for new chunks, 80 at a time",
        |connection, done| {
            let ids = (1000 + 80 * done..)
                .take(80)
                .filter_map(|n| chunk(n).to_index());
            connection.call(|call| call.request_chunks(ids.map(|id| id.get()).collect()))
        },
    )
}

/// Digs `at`, or else places `block` there.
fn toggle(at: VoxelCoordinates, block: &str) -> impl Fn(&mut Connection, u32) -> Outcome {
    let (VoxelCoordinates { x, y, z }, is_full) = (at, block == "stone");
    move |connection, done| match (done % 2 == 0) == is_full {
        true => connection.call(|call| call.dig(x, y, z)),
        false => connection.call(|call| call.place_block(x, y, z, block.to_owned())),
    }
}

/// `act` is told how many of its calls have succeeded.
fn share(
    db: &Database,
    player: &Caller,
    measure: &str,
    act: impl Fn(&mut Connection, u32) -> Outcome,
) -> Result<()> {
    let (mut connection, mut done) = (db.connect(player), 0);
    let mut play = |seconds| -> Result<f64> {
        let (started, before) = (Instant::now(), busy_seconds(db, "")?);
        for call in 1..=seconds * CALLS_PER_SECOND {
            match act(&mut connection, done) {
                Err(NetError::Refused(_)) => {}
                outcome => outcome.map(|()| done += 1)?,
            }
            let due = Duration::from_secs(call.into()) / CALLS_PER_SECOND;
            std::thread::sleep(due.saturating_sub(started.elapsed()));
        }
        Ok((busy_seconds(db, "")? - before) / started.elapsed().as_secs_f64())
    };
    play(WARM_UP_SECONDS)?;
    let percent = 100.0 * play(SECONDS)?;
    ensure!(done > 1, "{measure}: they are refused from the start");
    let result = format!("{percent:.1}%, with {done} calls let in");
    report::judged(
        measure,
        result,
        format!("{LIMIT_PERCENT}%"),
        percent <= LIMIT_PERCENT,
    );
    Ok(())
}

/// The time that the host has spent in the transactions of the reducers whose names begin so.
pub fn busy_seconds(db: &Database, reducer: &str) -> Result<f64> {
    let metrics = ureq::get(&format!("{}/v1/metrics", db.host().url())).call()?;
    let metrics = metrics.into_string()?;
    let sums = metrics
        .lines()
        .filter(|line| line.starts_with("spacetime_txn_cpu_time_sec_sum"))
        .filter(|line| line.contains(&format!("reducer=\"{reducer}")));
    let seconds: f64 = sums
        .filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok())
        .sum();
    ensure!(seconds > 0.0, "the host counts no time");
    Ok(seconds)
}
