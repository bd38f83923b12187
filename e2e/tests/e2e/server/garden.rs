//! A small level world with a few kinds of resource, in which every outcome is known.
//!
//! The ground is grass at y = 7, dirt from 4 to 6, and stone below, so feet rest at y = 8.

use hexfall::bindings::ResourceNode;
use hexfall_e2e::{Bound, Caller, Database};
use hexfall_hex::VoxelCoordinates;
use serde_json::{Value, json};

use super::tables;

pub const GROUND: i32 = 8;

/// A place far from the start zone.
pub const FIELD: VoxelCoordinates = VoxelCoordinates::new(20, GROUND, 20);

/// Six units of wood. It has a perimeter, and is back a second after it is felled.
pub const TREE: u16 = 0;
/// Forty units of stone, and it never returns.
pub const BOULDER: u16 = 1;
/// A structure.
pub const PILLAR: u16 = 2;

const DEFINITION: &str = r#"
extends = "flat"

[zones]
forbidden_border = 2

[[resources]]
id = 0
name = "tree"
type = "tree"
item = "wood"
amount = 6
respawn_seconds = 1
perimeter = 1
shape = [{ block = "leaves", y = 4, radius = 1 }, { block = "wood", y = [0, 3] }]
spawns = [{ biome = "plain", spawn_chance = 0.01 }]

[[resources]]
id = 1
name = "boulder"
type = "rock"
item = "stone"
amount = 40
respawn_seconds = "never"
shape = [{ block = "stone", y = 0 }]
spawns = [{ biome = "plain", spawn_chance = 0.01 }]

[[resources]]
id = 2
name = "pillar"
type = "structure"
shape = [{ block = "bricks", y = [0, 2] }]
spawns = [{ biome = "plain", spawn_chance = 0.003 }]
"#;

/// Rules under which no test is ever too fast.
pub const BRISK: &str = "speed = 100\nactions_per_second = 10000";

/// The garden's definition, with `rules` as its `[rules]` table.
pub fn definition(rules: &str) -> String {
    format!("{DEFINITION}\n[rules]\n{rules}\n")
}

/// A database whose dimension 0 is a garden of 2 x 2 chunks.
pub fn open() -> Database {
    open_with(&definition(BRISK), 2)
}

/// A database whose dimension 0 is made from `toml`, which is stored as `garden`.
pub fn open_with(toml: &str, side: u32) -> Database {
    let db = Database::start();
    db.define("garden", toml);
    db.generate(0, "garden", 1, side, side);
    db
}

/// A database whose dimension 0 is `flat`, with [`BRISK`] rules and 4 x 4 chunks.
pub fn field() -> Database {
    open_with(&field_definition(""), 4)
}

pub fn field_definition(more: &str) -> String {
    format!("extends = 'flat'\n[rules]\n{BRISK}\n{more}")
}

/// A player who has joined, and stands at [`FIELD`].
pub fn settler(db: &Database, name: &str) -> Caller {
    let player = db.join(name);
    db.teleport(&player, FIELD);
    player
}

/// The node of this kind that lies nearest to the start, in dimension 0.
pub fn nearest(db: &Database, kind: u16) -> ResourceNode {
    let query = format!("SELECT * FROM resource_node WHERE resource_def_id = {kind}");
    let mut nodes: Vec<ResourceNode> = db.owner().rows(&query);
    nodes.retain(|node| node.chunk_id < 1_000_000);
    let start = db.start_of(0);
    let distance = |node: &ResourceNode| (tables::origin(node).distance_to(start), node.id);
    nodes.into_iter().min_by_key(distance).unwrap()
}

/// The voxel `east` cells east of `from`, and `up` above it.
pub fn beside(from: VoxelCoordinates, east: i32, up: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(from.x + east, from.y + up, from.z)
}

/// The arguments of `move_to` and `dig`.
pub fn at(voxel: VoxelCoordinates) -> Value {
    json!([voxel.x, voxel.y, voxel.z])
}

/// The arguments of `place_block`.
pub fn block_at(voxel: VoxelCoordinates, block: &str) -> Value {
    json!([voxel.x, voxel.y, voxel.z, block])
}
