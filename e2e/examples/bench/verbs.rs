//! What a game's own verbs cost, each with little and with as much as it may have.
//!
//! Each is the median of 200 round trips of an SDK client, on the test game.

use anyhow::Result;
use hexfall::bindings::call_world;
use hexfall_e2e::{Database, programs};
use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{ActionTarget, Command, ItemStack, Target, Verb};
use hexfall_wire::{Call, Request};
use serde_json::json;

use crate::report;
use crate::timing::{self, median_of};
use crate::worlds::SEED;

const DEFINITION: &str = "extends = 'flat'
rules.actions_per_second = 10000
items = [{ name = 'bow', use = 'shoot', range = 64 }]
blocks = [{ id = 100, name = 'chest', slots = 64 }]
entities = [{ id = 0, name = 'deer', shape = [{ size = [1, 1, 1] }] }]";
const FEET: VoxelCoordinates = VoxelCoordinates::new(10, 8, 12);
const CHEST: VoxelCoordinates = VoxelCoordinates::new(8, 8, 12);
const DOOR: VoxelCoordinates = VoxelCoordinates::new(10, 8, 10);

pub fn run() -> Result<()> {
    let db = Database::of_game(programs::test_game());
    db.define("range", DEFINITION);
    db.generate(0, "range", SEED, 4, 4);
    db.put(CHEST, "chest");
    let arrive = |name: &str| {
        let player = db.join(name);
        player.go_online();
        db.teleport(&player, FEET);
        for (item, amount) in [("bow", 1), ("door", 1), ("gold", 9)] {
            db.give(&player, item, amount);
        }
        let opened = player.use_target(hexfall_testing::Target::Block(CHEST));
        opened
            .map(|()| (player.screen(), player).1)
            .map_err(anyhow::Error::msg)
    };
    let ann = arrive("Ann")?;
    (ann.hold("bow").and(ann.place(DOOR, "wooden_door"))).map_err(anyhow::Error::msg)?;
    db.owner()
        .must("probe", json!(["spawn deer 12 8 12; spawn deer 74 8 12"]));
    let mut connection = db.connect(&ann);
    let mut time = |measure: &str, requests: &[Request]| -> Result<()> {
        let mut turn = 0;
        let seconds = median_of(200, || {
            let (serial, walk, request) = (0, None, requests[turn % requests.len()].clone());
            let bytes = Call {
                serial,
                walk,
                request,
            }
            .to_bytes();
            turn += 1;
            timing::time(|| Ok(connection.call(|reducers| reducers.call_world(bytes))?))
        })?;
        report::noted(measure, format!("{:.2} ms", seconds * 1e3));
        Ok(())
    };

    time("A session's call that does nothing", &[Request::Walk])?;
    for (deer, cells) in db.entities("deer", FEET).iter().zip([2, 64]) {
        let shot = Command::Perform(Verb::UseItem, ActionTarget::Thing(Target::Entity(deer.id)));
        time(
            &format!("A shot from {cells} cells"),
            &[Request::Command(shot)],
        )?;
    }
    time(
        "A door's swing",
        &[Request::Command(Command::Use(Target::Block(DOOR)))],
    )?;
    let (item, amount) = ("gold".to_owned(), 1);
    let moves = [Command::Store, Command::Take].map(|verb| {
        let item = item.clone();
        Request::Command(verb(ItemStack { item, amount }))
    });
    time("A move through an empty chest's window", &moves)?;
    let stock = String::from_iter((1..64).map(|kind| format!("stock kind{kind} 8 8 12 5;")));
    db.owner().must("probe", json!([stock]));
    let _onlookers = Result::<Vec<_>>::from_iter((0..20).map(|_| arrive("Bob")))?;
    time("The same with 64 kinds of item, and 20 who look on", &moves)
}
