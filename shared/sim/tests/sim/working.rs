//! Tools and time, and hooks that change what they were called for.

use hexfall_hex::HexDirection;
use hexfall_sim::{Command, Harvest, Hooks, Move, MoveCause, Result, Sim, Target};

use crate::garden::{ADMIN, BOULDER, FIELD, Garden, Memory, beside, harvest, place};

#[test]
fn a_dig_takes_one_of_its_tools_and_all_of_its_time_on_that_very_block() {
    let grass = "blocks = [{ name = 'grass', tool = ['spade', 'hoe'], seconds = 2 }]";
    let mut field = Garden::field_with(grass, &["ann"]);
    let [first, second, third] = [1, 2, 3].map(|east| beside(FIELD, east, -1));
    assert_eq!(
        field.refusal("ann", Command::Dig(first)),
        "you need a tool for the grass: spade or hoe"
    );
    field.arrange(|sim| sim.give_items("ann", "hoe", 1));
    field.must("ann", Command::StartWork(Target::Block(first)));
    field.wait(1.99);
    assert_eq!(
        field.refusal("ann", Command::Dig(first)),
        "too fast: the grass takes 2 s"
    );
    field.wait(0.02);
    assert_eq!(
        field.refusal("ann", Command::Dig(second)),
        "the grass takes 2 s: call start_work first"
    );
    field.must("ann", Command::Dig(first));
    field.must(ADMIN, Command::Dig(third));
    assert_eq!(field.items("ann"), "1 dirt, 1 hoe");
}

#[test]
fn a_node_is_spawned_in_place_of_a_plant_but_not_in_a_pit_or_on_another() {
    let field = Garden::field_with(
        "resources = [{ id = 0, name = 'post', shape = [{ block = 'wood' }] }]",
        &["ann"],
    );
    let spawn = |at| {
        field
            .attempt(|sim| sim.spawn_node(0, "post", at, HexDirection::East))
            .is_ok()
    };
    let (spot, pit) = (beside(FIELD, 1, 0), beside(FIELD, -1, -1));
    field.arrange(|sim| sim.give_items("ann", "torch", 1));
    field.must("ann", place(spot, "torch"));
    field.must("ann", Command::Dig(pit));
    assert_eq!(
        [spot, spot, spot.above(), pit].map(spawn),
        [true, false, false, false]
    );
    assert_eq!(field.block(spot), "wood");
}

struct Meddler;

impl Hooks<Memory> for Meddler {
    fn before_move(&self, sim: &Sim<Memory>, movement: &Move<&'static str>) -> Result {
        match movement.cause {
            MoveCause::Step => sim.teleport(movement.player, 0, beside(movement.from, 3, 0)),
            _ => Ok(()),
        }
    }

    fn before_harvest(&self, sim: &Sim<Memory>, harvest: &Harvest<&'static str>) -> Result {
        sim.remove_node(harvest.resource_id)
    }
}

#[test]
fn what_a_hook_changes_is_not_overwritten() {
    let mut garden = Garden::with(&["ann"]);
    garden.hooks = Box::new(Meddler);
    let (start, boulder) = (garden.feet("ann"), garden.nearest(BOULDER));
    garden.must("ann", Command::Move(beside(start, -1, 0)));
    assert_eq!(garden.feet("ann"), beside(start, 3, 0));
    assert!(
        garden
            .refusal(ADMIN, harvest(boulder, 1))
            .starts_with("unknown resource")
    );
    assert_eq!(garden.nearest(BOULDER), boulder);
}
