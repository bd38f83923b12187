//! The module as a client on the Rust SDK sees it.

use std::sync::Barrier;
use std::thread;

use anyhow::Result;
use hexfall::bindings::*;
use hexfall::net::{Connection, NetError, RemoteWorld};
use hexfall_e2e::{Bound, Database};
use hexfall_hex::HexDirection;
use spacetimedb_sdk::Table;

use crate::tables::{self, origin};

#[test]
fn a_subscriber_sees_a_world_made_and_a_node_harvested() -> Result<()> {
    let database = Database::start();
    let mut client = database.connect(database.owner());
    let streamed = [
        "terrain_chunk",
        "terrain_cell",
        "resource_node",
        "chunk_light",
        "section_light",
    ];
    client
        .subscribe(streamed.map(|table| format!("SELECT * FROM {table} WHERE chunk_id = 4004")))?;
    client.subscribe(
        ["world_status", "inventory", "harvest_result"]
            .map(|table| format!("SELECT * FROM {table}")),
    )?;

    client.call(|call| call.generate_world(42, 8, 8))?;
    client.wait_until("ready", |db| {
        db.world_status().iter().any(|row| row.phase == "ready")
    })?;
    client.call(|call| call.get_chunk_data(3, 4))?;

    let db = client.db();
    let chunk = db.terrain_chunk().chunk_id().find(&4004).unwrap();
    assert_eq!(
        (chunk.chunk_x, chunk.chunk_z, chunk.generation_seed),
        (3, 4, 42)
    );
    assert_eq!(
        (db.terrain_cell().count(), db.chunk_light().count()),
        (1024, 1)
    );
    for cell in db.terrain_cell().iter() {
        assert_eq!(cell.id, 4004 * 1024 + u64::from(cell.cell_index));
        assert_eq!(
            cell.elevation,
            chunk.elevation[usize::from(cell.cell_index)]
        );
    }
    assert!(db.section_light().count() > 0);

    let node = db
        .resource_node()
        .iter()
        .find(|node| node.current_amount > 5)
        .unwrap();
    client.call(|call| call.harvest_resource(node.id, 5))?;

    // The rows arrive with the answer, in one transaction.
    let db = client.db();
    let left = node.current_amount - 5;
    assert_eq!(
        db.resource_node()
            .id()
            .find(&node.id)
            .unwrap()
            .current_amount,
        left
    );
    let result = db
        .harvest_result()
        .identity()
        .find(&client.identity())
        .unwrap();
    assert_eq!(
        (result.resource_id, result.harvested, result.remaining),
        (node.id, 5, left)
    );
    let held: Vec<_> = db
        .inventory()
        .iter()
        .map(|row| (row.item, row.amount))
        .collect();
    assert_eq!(held, [(result.item, 5)]);
    Ok(())
}

#[test]
fn a_remote_world_is_not_taken_for_the_one_made_in_its_place() -> Result<()> {
    let database = Database::with_world("flat", 1, 1, 1);
    let mut world = RemoteWorld::open(database.connect(database.owner()), 0)?;
    world.refresh()?;

    let client = world.connection();
    client.call(|call| call.delete_world(0))?;
    client.wait_until("deletion", |db| db.world_status().count() == 0)?;
    client.call(|call| call.generate_world(1, 1, 1))?;
    let refusal = world.refresh().unwrap_err().to_string();
    assert!(refusal.ends_with("has been deleted"), "{refusal}");
    Ok(())
}

#[test]
fn eight_clients_racing_for_one_node_gain_exactly_what_it_lost() -> Result<()> {
    const UNITS: u64 = 1003;
    let rich = format!(
        "extends = 'default'\nrules.actions_per_second = 10000\n[[resources]]\nname = 'oak'\namount = {UNITS}"
    );
    let database = Database::with_definition(&rich, 42, 8, 8);
    let owner = database.owner();
    let oaks = format!("SELECT * FROM resource_node WHERE current_amount = {UNITS}");
    let oak = owner.rows::<ResourceNode>(&oaks).remove(0);

    let players: Vec<_> = (0..8).map(|_| database.join("racer")).collect();
    let mut racers = Vec::new();
    for player in &players {
        database.teleport(player, origin(&oak).neighbor(HexDirection::East));
        racers.push(database.connect(player));
    }
    let wood = || {
        let rows = owner.rows::<Inventory>("SELECT * FROM inventory WHERE item = 'wood'");
        let held = |id| {
            rows.iter()
                .find(|row| row.owner == id)
                .map_or(0, |row| row.amount)
        };
        players
            .iter()
            .map(|player| held(player.sdk_identity()))
            .collect::<Vec<_>>()
    };
    let before = wood();

    let start = &Barrier::new(racers.len());
    let told: Vec<u64> = thread::scope(|scope| {
        let running = Vec::from_iter(
            racers
                .into_iter()
                .map(|racer| scope.spawn(move || race(racer, oak.id, start))),
        );
        running
            .into_iter()
            .map(|racer| racer.join().unwrap())
            .collect::<Result<_>>()
    })?;

    let gained: Vec<_> = wood()
        .iter()
        .zip(before)
        .map(|(now, before)| now - before)
        .collect();
    assert_eq!(gained, told);
    assert_eq!(gained.iter().sum::<u64>(), UNITS);
    assert!(
        gained.iter().filter(|&&units| units > 0).count() > 1,
        "no race: {gained:?}"
    );
    let node = tables::node(&database, oak.id);
    assert_eq!((node.current_amount, node.is_depleted), (0, true));
    Ok(())
}

/// Harvests until the node is empty, and reports the sum of what `harvest_result` said.
fn race(mut client: Connection, node: u64, start: &Barrier) -> Result<u64> {
    let me = client.identity();
    client.subscribe([format!(
        "SELECT * FROM harvest_result WHERE identity = 0x{}",
        me.to_hex()
    )])?;
    start.wait();

    let mut told = 0;
    loop {
        match client.call(|call| call.harvest_resource(node, 2)) {
            Ok(()) => {
                let results = client.db().harvest_result();
                told += results.identity().find(&me).unwrap().harvested;
            }
            Err(NetError::Refused(reason)) if reason.contains("is depleted") => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(u64::from(told))
}
