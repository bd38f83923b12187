//! The longest call during the largest floods, undos, resets and worlds.
//!
//! The probe of `jobs.rs` bounds it, with the work in another dimension. The time in all runs until
//! the last slice. The height map and the definition are as steep as a new world may be, at 5 x 5.

use std::time::Instant;

use anyhow::Result;
use hexfall::bindings::place_block;
use hexfall_e2e::{Caller, Database, costliest_definition, steep_height_map, wait_until};
use hexfall_hex::{CellIndex, ChunkCoordinates, VoxelCoordinates};
use hexfall_world::WATER_REACH;
use hexfall_worldgen::definition::limits::RISE_PER_CHUNK;
use hexfall_worldgen::seed::Key;
use serde_json::json;

use crate::jobs::{LIMIT_MILLISECONDS, Probed};
use crate::report;
use crate::worlds::SEED;

/// All happens in this dimension, since the probe has the first.
const WORLD: u32 = 1;

/// The one voxel between a spring and a pit.
pub const DAM: VoxelCoordinates = VoxelCoordinates::new(20, 7, 40);

pub fn run() -> Result<()> {
    let mut probed = Probed::start()?;
    floods(&mut probed);
    busy_chunk(&mut probed)?;
    for (what, toml) in [
        (
            "the steepest height map",
            steep_height_map(RISE_PER_CHUNK as i16),
        ),
        ("the costliest definition", costliest_definition()),
    ] {
        measure_longest(&mut probed, &format!("Making a world from {what}"), |db| {
            db.define("costly", &toml);
            db.generate(WORLD, "costly", SEED, 5, 5);
        });
        measure_longest(&mut probed, "Resetting and deleting that", |db| {
            db.owner().must("reset_region", json!([WORLD, 0, 0, 4, 4]));
            db.wait_for_jobs();
            db.delete(WORLD);
        });
    }
    measure_longest(
        &mut probed,
        "Making another, for which the definition is read afresh",
        |db| {
            db.generate(WORLD, "costly", SEED, 1, 1);
        },
    );
    Ok(())
}

fn measure_longest(probed: &mut Probed, measure: &str, job: impl FnOnce(&Database)) {
    let started = Instant::now();
    let [longest, _] = probed.during(|db| {
        job(db);
        db.wait_for_jobs();
    });
    let seconds = started.elapsed().as_secs_f64();
    let result = format!("{longest:.0} ms, and {seconds:.1} s in all");
    let target = format!("{LIMIT_MILLISECONDS} ms");
    report::judged(measure, result, target, longest <= LIMIT_MILLISECONDS);
}

fn fill(db: &Database, from: VoxelCoordinates, to: VoxelCoordinates, block: &str) {
    let args = json!([WORLD, from.x, from.y, from.z, to.x, to.y, to.z, block]);
    db.owner().must("fill_blocks", args);
}

/// Makes the world, with a pit of 1,000 voxels for each of its `depth`. Gives who stands by the dam.
pub fn dam(db: &Database, depth: i32) -> Caller {
    db.define("wet", "extends = 'flat'\nrules.flowing_water = true");
    db.generate(WORLD, "wet", SEED, 4, 4);
    let at = |east, y, south| VoxelCoordinates::new(DAM.x + east, y, DAM.z + south);
    for y in 8 - depth..8 {
        fill(db, at(-20, y, -25), at(19, y, -1), "air");
    }
    fill(db, at(0, 7, 1), at(0, 7, 1), "water");
    let (player, feet) = (db.join("Ann"), at(1, 8, 1));
    let place = json!([player.identity(), WORLD, feet.x, feet.y, feet.z]);
    db.owner().must("teleport", place);
    db.give(&player, "stone", 100_000);
    player
}

fn floods(probed: &mut Probed) {
    let player = dam(&probed.database, 20);
    for _ in 0..5 {
        wait_until("the dig", || player.dig(DAM).is_ok());
        wait_until("the block", || player.place(DAM, "stone").is_ok());
    }
    probed.database.wait_for_jobs();
    measure_longest(
        probed,
        "An undo of ten edits that flood or drain 20,000 voxels",
        |db| {
            assert_eq!(db.undo(&player), [10, 0, 0]);
        },
    );

    let (reach, middle) = (i32::from(WATER_REACH), VoxelCoordinates::new(16, 7, 80));
    let corner = |steps, y| VoxelCoordinates::new(middle.x + steps, y, middle.z + steps);
    for y in -120..8 {
        fill(&probed.database, corner(-reach, y), corner(reach, y), "air");
    }
    for (measure, block) in [
        (
            "The largest flood: a pit 49 cells wide and 128 deep",
            "water",
        ),
        ("Draining that", "stone"),
    ] {
        measure_longest(probed, measure, |db| fill(db, middle, middle, block));
    }
}

/// Two admins place a block in every other voxel of a tower as wide as a chunk.
fn busy_chunk(probed: &mut Probed) -> Result<()> {
    let (db, chunk) = (&probed.database, ChunkCoordinates::new(3, 0, WORLD));
    let other = db.stranger();
    db.owner().must("grant_admin", json!([other.identity()]));
    for (admin, heights) in [(db.owner(), 8..44), (&other, 44..80)] {
        admin.must("join", json!(["Mason"]));
        admin.must("enter_dimension", json!([WORLD]));
        let (mut connection, blocks) = (db.connect(admin), ["stone", "planks", "glass"]);
        for block in blocks {
            db.give(admin, block, 100_000);
        }
        for (y, cell) in
            heights.flat_map(|y| CellIndex::all().take(1000).map(move |cell| (y, cell)))
        {
            let at = VoxelCoordinates::from_hex(chunk.hex_at(cell), y);
            let block = blocks[Key::new(y as u64, "block").at(at.to_hex()).below(3) as usize];
            connection.call(|call| call.place_block(at.x, at.y, at.z, block.to_owned()))?;
        }
    }
    measure_longest(probed, "The history of a chunk with 72,000 changes", |db| {
        db.owner()
            .must("report_world_history", json!([WORLD, 104, 8, 16, 1]));
    });
    measure_longest(probed, "A reset of it", |db| {
        db.owner().must("reset_region", json!([WORLD, 3, 0, 3, 0]));
    });
    measure_longest(probed, "Deleting its world", |db| db.delete(WORLD));
    Ok(())
}
