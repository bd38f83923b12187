//! A long random run by players who get in each other's way, audited from the tables alone.
//!
//! `HEXFALL_ECONOMY_STEPS` sets how many calls each player makes in a round.

use std::collections::BTreeMap;

use hexfall::bindings::{ResourceNode, SectionEdit};
use hexfall_e2e::{Bound, Caller, Database, wait_until};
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
const ROUNDS: u64 = 4;

/// Nothing else grows back, so that the audit knows all that does.
const SHRUB: &str =
    "[[resources]]\nid = 3\nname = 'shrub'\ntype = 'tree'\nitem = 'wood'\namount = 5
respawn_seconds = 1\nspawns = [{ biome = 'plain', spawn_chance = 0.01 }]";
const BLOCKS: [&str; 7] = ["torch", "dirt", "stone", "wood", "planks", "bricks", "lamp"];

/// Counts by name: of items, or of the calls that succeeded.
type Ledger = BTreeMap<String, i64>;

fn add(ledger: &mut Ledger, name: &str, amount: i64) {
    *ledger.entry(name.to_owned()).or_default() += amount;
}

/// Plays at random, and counts each reducer's successes.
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

/// What the players hold, less what they owe.
fn held(db: &Database) -> Ledger {
    let mut ledger = Ledger::new();
    for (table, sign) in [("inventory", 1), ("world_debt", -1)] {
        for row in db.owner().sql(&format!("SELECT * FROM {table}")) {
            let (item, amount) = (row["item"].as_str(), row["amount"].as_i64());
            add(&mut ledger, item.unwrap(), sign * amount.unwrap());
        }
    }
    ledger
}

/// Counts twelfths of raw items, so that a craft changes nothing.
fn in_raw_twelfths(items: impl IntoIterator<Item = (String, i64)>) -> Ledger {
    let (mut raw, recipes) = (Ledger::new(), recipes());
    let mut left = Vec::from_iter(items.into_iter().map(|(item, amount)| (item, 12 * amount)));
    while let Some((item, amount)) = left.pop() {
        match recipes.iter().find(|recipe| recipe.name == item) {
            Some(recipe) => left.extend(recipe.ingredients.iter().map(|stack| {
                (
                    stack.item.clone(),
                    amount * i64::from(stack.amount) / i64::from(recipe.makes),
                )
            })),
            None => add(&mut raw, &item, amount),
        }
    }
    raw.retain(|_, amount| *amount != 0);
    raw
}

/// What the players have beyond what the world has given up.
fn surplus(db: &Database, definition: &Definition) -> Ledger {
    let taken = taken_from_the_world(db, definition).into_iter();
    in_raw_twelfths(taken.map(|(item, amount)| (item, -amount)).chain(held(db)))
}

#[track_caller]
fn assert_no_more(after: &Ledger, before: &Ledger) {
    let count = |ledger: &Ledger, item| ledger.get(item).copied().unwrap_or(0);
    let mut items = after.keys().chain(before.keys());
    let is_no_more = items.all(|item| count(after, item) <= count(before, item));
    assert!(is_no_more, "{before:?} became {after:?}");
}

/// Everybody plays at once. Gives what [`play`] counts.
fn play_together(db: &Database, players: &[Caller], nodes: &[ResourceNode], round: u64) -> Ledger {
    let steps = std::env::var("HEXFALL_ECONOMY_STEPS").map_or(180, |steps| steps.parse().unwrap());
    let mut successes = Ledger::new();
    std::thread::scope(|scope| {
        let run = |(seed, player)| scope.spawn(move || play(db, player, nodes, seed, steps));
        for player in Vec::from_iter((round * PLAYERS..).zip(players).map(run)) {
            for (name, count) in player.join().unwrap() {
                add(&mut successes, &name, count);
            }
        }
    });
    for reducer in ["dig", "place_block", "harvest_resource", "craft", "move_to"] {
        assert!(successes[reducer] >= 5, "too idle a run: {successes:?}");
    }
    successes
}

/// Each fells a shrub far from the play, and it returns.
fn fell_shrubs(db: &Database, players: &[Caller]) {
    let shrubs = db.nodes("shrub", db.start_of(0));
    for (player, shrub) in players.iter().zip(shrubs.iter().rev()) {
        db.teleport(player, garden::beside(shrub.at, 0, 9));
        player.harvest(shrub.id, 5).unwrap();
        db.teleport(player, db.start_of(0));
    }
    wait_until("the shrubs", || db.count("pending_respawn") == 0);
}

#[test]
fn every_item_is_accounted_for_through_play_respawns_resets_and_undos() {
    let toml =
        garden::definition(BRISK).replace("respawn_seconds = 1", "respawn_seconds = 'never'");
    let (db, definition) = (
        garden::open_with(&(toml.clone() + SHRUB), 2),
        Definition::from_toml(&(toml + SHRUB)).unwrap(),
    );
    let mut nodes: Vec<ResourceNode> = db.owner().rows("SELECT * FROM resource_node");
    nodes.retain(|node| [TREE, BOULDER].contains(&node.resource_def_id));
    nodes.retain(|node| tables::origin(node).distance_to(db.start_of(0)) < 24);
    nodes.sort_by_key(|node| node.id);
    let players = Vec::from_iter((0..PLAYERS).map(|_| db.join("Ann")));
    let kits = STARTER_KIT.iter();
    let kits = in_raw_twelfths(kits.map(|&(item, n)| (item.to_owned(), (n * PLAYERS) as i64)));
    let (mut expected, mut restored) = (kits.clone(), 0);

    for round in 0..ROUNDS {
        fell_shrubs(&db, &players);
        add(&mut expected, "wood", 12 * 5 * PLAYERS as i64);
        expected.retain(|_, amount| *amount != 0);
        let successes = play_together(&db, &players, &nodes[round as usize..], round);
        assert_eq!(surplus(&db, &definition), expected, "after {successes:?}");

        if round % 2 == 1 {
            let (before, x) = (held(&db), round / 2 % 2);
            db.owner().must("reset_region", json!([0, x, 0, x, 1]));
            db.wait_for_jobs();
            assert_eq!(held(&db), before);
        }
        let before = surplus(&db, &definition);
        restored += db.undo(&players[round as usize % players.len()])[0];
        expected = surplus(&db, &definition);
        assert_no_more(&expected, &before);
    }
    assert!(restored > 100, "only {restored} changes were undone");

    // One player's change may lie on another's.
    while players.iter().map(|player| db.undo(player)[0]).sum::<u64>() > 0 {}
    assert_no_more(&surplus(&db, &definition), &expected);
    assert_no_more(&in_raw_twelfths(held(&db)), &kits);
    assert_no_panic(&db);
}
