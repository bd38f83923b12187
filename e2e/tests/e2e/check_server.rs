//! `hexfall check --server` passes a sound database, and names what is wrong with a spoiled one.

use std::process::Command;

use hexfall::bindings::{ResourceNode, SectionLight};
use hexfall_e2e::{Bound, Database, programs, run};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_wire::{Area, Tile, Topic};
use serde_json::{Value, json};

/// Flat ground, with glowing stones that cast light across the borders.
const LAMPLIT: &str = r#"
extends = "flat"

[[resources]]
id = 900
name = "beacon"
type = "rock"
amount = [3, 3]
shape = [{ block = "stone" }, { block = "torch", y = [1, 1] }]
spawns = [{ biome = 0, spawn_chance = 0.01 }]
"#;

fn report(command: &mut Command) -> Value {
    let check = run(command.arg("--json"));
    let report: Value = serde_json::from_str(&check.stdout).expect(&check.stderr);
    assert_eq!(check.code, Some(i32::from(report["sound"] == false)));
    report
}

/// Each broken rule's name and first example.
fn faults(database: &Database, dimension: u32) -> Vec<String> {
    let report = report(
        database
            .hexfall("check")
            .arg(format!("--dimension={dimension}")),
    );
    let rules = report["rules"].as_array().unwrap().iter();
    let described = |rule: &Value| {
        Some(format!(
            "{}: {}",
            rule["name"].as_str()?,
            rule["examples"][0].as_str()?
        ))
    };
    rules.filter_map(described).collect()
}

#[test]
fn a_partly_generated_world_passes_with_the_hash_of_the_local_one() {
    let database = Database::start();
    let toml = "extends = 'default'\nrules.pregenerate_chunks = 7";
    database.define("lazy", toml);
    database.generate(3, "lazy", 7, 6, 5);

    let remote = report(database.hexfall("check").arg("--dimension=3"));
    let local = report(programs::hexfall().args(["check", "--seed=7", "--size=6x5"]));
    assert_eq!(
        (&remote["sound"], &remote["hash"]),
        (&json!(true), &local["hash"])
    );
    assert_eq!(remote["lit_chunks"], 7);
    assert_eq!(local["lit_chunks"], 30);
    run(&mut database.hexfall("check")).refused("dimension 0");
}

/// Statements, each with the fault that it leads to.
const SPOILINGS: [(&str, &str); 16] = [
    (
        "DELETE FROM section_light WHERE CHUNK",
        "light: the light at",
    ),
    (
        "DELETE FROM section_edit WHERE CHUNK",
        "light: the light at",
    ),
    (
        "UPDATE section_light SET data = 0x0200 WHERE LIGHT",
        "cannot be read: it is cut short",
    ),
    (
        "UPDATE chunk_light SET sky_section = 0 WHERE CHUNK",
        "sky_section is 0, not 1",
    ),
    (
        "DELETE FROM chunk_light WHERE CHUNK",
        "it has no row in chunk_light",
    ),
    (
        "UPDATE terrain_chunk SET vegetation_density = DENSITY WHERE CHUNK",
        "differs",
    ),
    (
        "DELETE FROM terrain_chunk WHERE CHUNK",
        "it has rows, but no terrain",
    ),
    ("DELETE FROM resource_node WHERE NODE", "is missing"),
    (
        "UPDATE resource_node SET y = 9 WHERE NODE",
        "has moved or turned",
    ),
    (
        "UPDATE resource_node SET current_amount = 4 WHERE NODE",
        "an impossible amount",
    ),
    (
        "UPDATE resource_node SET current_amount = 0, is_depleted = true WHERE NODE",
        "light: the light at",
    ),
    ("DELETE FROM world_feed WHERE PACKED", "it is not packed"),
    ("DELETE FROM world_feed WHERE CHANGES", "its edits differ"),
    ("DELETE FROM world_feed WHERE WORLD", "the catalog differs"),
    ("DELETE FROM world_feed WHERE TILE", "the overview at"),
    (
        "UPDATE resource_node SET current_amount = 2 WHERE NODE",
        "its resources differ",
    ),
];

#[test]
fn every_kind_of_spoiled_row_fails_the_rule_that_covers_it() {
    let database = Database::start();
    let owner = database.owner();
    database.define("lamplit", LAMPLIT);

    // Each case spoils a played-in dimension of its own.
    for (dimension, (statement, expected)) in (0..).zip(SPOILINGS) {
        database.generate(dimension, "lamplit", 5, 2, 1);
        database.wait_for_the_feed();
        let chunk = format!("chunk_id = {}", dimension * 1_000_000 + 2);
        let nodes =
            owner.rows::<ResourceNode>(&format!("SELECT * FROM resource_node WHERE {chunk}"));
        let light =
            owner.rows::<SectionLight>(&format!("SELECT * FROM section_light WHERE {chunk}"));
        owner.must("harvest_resource", json!([nodes[0].id, 3]));
        owner.must(
            "fill_blocks",
            json!([dimension, 28, 2, 4, 32, 2, 4, "torch"]),
        );
        database.wait_for_the_feed();
        if dimension == 0 {
            assert_eq!(faults(&database, dimension), [""; 0]);
        }

        let (at, topic) = (ChunkCoordinates::new(1, 0, dimension), |it: Topic| {
            format!("topic = {}", it.key())
        });
        let statement = statement
            .replace("DENSITY", &format!("0x{}", "07".repeat(1024)))
            .replace("PACKED", &topic(Topic::Chunk(at)))
            .replace("CHANGES", &topic(Topic::Changes(Area::of(at))))
            .replace("WORLD", &topic(Topic::World(dimension)))
            .replace("TILE", &topic(Topic::Horizon(Tile::of(at))))
            .replace("CHUNK", &chunk)
            .replace("NODE", &format!("id = {}", nodes[1].id))
            .replace("LIGHT", &format!("id = {}", light[0].id));
        database
            .cli("sql", &[database.name(), &statement])
            .success();
        let found = faults(&database, dimension);
        assert!(
            found.iter().any(|fault| fault.contains(expected)),
            "{statement}: {found:?}"
        );
    }
}

#[test]
fn a_relight_packs_its_chunks_afresh() {
    let database = Database::with_world("flat", 1, 2, 1);
    database.wait_for_the_feed();
    let packed = Topic::Chunk(ChunkCoordinates::new(1, 0, 0)).key();
    (database.owner()).sql(&format!("DELETE FROM world_feed WHERE topic = {packed}"));
    assert_eq!(
        faults(&database, 0),
        ["feed: chunk (1, 0): it is not packed"]
    );
    (database.owner()).must("relight_region", json!([0, 1, 0, 1, 0]));
    database.wait_for_jobs();
    assert_eq!(faults(&database, 0), [""; 0]);
}

#[test]
fn batches_are_folded_into_their_chunk_only_once_they_are_worth_it() {
    let database = Database::with_world("default", 42, 3, 3);
    let start = database.start_of(0);
    let above = |y| VoxelCoordinates {
        y: start.y + y,
        ..start
    };
    let batches = || {
        database.fold_the_feed();
        let area = Area::of(ChunkCoordinates::new(0, 0, 0));
        database.count(&format!(
            "world_feed WHERE topic = {}",
            Topic::Changes(area).key()
        ))
    };
    assert_eq!(batches(), 0);
    database.put(above(2), "glass");
    assert_eq!((batches(), faults(&database, 0).len()), (1, 0));
    (1..40).for_each(|step| database.put(above(3 * step), "glass"));
    (0..40).for_each(|step| database.put(above(3 * step + 1), "bricks"));
    assert_eq!((batches(), faults(&database, 0).len()), (0, 0));
}
