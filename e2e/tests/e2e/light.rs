//! Stored light on a real host, and the tools that read it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;

use hexfall::bindings::{
    SectionEditTableAccess, SectionLight, SectionLightTableAccess, fill_blocks,
};
use hexfall::net::{ChunkRows, RemoteWorld};
use hexfall_e2e::{Bound, Database, programs, run, wait_for};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_world::{MemoryWorld, WorldStore};
use serde_json::{Value, json};
use spacetimedb_sdk::Table;

use crate::voxels::{assert_exact, download};

/// The tunnel runs along this row, where a cell's axial x is 8 less than its column.
const ROW: i32 = 16;

fn in_row(col: i32, y: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(col - ROW / 2, y, ROW)
}

fn light_rows(database: &Database) -> BTreeMap<u64, Vec<u8>> {
    let rows = database
        .owner()
        .rows::<SectionLight>("SELECT * FROM section_light");
    rows.into_iter().map(|row| (row.id, row.data)).collect()
}

/// Sunlight, then block light.
fn levels(world: &MemoryWorld, at: VoxelCoordinates) -> (u8, u8) {
    let light = world.world().light(at).unwrap();
    (light.sunlight(), light.block_light())
}

/// A new SDK client that is subscribed to the whole world.
fn watcher_of(database: &Database) -> RemoteWorld {
    let mut world = RemoteWorld::open(database.connect(&database.stranger()), 0).unwrap();
    world
        .load_stored(&Vec::from_iter(world.size().chunks(0)))
        .unwrap();
    world
}

fn rows_held_by(client: &mut RemoteWorld) -> Vec<ChunkRows> {
    // The answer to a subscription comes after every earlier transaction.
    client
        .connection()
        .subscribe(["SELECT * FROM recipe"])
        .unwrap();
    let chunks = client.size().chunks(0);
    chunks
        .map(|chunk| client.rows(chunk).unwrap().clone())
        .collect()
}

#[test]
fn a_torchlit_tunnel_through_three_chunks_is_exact_for_the_database_and_every_client() {
    let database = Database::with_world("flat", 1, 3, 1);
    let mut watcher = watcher_of(&database);
    let mut seen = rows_held_by(&mut watcher);
    let mut prove = |when: &str| {
        let mut newcomer = watcher_of(&database);
        let held = rows_held_by(&mut newcomer);
        assert!(held != seen, "{when}: no row changed");
        seen = wait_for("the watcher to catch up", || {
            Some(rows_held_by(&mut watcher)).filter(|watched| *watched == held)
        });
        assert_exact(&database, when)
    };

    // It also straddles y = 0, and so lies in six sections.
    database.fill(in_row(8, -1), in_row(47, 0), "air");
    database.fill(in_row(48, -1), in_row(88, 0), "air");
    database.fill(in_row(8, 1), in_row(8, 7), "air");
    assert_eq!(levels(&prove("dug"), in_row(12, -1)), (11, 0));
    let unlit = light_rows(&database);

    let borders = [31, 32, 63, 64].map(|col| in_row(col, -1));
    for (block, level) in [("torch", 15), ("air", 0)] {
        let mut world = download(&database);
        for at in borders {
            database.put(at, block);
            world = prove(&format!("{block} at {at}"));
        }
        assert_eq!(borders.map(|at| levels(&world, at).1), [level; 4]);
    }
    assert!(light_rows(&database) == unlit);

    database.fill(in_row(31, -1), in_row(64, -1), "torch");
    assert_eq!(levels(&prove("a batch of torches"), in_row(70, 0)), (0, 8));
    database.fill(in_row(31, -1), in_row(64, -1), "air");
    prove("the batch removed");
    assert!(light_rows(&database) == unlit);
}

#[test]
fn an_edit_whose_light_stays_in_its_section_sends_no_other_and_comes_with_its_light() {
    let database = Database::with_world("flat", 1, 3, 3);
    let mut connection = database.connect(database.owner());
    let tables = ["SELECT * FROM section_light", "SELECT * FROM section_edit"];
    connection.subscribe(tables).unwrap();
    let (inserted, written) = mpsc::channel();
    connection
        .db()
        .section_light()
        .on_insert(move |event, row| {
            let edits = event.db.section_edit().count();
            inserted.send((row.chunk_id, row.section_y, edits)).unwrap();
        });
    let torch = "torch".to_owned();
    connection
        .call(|call| call.fill_blocks(0, 24, 16, 48, 24, 16, 48, torch))
        .unwrap();
    assert_eq!(
        BTreeSet::from_iter(written.try_iter()),
        [(1002, 0, 1)].into()
    );
    assert_exact(&database, "after one torch");
}

#[test]
fn edits_beside_a_missing_chunk_come_out_right_when_it_arrives_after_a_restart() {
    let database =
        Database::with_definition("extends = 'flat'\nrules.pregenerate_chunks = 1", 42, 3, 1);
    let stored: Vec<_> = download(&database).chunks().collect();
    assert_eq!(stored, [ChunkCoordinates::new(1, 0, 0)]);

    // A niche that is open only toward the missing chunk in the west, and a torch in the east.
    for z in ROW - 1..=ROW + 1 {
        let west = VoxelCoordinates::new(32 - z / 2, 8, z);
        database.fill(west, VoxelCoordinates::new(west.x + 1, 9, z), "stone");
    }
    database.put(in_row(32, 8), "air");
    database.put(in_row(63, 40), "torch");
    let before = assert_exact(&database, "before the neighbours");
    assert_eq!(levels(&before, in_row(32, 8)), (0, 0));

    database.host().stop();
    database.restart_host();
    for x in [0, 2] {
        database.owner().must("get_chunk_data", json!([x, 0]));
    }
    let after = assert_exact(&database, "after the neighbours");
    assert_eq!(levels(&after, in_row(32, 8)), (14, 0));
    assert_eq!(levels(&after, in_row(64, 40)), (15, 14));
}

#[test]
fn felling_a_tree_lets_the_sun_in_and_the_tools_agree_with_the_database() {
    let database = Database::with_world("default", 42, 4, 4);
    let world = assert_exact(&database, "as generated");
    let resources = world.chunks().flat_map(|chunk| world.resources(chunk));
    let is_tree = |id| world.catalog().resource(id).unwrap().resource_type == "tree";
    let mut trees = resources.filter(|node| is_tree(node.resource_def_id));
    let is_inland = |at: VoxelCoordinates| {
        at.to_hex()
            .within(8)
            .all(|hex| world.size().contains_hex(hex))
    };
    let tree = trees.find(|tree| is_inland(tree.origin)).unwrap();

    let VoxelCoordinates { x, y, z } = tree.origin;
    let corners = [
        format!("--from={},{},{}", x - 3, y - 3, z - 3),
        format!("--to={},{},{}", x + 3, y + 12, z + 3),
    ];
    let inspect_database =
        || run(database.hexfall("inspect").args(&corners).arg("--json")).success();
    let mut local = programs::hexfall();
    local.args(["inspect", "default", "--seed=42", "--size=4x4", "--json"]);
    assert!(inspect_database() == run(local.args(&corners)).success());

    assert_eq!(levels(&world, tree.origin).0, 0);
    database
        .owner()
        .must("harvest_resource", json!([tree.id, u32::MAX]));
    database.put(tree.origin.below(), "torch");
    let felled = assert_exact(&database, "after felling");
    let sunlight = levels(&felled, tree.origin).0;
    assert!(sunlight > 10, "{sunlight}");
    let voxels: Vec<Value> = serde_json::from_str(&inspect_database()).unwrap();
    let stump =
        json!({"x": x, "y": y, "z": z, "block": "air", "sunlight": sunlight, "block_light": 14});
    assert!(voxels.len() == 7 * 16 * 7 && voxels.contains(&stump));

    let report = run(database.hexfall("check").arg("--json")).json();
    assert_eq!(
        (&report["sound"], &report["lit_chunks"]),
        (&json!(true), &json!(16))
    );
}

#[test]
fn bad_fills_and_inspections_are_refused_with_the_cause_and_change_nothing() {
    let database =
        Database::with_definition("extends = 'flat'\nrules.pregenerate_chunks = 1", 42, 3, 1);
    let before = light_rows(&database);
    for (args, cause) in [
        (
            json!([0, 40, 8, -1, 40, 8, 0, "torch"]),
            "outside the world",
        ),
        (json!([0, 63, 8, 0, 64, 8, 0, "torch"]), "not generated yet"),
        (
            json!([0, 40, 136, 0, 40, 137, 0, "torch"]),
            "too far above the ground",
        ),
        (
            json!([0, 40, -121, 0, 40, -120, 0, "torch"]),
            "too far below the ground",
        ),
        (
            json!([0, 40, 8, 0, 40, 8, 0, "tortoise"]),
            "unknown block \"tortoise\"",
        ),
        (json!([0, 40, 8, 0, 40, 72, 0, "torch"]), "64 on a side"),
        (json!([0, 32, 8, 0, 47, 24, 15, "torch"]), "4096 voxels"),
    ] {
        database.owner().refused("fill_blocks", args, cause);
    }
    for (args, cause) in [
        (
            ["--from=0,8,0", "--json"],
            "not generated yet; call `request_chunks [1]`",
        ),
        (["--from=40,8,0", "--dimension=1"], "dimension 1"),
    ] {
        run(database.hexfall("inspect").args(args)).refused(cause);
    }
    assert!(light_rows(&database) == before);
    assert_eq!(database.owner().sql("SELECT * FROM section_edit"), []);
}
