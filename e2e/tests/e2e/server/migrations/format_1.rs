//! The upgrade from format 1, which rewrites every chunk's light, edits and flows.

use std::collections::BTreeMap;

use hexfall::bindings::{TerrainCell, TerrainChunk, WorldDefinition};
use hexfall_e2e::{Bound, Database, programs, run, wait_until};
use hexfall_hex::{CellIndex, ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_world::{MemoryWorld, WorldStore};
use serde_json::{Value, json};

use super::{Sample, adopt, folder, format_version};
use crate::server::restarts::{set_format, watch_until};
use crate::tables::{Snapshot, assert_no_panic};
use crate::voxels::{self, reference};

/// Enough worlds for the upgrade to take many slices.
const COPIES: u64 = 12;

/// Checks the tables that the upgrade rewrites, and takes what it may change out of the snapshots.
pub fn assert_voxels_are_kept(
    db: &Database,
    sample: &Sample,
    before: &mut Snapshot,
    after: &mut Snapshot,
) {
    let world = voxels::assert_exact(db, "after the upgrade");
    assert_eq!(reference::edits(&world), edits_of(sample));

    for snapshot in [before, after] {
        snapshot.retain(|table, _| !table.starts_with("section_"));
        for table in ["terrain_chunk", "terrain_cell"] {
            let rows = snapshot.get_mut(table).unwrap();
            for row in rows.iter_mut() {
                let mut columns: Value = serde_json::from_str(row).unwrap();
                columns["flow_direction"].take();
                *row = columns.to_string();
            }
            rows.sort();
        }
    }
}

fn assert_cells_flow_as_their_chunks_do(db: &Database) {
    let world = voxels::download(db);
    for cell in db.owner().rows::<TerrainCell>("SELECT * FROM terrain_cell") {
        let terrain = world.terrain(chunk_of(cell.chunk_id)).unwrap();
        assert_eq!(
            cell.flow_direction,
            terrain.flow_direction[usize::from(cell.cell_index)]
        );
    }
}

fn chunk_of(id: i64) -> ChunkCoordinates {
    ChunkCoordinates::from_index(ChunkId::new(id).unwrap())
}

/// The sample's edits, read as format 1 gave them: runs of a skip, a length and a block.
fn edits_of(sample: &Sample) -> BTreeMap<VoxelCoordinates, u16> {
    let mut edits = BTreeMap::new();
    for (_, row) in sample
        .rows
        .iter()
        .filter(|(table, _)| table == "section_edit")
    {
        let (chunk, section_y) = (
            chunk_of(row[1].as_i64().unwrap()),
            row[2].as_i64().unwrap() as i32,
        );
        let (digits, mut index) = (&row[3].as_str().unwrap()[2..], 0);
        for run in digits.as_bytes().chunks(12) {
            let number =
                |at: usize| u16::from_str_radix(str::from_utf8(&run[at..at + 4]).unwrap(), 16);
            let [skip, length, block] = [0, 4, 8].map(|at| number(at).unwrap().swap_bytes());
            index += usize::from(skip);
            for _ in 0..length {
                let cell = chunk.hex_at(CellIndex::new(index % 1024).unwrap());
                edits.insert(
                    VoxelCoordinates::from_hex(cell, section_y * 32 + index as i32 / 1024),
                    block,
                );
                index += 1;
            }
        }
    }
    assert!(edits.len() > 50);
    edits
}

/// The sample, with its world in several dimensions, and every cell flowing east.
fn multiplied() -> Sample {
    let mut sample = Sample::read(&folder(1));
    for (table, row) in &mut sample.rows {
        match table.as_str() {
            "terrain_chunk" => row[10] = json!("00".repeat(1024)),
            "terrain_cell" => row[8] = json!(0),
            _ => {}
        }
    }
    for (table, row) in sample.rows.clone() {
        // What a dimension adds to each of the first columns.
        let strides: &[u64] = match table.as_str() {
            "world_source" | "world_definition" | "world_gen_params" | "world_status"
            | "weather" => &[1],
            "terrain_chunk" => &[1_000_000, 1],
            "chunk_light" => &[1_000_000],
            "section_light" | "section_edit" | "resource_node" => &[1_024_000_000, 1_000_000],
            "stored_plan_tile" => &[1 << 32, 1],
            _ => continue,
        };
        for dimension in 1..COPIES {
            let mut copy = row.clone();
            for (column, stride) in strides.iter().enumerate() {
                copy[column] = json!(row[column].as_u64().unwrap() + stride * dimension);
            }
            sample.rows.push((table.clone(), copy));
        }
    }
    sample
}

/// Digs beside some water, and gives the hole.
fn dig_by_water(db: &Database, world: &MemoryWorld) -> VoxelCoordinates {
    let wet = db
        .owner()
        .rows::<TerrainChunk>("SELECT * FROM terrain_chunk WHERE dimension = 0");
    let beds = wet.iter().flat_map(|row| {
        let cells =
            CellIndex::all().filter(|cell| row.water_level[cell.get()] > row.elevation[cell.get()]);
        cells.map(|cell| {
            VoxelCoordinates::from_hex(
                chunk_of(row.chunk_id).hex_at(cell),
                row.elevation[cell.get()].into(),
            )
        })
    });
    let hole = beds
        .map(|bed| bed.below())
        .find(|&at| world.world().check_dig(at).is_ok())
        .unwrap();
    db.owner().must("dig", json!([hole.x, hole.y, hole.z]));
    hole
}

#[test]
fn an_upgrade_survives_a_kill_and_no_hole_floods_until_an_admin_turns_water_on() {
    let db = Database::unpublished(Database::start().host().clone(), "killed");
    multiplied().publish(&db);
    adopt(&db);
    // The module leaves a format that it does not know alone, which holds the upgrade still.
    set_format(&db, u32::MAX);
    db.upload(programs::module()).unwrap();
    set_format(&db, 1);
    watch_until(|| db.count("world_counter WHERE id = 3") > 0 || format_version(&db) > 1);
    set_format(&db, u32::MAX);
    let rows = db.owner().sql("SELECT * FROM section_light");
    let old = rows
        .iter()
        .filter(|row| row["data"].as_str().unwrap().starts_with("01"));
    assert!(
        (1..rows.len()).contains(&old.count()),
        "it was not caught in the middle"
    );
    db.host().stop();
    db.restart_host();
    set_format(&db, 1);
    wait_until("the upgrade", || {
        format_version(&db) == 3 && db.count("world_task") == 0
    });

    for dimension in [0, COPIES - 1] {
        run(db
            .hexfall("check")
            .args(["--dimension", &dimension.to_string()]))
        .success();
    }
    let rows = |table, dimension: u64| {
        let (first, last) = (dimension * 1_000_000, (dimension + 1) * 1_000_000);
        let rows = db.owner().sql(&format!(
            "SELECT * FROM {table} WHERE chunk_id > {first} AND chunk_id < {last}"
        ));
        let mut data = Vec::from_iter(rows.iter().map(|row| row["data"].to_string()));
        data.sort();
        data
    };
    for table in ["section_light", "section_edit"] {
        assert!((1..COPIES).all(|dimension| rows(table, dimension) == rows(table, 0)));
    }
    assert_cells_flow_as_their_chunks_do(&db);
    db.owner().must("get_chunk_data", json!([0, 0]));
    assert_eq!(db.count("world_underground"), 0);

    let hole = dig_by_water(&db, &voxels::download(&db));
    let is_wet = || {
        voxels::assert_exact(&db, "the hole")
            .world()
            .is_water(hole)
            .unwrap()
    };
    assert!(!is_wet());
    let stored = db
        .owner()
        .rows::<WorldDefinition>("SELECT * FROM world_definition")
        .remove(0);
    let flowing = stored
        .toml
        .replacen("[rules]", "[rules]\nflowing_water = true", 1);
    db.redefine(0, &flowing);
    wait_until("the water", || db.count("world_task") == 0);
    assert!(is_wet());
    assert_no_panic(&db);
}
