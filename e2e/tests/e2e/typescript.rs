//! The TypeScript example reads the same world from the rows as `hexfall inspect` does.

use std::collections::{BTreeMap, BTreeSet};

use hexfall::bindings::{Player, ResourceNode};
use hexfall_e2e::{Database, programs, run};
use hexfall_hex::{CHUNK_SIZE, HexCoordinates};
use serde_json::{Value, json};

/// How far the example looks each way.
const RADIUS: i32 = 12;

fn by_place(voxels: &Value) -> BTreeMap<[i64; 3], &Value> {
    let place = |voxel: &Value| ["x", "y", "z"].map(|axis| voxel[axis].as_i64().unwrap());
    voxels
        .as_array()
        .unwrap()
        .iter()
        .map(|voxel| (place(voxel), voxel))
        .collect()
}

/// The big tree with the most neighbours, among those close to a chunk border.
fn crowded_tree(nodes: &[ResourceNode]) -> &ResourceNode {
    let cell = |node: &ResourceNode| HexCoordinates::new(node.hex_x, node.hex_z);
    let company = |tree: &&ResourceNode| {
        let near = |other: &&ResourceNode| cell(other).distance_to(cell(tree)) < 8;
        (
            nodes
                .iter()
                .filter(near)
                .filter(|other| other.max_amount >= 8)
                .count(),
            tree.id,
        )
    };
    let at_border = nodes
        .iter()
        .filter(|node| node.max_amount >= 8 && node.hex_z % CHUNK_SIZE < 2);
    at_border.max_by_key(company).unwrap()
}

#[test]
fn the_example_agrees_with_inspect_and_harvests() {
    let database = Database::with_world("default", 42, 8, 8);
    let (owner, player) = (database.owner(), database.stranger());
    let nodes: Vec<ResourceNode> = owner.rows("SELECT * FROM resource_node");
    let ResourceNode {
        hex_x: x,
        y,
        hex_z: z,
        ..
    } = *crowded_tree(&nodes);

    // A pit with water and a torch in it, so that edits and both channels of light are in view.
    owner.must(
        "fill_blocks",
        json!([0, x + 4, y - 7, z - 4, x + 8, y - 2, z + 3, "air"]),
    );
    owner.must(
        "fill_blocks",
        json!([0, x + 4, y - 7, z - 4, x + 8, y - 6, z, "water"]),
    );
    owner.must(
        "fill_blocks",
        json!([0, x + 6, y - 4, z, x + 6, y - 4, z, "torch"]),
    );
    player.must("join", json!(["TypeScript"]));
    owner.must("teleport", json!([player.identity_arg(), 0, x + 1, y, z]));

    let me = owner.rows::<Player>("SELECT * FROM player").remove(0);
    let corner = |by: i32| format!("{},{},{}", me.hex_x + by, me.y + by, me.hex_z + by);
    let (from, to) = (
        format!("--from={}", corner(-RADIUS)),
        format!("--to={}", corner(RADIUS)),
    );
    let expected = run(database.hexfall("inspect").args([&from, &to, "--json"])).success();
    let expected: Value = serde_json::from_str(&expected).unwrap();

    let found = run(programs::in_checkout("npm")
        .args(["start", "--silent", "--prefix", "examples/typescript", "--"])
        .args(["--json", "--server", &database.host().url()])
        .env("HEXFALL_TOKEN", player.token()))
    .success();
    let found: Value = serde_json::from_str(&found).unwrap();

    let (voxels, expected) = (by_place(&found["voxels"]), by_place(&expected));
    assert_eq!((voxels.len(), expected.len()), (25 * 25 * 25, 25 * 25 * 25));
    for (place, voxel) in &expected {
        assert_eq!(voxels[place], *voxel);
    }
    let distinct = |key| {
        voxels
            .values()
            .map(|voxel| voxel[key].to_string())
            .collect::<BTreeSet<_>>()
            .len()
    };
    assert!(distinct("block") >= 7 && distinct("sunlight") >= 6 && distinct("block_light") >= 6);

    let result = owner.sql("SELECT * FROM harvest_result").remove(0);
    let (item, id, left) = (
        result["item"].as_str().unwrap(),
        &result["resource_id"],
        &result["remaining"],
    );
    assert_eq!(
        found["harvest"],
        format!("harvested 1 {item} from {id}, leaving {left}")
    );
}
