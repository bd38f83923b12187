//! A long random run by players who get in each other's way, audited from the tables alone.
//!
//! `HEXFALL_ECONOMY_STEPS` sets how many calls each player makes.

use std::collections::BTreeMap;

use hexfall::bindings::{Inventory, ResourceNode, SectionEdit};
use hexfall_e2e::{Bound, Caller, Database};
use hexfall_hex::{ChunkCoordinates, ChunkId, HexDirection, VoxelCoordinates};
use hexfall_sample::{STARTER_KIT, recipes};
use hexfall_world::{SectionCoordinates, SectionEdits};
use hexfall_worldgen::Definition;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::json;

use super::garden::{self, BOULDER, BRISK, GROUND, PILLAR, TREE, at, block_at};
use super::tables::{self, assert_no_panic};

const PLAYERS: u64 = 4;
const BLOCKS: [&str; 7] = ["torch", "dirt", "stone", "wood", "planks", "bricks", "lamp"];

/// Counts by name: of items, or of the calls that succeeded.
type Ledger = BTreeMap<String, i64>;

fn add(ledger: &mut Ledger, name: &str, amount: i64) {
    *ledger.entry(name.to_owned()).or_default() += amount;
}

/// Plays at random. Counts each reducer's successes, and each recipe's under its own name.
fn play(db: &Database, player: &Caller, nodes: &[ResourceNode], seed: u64, steps: u32) -> Ledger {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut successes = Ledger::new();
    let recipes = recipes();
    let mut feet = player.feet();
    for step in 0..steps {
        let [dx, dy, dz] = [5, 7, 5].map(|span| below(span) as i32 - span as i32 / 2);
        let target = VoxelCoordinates::new(feet.x + dx, feet.y + dy - 1, feet.z + dz);
        let near = feet.neighbor(HexDirection::all()[below(6)]);
        let recipe = &recipes[below(recipes.len())].name;
        // All work round the same node for a while, and then move on to the next.
        let node = &nodes[step as usize / 60 % nodes.len()];
        let (reducer, args) = match below(10) {
            _ if step % 60 == 0 => {
                db.teleport(player, garden::beside(tables::origin(node), 2, 0));
                ("move_to", at(near))
            }
            0..=2 => ("dig", at(target)),
            3..=5 => ("place_block", block_at(target, BLOCKS[below(BLOCKS.len())])),
            6 | 7 => ("harvest_resource", json!([node.id, 1 + below(2)])),
            8 => ("craft", json!([recipe])),
            _ => ("move_to", at(garden::beside(near, 0, below(2) as i32))),
        };
        if player.call(reducer, args).is_ok() {
            add(&mut successes, reducer, 1);
            add(&mut successes, recipe, (reducer == "craft").into());
        }
        if reducer == "move_to" {
            feet = player.feet();
        }
    }
    successes
}

/// The block that the garden has at `voxel` before anybody digs, if it can be dug.
fn natural_block(voxel: VoxelCoordinates, nodes: &[ResourceNode]) -> Option<&'static str> {
    let is_pillar = |node: &ResourceNode| {
        node.resource_def_id == PILLAR && tables::origin(node).to_hex() == voxel.to_hex()
    };
    match GROUND - voxel.y {
        5.. => Some("stone"),
        2..=4 => Some("dirt"),
        1 => Some("grass"),
        -2..=0 if nodes.iter().any(is_pillar) => Some("bricks"),
        _ => None,
    }
}

/// What the world has given up: units gone from nodes, and natural voxels gone from the ground,
/// less the cost of the blocks that stand in it.
fn taken_from_the_world(db: &Database, definition: &Definition) -> Ledger {
    let mut ledger = Ledger::new();
    let nodes: Vec<ResourceNode> = db.owner().rows("SELECT * FROM resource_node");
    for node in &nodes {
        let item = &definition.resource(node.resource_def_id).unwrap().item;
        add(
            &mut ledger,
            item,
            (node.max_amount - node.current_amount).into(),
        );
    }
    for row in db.owner().rows::<SectionEdit>("SELECT * FROM section_edit") {
        let chunk = ChunkCoordinates::from_index(ChunkId::new(row.chunk_id).unwrap());
        let section = SectionCoordinates::new(chunk, row.section_y);
        for (index, block) in SectionEdits::from_bytes(&row.data).unwrap().iter() {
            let dug = natural_block(section.voxel_at(index), &nodes);
            for stack in dug
                .iter()
                .flat_map(|name| &definition.block_named(name).unwrap().drops)
            {
                add(&mut ledger, &stack.item, stack.amount.into());
            }
            let placed = definition.blocks().iter().find(|known| known.id == block);
            for stack in &placed.unwrap().cost {
                add(&mut ledger, &stack.item, -i64::from(stack.amount));
            }
        }
    }
    ledger
}

#[test]
fn every_item_is_accounted_for_after_a_long_random_run() {
    let steps = std::env::var("HEXFALL_ECONOMY_STEPS").map_or(500, |steps| steps.parse().unwrap());
    // The audit reads what is gone from each node, so nothing may grow back.
    let toml =
        garden::definition(BRISK).replace("respawn_seconds = 1", "respawn_seconds = 'never'");
    let db = garden::open_with(&toml, 2);
    let mut nodes: Vec<ResourceNode> = db.owner().rows("SELECT * FROM resource_node");
    nodes.retain(|node| [TREE, BOULDER].contains(&node.resource_def_id));
    nodes.retain(|node| tables::origin(node).distance_to(db.start_of(0)) < 24);
    nodes.sort_by_key(|node| node.id);

    let mut successes = Ledger::new();
    std::thread::scope(|scope| {
        let (db, nodes) = (&db, &nodes);
        let run = |seed| scope.spawn(move || play(db, &db.join("Ann"), nodes, seed, steps));
        for player in (0..PLAYERS).map(run).collect::<Vec<_>>() {
            for (name, count) in player.join().unwrap() {
                add(&mut successes, &name, count);
            }
        }
    });
    for reducer in ["dig", "place_block", "harvest_resource", "craft", "move_to"] {
        assert!(successes[reducer] >= 10, "too idle a run: {successes:?}");
    }

    let mut expected = taken_from_the_world(&db, &Definition::from_toml(&toml).unwrap());
    for &(item, amount) in STARTER_KIT {
        add(&mut expected, item, (amount * PLAYERS) as i64);
    }
    for recipe in recipes() {
        let times = successes.get(&recipe.name).copied().unwrap_or(0);
        add(&mut expected, &recipe.name, times * i64::from(recipe.makes));
        for stack in recipe.ingredients {
            add(&mut expected, &stack.item, -times * i64::from(stack.amount));
        }
    }
    expected.retain(|_, amount| *amount != 0);
    let mut held = Ledger::new();
    for stack in db.owner().rows::<Inventory>("SELECT * FROM inventory") {
        add(&mut held, &stack.item, stack.amount as i64);
    }
    assert_eq!(held, expected, "after {successes:?}");
    assert_no_panic(&db);
}
