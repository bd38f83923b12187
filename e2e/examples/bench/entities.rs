//! What a tick of walking entities, and a path, cost a database.
//!
//! A game's reducer is called over HTTP, and the same call with nothing to do is taken off. Each is
//! the median of 21. Paths go 60 cells from random places in the hills, and the figure is the
//! median of those that are found.

use std::time::Instant;

use anyhow::{Result, ensure};
use hexfall::net::RemoteWorld;
use hexfall_e2e::{Database, programs};
use hexfall_hex::{CellIndex, ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use hexfall_world::WorldStore;
use hexfall_worldgen::seed::Key;
use serde_json::json;

use crate::report;
use crate::worlds::SEED;

const DEFINITION: &str =
    "extends = 'default'\nentities = [{ id = 0, name = 'deer', shape = [{ size = [1, 1, 1] }] }]";
const HERD: usize = 1000;
const PATH_CELLS: i32 = 60;
/// Paths in one call, so that the call's own time counts for little.
const REPEATS: usize = 10;

pub fn run() -> Result<()> {
    let database = Database::of_game(programs::test_game());
    database.define("herd", DEFINITION);
    database.generate(0, "herd", SEED, 16, 16);
    let player = database.join("Watcher");
    let mut watcher = RemoteWorld::open(database.connect(&player), 0)?;
    watcher.load_stored(&Vec::from_iter(watcher.size().chunks(0)))?;
    let middle = ChunkCoordinates::new(8, 8, 0);
    let stand_in = |chunk: ChunkCoordinates| {
        database.teleport(
            &player,
            VoxelCoordinates::from_hex(chunk.hex_at(CellIndex::default()), 999),
        );
    };
    let near = Vec::from_iter(middle.within(2));
    let land = dry_places(&watcher, &near, |_| true);

    stand_in(ChunkCoordinates::default());
    let with_none = milliseconds(&database, "tick");
    spawn(&database, &land[..HERD]);
    let with_far = milliseconds(&database, "tick");
    let (result, woken) = (
        format!("{with_far:.2} ms, and {with_none:.2} ms with no entities"),
        answer(&database),
    );
    report::judged(
        "A tick's call with 1,000 entities and no player near",
        format!("{result}; {woken} read"),
        "none read",
        woken == "0 of 0",
    );

    stand_in(middle);
    watcher.watch_players(&near)?;
    let tick = milliseconds(&database, "tick") - with_none;
    report::at_most(
        &format!(
            "A tick of 1,000 entities, with a watcher ({} stepped in the last)",
            answer(&database)
        ),
        tick,
        15.0,
        "ms",
    );
    paths(&database, &watcher)
}

fn paths(database: &Database, watcher: &RemoteWorld) -> Result<()> {
    let hills = watcher
        .catalog()
        .rows()
        .biomes
        .iter()
        .find(|biome| biome.name == "hills")
        .map(|biome| biome.id);
    let starts = dry_places(
        watcher,
        &Vec::from_iter(watcher.memory().chunks()),
        |biome| Some(biome) == hills,
    );
    let (mut times, mut tried, empty) = (Vec::new(), 0, milliseconds(database, ""));
    for from in starts {
        let cell = from.to_hex() + HexCoordinates::new(PATH_CELLS, 0).rotate(tried as u8);
        let Ok(goal) = watcher
            .memory()
            .world()
            .settle(VoxelCoordinates::from_hex(cell, 999))
        else {
            continue;
        };
        spawn(database, &[from]);
        let script = format!(
            "path {} {} {} {} 2000;",
            goal.x,
            goal.y,
            goal.z,
            answer(database)
        );
        database.owner().must("probe", json!([script]));
        tried += 1;
        if answer(database).ends_with("true") {
            times.push((milliseconds(database, &script.repeat(REPEATS)) - empty) / REPEATS as f64);
        }
        if times.len() == 41 {
            break;
        }
    }
    ensure!(times.len() == 41, "too few paths lead from the hills");
    times.sort_by(f64::total_cmp);
    let result = format!(
        "{:.1} ms, and {:.1} at most; {tried} tried for 41 found",
        times[20], times[40]
    );
    report::judged(
        "A path of 60 cells from the hills",
        result,
        "2 ms",
        times[20] <= 2.0,
    );
    Ok(())
}

/// The dry ground of `chunks` in the biomes that suit, in a random order.
fn dry_places(
    watcher: &RemoteWorld,
    chunks: &[ChunkCoordinates],
    suits: impl Fn(u16) -> bool,
) -> Vec<VoxelCoordinates> {
    let mut places = Vec::new();
    for (chunk, terrain) in chunks
        .iter()
        .filter_map(|&chunk| Some((chunk, watcher.memory().terrain(chunk)?)))
    {
        let cells = CellIndex::all().map(|index| (index, terrain.cell(index)));
        let dry = cells.filter(|(_, cell)| !cell.is_wet() && suits(cell.biome_id));
        places.extend(dry.map(|(index, cell)| {
            VoxelCoordinates::from_hex(chunk.hex_at(index), cell.elevation.into())
        }));
    }
    places.sort_by_key(|at| Key::new(SEED, "places").at(at.to_hex()));
    places
}

fn spawn(database: &Database, places: &[VoxelCoordinates]) {
    let script = String::from_iter(
        places
            .iter()
            .map(|at| format!("spawn deer {} {} {};", at.x, at.y, at.z)),
    );
    database.owner().must("probe", json!([script]));
}

fn answer(database: &Database) -> String {
    let rows = database.owner().sql("SELECT text FROM last_answer");
    rows[0]["text"].as_str().unwrap_or_default().to_owned()
}

/// The median time of a call over HTTP.
fn milliseconds(database: &Database, script: &str) -> f64 {
    let time = |_| {
        let started = Instant::now();
        database.owner().must("probe", json!([script]));
        started.elapsed().as_secs_f64() * 1e3
    };
    let mut times = Vec::from_iter((0..21).map(time));
    times.sort_by(f64::total_cmp);
    times[10]
}
