//! The TypeScript example reads the same world from the rows as `hexfall inspect` does.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;

use hexfall::bindings::ResourceNode;
use hexfall_e2e::{Bound, Database, programs, run};
use hexfall_hex::{CHUNK_SIZE, VoxelCoordinates};
use serde_json::Value;

use crate::tables::origin;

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
    let cell = |node: &ResourceNode| origin(node).to_hex();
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
    let (owner, player) = (database.owner(), database.join("TypeScript"));
    let tree = origin(crowded_tree(&owner.rows("SELECT * FROM resource_node")));
    let by_tree = |x, y, z| VoxelCoordinates::new(tree.x + x, tree.y + y, tree.z + z);

    // A pit with water and a torch in it, so that edits and both channels of light are in view.
    database.fill(by_tree(4, -7, -4), by_tree(8, -2, 3), "air");
    database.fill(by_tree(4, -7, -4), by_tree(8, -6, 0), "water");
    database.put(by_tree(6, -4, 0), "torch");
    database.teleport(&player, by_tree(1, 0, 0));
    database.wait_for_the_feed();

    let me = player.feet();
    let corner = |by: i32| format!("{},{},{}", me.x + by, me.y + by, me.z + by);
    let from = format!("--from={}", corner(-RADIUS));
    let to = format!("--to={}", corner(RADIUS));
    let expected = run(database.hexfall("inspect").args([&from, &to, "--json"])).json();
    let found = run(programs::typescript_example()
        .args(["--json", "--server", &database.host().url()])
        .env("HEXFALL_TOKEN", player.token()))
    .json();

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

/// Passes one client's handshake to the host, and hangs up at the client's first message.
fn relay_and_hang_up(listener: &TcpListener, host: &str) -> io::Result<()> {
    let (mut client, mut host) = (listener.accept()?.0, TcpStream::connect(host)?);
    let (mut answers, mut to_client) = (host.try_clone()?, client.try_clone()?);
    thread::spawn(move || io::copy(&mut answers, &mut to_client));
    let (mut handshake, mut byte) = (Vec::new(), [0]);
    while !handshake.ends_with(b"\r\n\r\n") {
        client.read_exact(&mut byte)?;
        handshake.extend(byte);
    }
    host.write_all(&handshake)?;
    client.read_exact(&mut byte)?;
    client.shutdown(Shutdown::Both)
}

#[test]
fn the_example_fails_when_its_connection_is_lost() {
    let database = Database::start();
    let host = database.host().url().replace("http://", "");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || relay_and_hang_up(&listener, &host).unwrap());
    run(programs::typescript_example().args(["--server", &server])).refused(&format!(
        "lost the connection to database hexfall at {server}"
    ));
}
