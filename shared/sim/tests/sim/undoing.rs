use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, HexDirection};
use hexfall_sim::{Command, Edit, HistoryLimit, Hooks, Recipe, Result, Sim, Store, Timestamp};

use crate::garden::{ADMIN, BOULDER, FIELD, Garden, Memory, TREE, beside, harvest, place};

const EVER: Timestamp = Timestamp(0);

#[test]
fn an_undo_puts_back_blocks_light_and_items() {
    let mut garden = Garden::field(&["ann"]);
    garden.arrange(|sim| sim.give_items("ann", "torch", 10));
    let (before, since) = (garden.rows(), garden.now);
    for _ in 0..10 {
        let ground = garden.feet("ann").below();
        garden.must("ann", Command::Dig(ground));
        garden.must("ann", Command::Dig(beside(ground, 1, 0)));
        garden.must("ann", place(beside(ground, 1, 0), "torch"));
        garden.wait(1.0);
    }
    assert_eq!(garden.undo("ann", since), [30, 0, 0]);
    assert!(garden.rows() == before);
    assert_eq!(
        (garden.items("ann").as_str(), garden.feet("ann")),
        ("10 torch", FIELD)
    );
}

#[test]
fn an_undo_leaves_older_changes_and_the_later_work_of_others() {
    let mut garden = Garden::field(&["ann", "bob"]);
    let [old, own, refilled, redug, scripted] =
        [1, 2, 3, -1, -2].map(|east| beside(FIELD, east, -1));
    garden.must("ann", Command::Dig(old));
    garden.wait(60.0);
    let since = garden.now;
    for at in [own, refilled, redug, scripted] {
        garden.must("ann", Command::Dig(at));
    }
    garden.arrange(|sim| sim.give_items("bob", "stone", 2));
    garden.must("bob", place(refilled, "stone"));
    garden.must("bob", place(redug, "stone"));
    garden.must("bob", Command::Dig(redug));
    garden.fill(scripted, scripted, "air");

    garden.undo("ann", since);
    let blocks = || [old, own, refilled, redug, scripted].map(|at| garden.block(at));
    assert_eq!(blocks(), ["air", "grass", "stone", "air", "air"]);
    assert_eq!(garden.items("ann"), "4 dirt");

    garden.undo("bob", since);
    garden.undo("ann", since);
    assert_eq!(blocks(), ["air", "grass", "grass", "grass", "air"]);
    assert_eq!(
        [garden.items("ann"), garden.items("bob")],
        ["2 dirt", "2 stone"]
    );
}

#[test]
fn an_undo_rebuilds_what_a_player_dug_out_of_another_players_house() {
    let garden = Garden::field(&["ann", "bob"]);
    let wall = beside(FIELD, 2, 0);
    garden.arrange(|sim| sim.give_items("bob", "stone", 1));
    garden.must("bob", place(wall, "stone"));
    garden.must("ann", Command::Dig(wall));
    garden.undo("ann", garden.now);
    assert_eq!([garden.block(wall), garden.items("ann")], ["stone", ""]);
}

#[test]
fn an_undo_returns_harvests_to_their_nodes_even_those_that_never_respawn() {
    let mut garden = Garden::with(&[]);
    let before = garden.rows();
    garden.must(ADMIN, harvest(garden.nearest(BOULDER), 2));
    garden.must(ADMIN, harvest(garden.nearest(TREE), 2));
    garden.must(ADMIN, harvest(garden.nearest(TREE), 4));
    garden.undo(ADMIN, garden.now);
    assert!(garden.rows() == before);
    assert_eq!(garden.items(ADMIN), "");

    garden.must(ADMIN, harvest(garden.nearest(TREE), 1));
    garden.wait(1000.0);
    assert_eq!(
        garden.nearest(TREE).amount,
        5,
        "the first felling has no respawn left over"
    );
}

struct Limited(HistoryLimit);

impl Hooks<Memory> for Limited {
    fn history_limit(&self) -> HistoryLimit {
        self.0
    }
}

#[test]
fn nobody_pushes_out_anothers_history_and_an_undo_counts_what_is_gone() {
    let mut garden = Garden::field(&["ann", "bob"]);
    garden.hooks = Box::new(Limited(HistoryLimit {
        changes: 100,
        ..HistoryLimit::default()
    }));
    let [hole, pit, busy] = [
        beside(FIELD, 1, -1),
        beside(FIELD, 2, -1),
        beside(FIELD, -2, 0),
    ];
    garden.must("ann", Command::Dig(hole));
    garden.must("bob", Command::Dig(pit));
    garden.arrange(|sim| sim.give_items("bob", "torch", 1));
    for _ in 0..255 {
        garden.must("bob", place(busy, "torch"));
        garden.must("bob", Command::Dig(busy));
        garden.wait(1.0);
    }
    assert_eq!(garden.undo("ann", EVER), [1, 0, 0]);
    assert_eq!(garden.undo("bob", garden.now), [0, 0, 0]);
    assert_eq!(garden.undo("bob", EVER), [100, 0, 411]);
    assert_eq!([garden.block(hole), garden.block(pit)], ["grass", "air"]);
}

#[test]
fn the_history_lasts_a_week() {
    let mut garden = Garden::field(&["ann"]);
    let [first, second] = [1, 2].map(|east| beside(FIELD, east, -1));
    let day = Duration::from_secs(24 * 3600).as_secs_f64();
    garden.must("ann", Command::Dig(first));
    garden.wait(day);
    garden.must("ann", Command::Dig(second));
    garden.wait(6.9 * day);
    assert_eq!(garden.store.last_change_at(0, first), None);
    assert_eq!(garden.undo("ann", EVER), [1, 0, 1]);
    assert_eq!(
        [garden.block(first), garden.block(second)],
        ["air", "grass"]
    );
}

/// One in which the admin has felled a tree of 6 wood, and can make 4 planks of each.
fn felled() -> Garden {
    let garden = Garden::with(&[]);
    garden.arrange(|sim| sim.set_recipes(vec![Recipe::new("planks", 4, &[("wood", 1)])]));
    garden.must(ADMIN, harvest(garden.nearest(TREE), 6));
    garden
}

#[test]
fn a_harvest_is_taken_back_even_after_its_tree_has_returned() {
    let mut garden = felled();
    garden.wait(101.0);
    assert_eq!(garden.undo(ADMIN, EVER), [1, 0, 0]);
    assert_eq!(
        (garden.items(ADMIN), garden.nearest(TREE).amount),
        (String::new(), 6)
    );
}

#[test]
fn an_undo_follows_crafts_and_what_is_no_longer_held_is_owed() {
    let garden = felled();
    (0..6).for_each(|_| garden.must(ADMIN, Command::Craft("planks".into())));
    garden.arrange(|sim| sim.take_items(ADMIN, "planks", 6));
    assert_eq!(garden.undo(ADMIN, EVER), [5, 2, 0]);
    assert_eq!(
        (garden.items(ADMIN), garden.nearest(TREE).amount),
        ("2 planks".into(), 6)
    );
    assert_eq!(garden.store.debt(ADMIN, "wood"), 2);

    garden.must(ADMIN, harvest(garden.nearest(TREE), 3));
    assert_eq!(garden.items(ADMIN), "2 planks, 1 wood");
    assert_eq!(garden.store.debt(ADMIN, "wood"), 0);
}

#[test]
fn a_node_that_never_returns_gains_no_unit_from_an_undo_that_is_blocked() {
    let mut garden = Garden::with(&["ann"]);
    let boulder = garden.nearest(BOULDER);
    garden.stand("ann", beside(boulder.resource.origin, 1, 0));
    garden.must("ann", harvest(boulder, 1));
    garden.must(ADMIN, harvest(boulder, 1));
    garden.stand("ann", boulder.resource.origin);
    assert_eq!(garden.undo(ADMIN, EVER), [0, 1, 0]);
    garden.stand("ann", beside(boulder.resource.origin, 1, 0));
    garden.wait(60.0);
    assert_eq!(garden.undo(ADMIN, EVER), [1, 0, 0]);
    assert_eq!(
        (garden.nearest(BOULDER).amount, garden.items(ADMIN)),
        (1, String::new())
    );
}

#[test]
fn ground_that_a_reset_has_put_back_is_not_kept_as_well() {
    let garden = Garden::field(&["ann"]);
    let [hole, wall] = [beside(FIELD, 1, -1), beside(FIELD, 2, 0)];
    garden.arrange(|sim| sim.give_items("ann", "stone", 1));
    garden.must("ann", Command::Dig(hole));
    garden.must("ann", place(wall, "stone"));
    garden.reset(ChunkCoordinates::new(0, 0, 0));
    assert_eq!(garden.undo("ann", EVER), [1, 1, 0]);
    assert_eq!([garden.items("ann"), garden.block(wall)], ["", "air"]);
}

/// Glass blows up the voxel east of it and the nearest boulder, leaves a sheep, and earns a medal.
struct Blasting(u64);

impl Hooks<Memory> for Blasting {
    fn before_edit(&self, sim: &Sim<Memory>, edit: &Edit<&'static str>) -> Result {
        sim.give_items(edit.by, "ribbon", u64::from(edit.block.name == "glass"))
    }

    fn after_edit(&self, sim: &Sim<Memory>, edit: &Edit<&'static str>) -> Result {
        if edit.block.name == "glass" {
            sim.set_blocks(0, &[(beside(edit.at, 1, 0), "air")])?;
            sim.remove_node(self.0)?;
            sim.spawn_entity(0, "sheep", edit.at.above())?;
            sim.give_items(edit.by, "medal", 1)?;
        }
        Ok(())
    }
}

#[test]
fn what_a_hook_makes_of_an_act_is_undone_with_it() {
    let sheep = "[[entities]]\nid = 0\nname = 'sheep'\nshape = [{ color = '#eee', at = [0, 0, 0], size = [1, 1, 1] }]";
    let mut garden = Garden::with_more(sheep, &[]);
    garden.hooks = Box::new(Blasting(garden.nearest(BOULDER).resource.id));
    let (glass, wall) = (beside(FIELD, 0, 20), beside(FIELD, 1, 20));
    garden.arrange(|sim| sim.set_natural_blocks(0, &[(wall, "grass")]));
    garden.arrange(|sim| sim.give_items(ADMIN, "glass", 1));
    let before = garden.rows();
    garden.must(ADMIN, place(glass, "glass"));
    assert_eq!(garden.items(ADMIN), "1 medal, 1 ribbon");

    assert_eq!(garden.undo(ADMIN, EVER), [6, 0, 0]);
    assert!(garden.rows() == before);
    assert_eq!(garden.arrange(|sim| sim.entities_near(0, glass, 64)), []);
    garden.must(ADMIN, Command::Dig(wall));
    assert_eq!(garden.items(ADMIN), "1 dirt, 1 glass");
}

#[test]
fn a_node_that_takes_the_place_of_a_players_plant_is_undone_with_them() {
    let garden = Garden::with(&[]);
    let spot = beside(FIELD, 0, 20);
    garden.fill(spot.below(), spot.below(), "stone");
    garden.arrange(|sim| sim.give_items(ADMIN, "torch", 1));
    let before = garden.rows();
    garden.must(ADMIN, place(spot, "torch"));
    garden.arrange(|sim| sim.spawn_node(0, "tree", spot, HexDirection::East));
    assert_eq!(garden.undo(ADMIN, EVER), [3, 0, 0]);
    assert!(garden.rows() == before);
    assert_eq!(garden.items(ADMIN), "1 torch");
}

#[test]
fn an_undo_refunds_nothing_that_has_passed_to_another_player() {
    let mut garden = Garden::field(&["ann", "bob"]);
    let [first, second, busy] = [1, 2, -2].map(|east| beside(FIELD, east, 0));
    garden.arrange(|sim| sim.give_items("ann", "stone", 1));
    garden.arrange(|sim| sim.give_items("ann", "torch", 1));
    let since = garden.now;
    garden.must("ann", place(first, "stone"));
    for _ in 0..10 {
        garden.must("ann", place(busy, "torch"));
        garden.must("ann", Command::Dig(busy));
        garden.wait(1.0);
    }
    garden.must("ann", Command::Dig(first));
    garden.must("ann", place(second, "stone"));
    garden.must("bob", Command::Dig(second));
    assert_eq!(garden.undo("ann", since), [22, 1, 0]);
    assert_eq!(
        [garden.items("ann"), garden.items("bob")],
        ["1 torch", "1 stone"]
    );
}
