//! Containers: nothing is made, lost or stranded.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{
    Command, Holder, Hooks, ItemStack, PanelPart, Refusal, Result, Sim, Store, Target, Timestamp,
    Use,
};
use hexfall_worldgen::seed::Key;

use crate::garden::{FIELD, Garden, Memory, beside, place};

const THINGS: &str = "
rules.actions_per_second = 1000
blocks = [{ id = 100, name = 'chest', slots = 2, cost = { chest = 1 } }]
entities = [{ id = 0, name = 'mule', slots = 1, shape = [{ size = [1, 1, 1] }] }]";

const SPOT: VoxelCoordinates = VoxelCoordinates::new(FIELD.x + 2, FIELD.y, FIELD.z);
const CHEST: Holder = Holder::Block(0, SPOT);
const OPEN: Command = Command::Use(Target::Block(SPOT));
const EVER: Timestamp = Timestamp(0);

/// Cy has placed the chest. Ann has it open, with 6 of her 10 gold in it.
fn cellar() -> Garden {
    let garden = Garden::field_with(THINGS, &["ann", "bob", "cy"]);
    garden.give("cy", "chest", 1);
    garden.must("cy", place(SPOT, "chest"));
    garden.give("ann", "gold", 10);
    garden.must("ann", OPEN);
    garden.must("ann", store("gold", 6));
    garden
}

fn stack(item: &str, amount: u32) -> ItemStack {
    let item = item.to_owned();
    ItemStack { item, amount }
}

fn store(item: &str, amount: u32) -> Command {
    Command::Store(stack(item, amount))
}

fn take(item: &str, amount: u32) -> Command {
    Command::Take(stack(item, amount))
}

fn window(garden: &Garden, player: &'static str) -> Option<String> {
    let words = |part: &PanelPart| match part {
        PanelPart::Item { item, amount } => format!("{amount} {item}"),
        other => format!("{other:?}"),
    };
    let parts = garden.store.screen(player).panel?.parts;
    Some(Vec::from_iter(parts.iter().map(words)).join(", "))
}

#[test]
fn two_at_one_chest_see_each_others_changes_and_take_nothing_twice() {
    let garden = cellar();
    assert_eq!(
        garden.refusal("bob", take("gold", 1)),
        "that is not open any more"
    );
    garden.must("bob", OPEN);
    garden.must("bob", take("gold", 4));
    assert_eq!(window(&garden, "ann").unwrap(), "2 gold");
    let refusal = garden.refusal("ann", take("gold", 6));
    assert_eq!(refusal, "there are only 2 of \"gold\" in it");
    assert!(garden.run("ann", store("gold", 5)).is_err());
    assert!(garden.run("ann", store("gold", 0)).is_err());
    garden.must("ann", store("gold", 4));
    assert_eq!(window(&garden, "bob").unwrap(), "6 gold");
    garden.stand("bob", beside(FIELD, 20, 0));
    assert!(garden.run("bob", take("gold", 1)).is_err());
    garden.must("ann", take("gold", 1));
    assert_eq!(window(&garden, "bob"), None);
}

#[test]
fn a_container_holds_as_many_kinds_as_it_has_slots() {
    let garden = cellar();
    garden.give("ann", "wood", 1);
    garden.give("ann", "iron", 1);
    garden.must("ann", store("wood", 1));
    let refusal = garden.refusal("ann", store("iron", 1));
    assert_eq!(
        refusal,
        "there is no room for that; it holds 2 kinds of item"
    );
    assert_eq!(garden.items("ann"), "4 gold, 1 iron");
}

#[test]
fn a_lock_holds_against_opening_digging_and_a_window_that_was_open_before() {
    struct Lock(Rc<Cell<bool>>);
    impl Hooks<Memory> for Lock {
        fn before_open(&self, _: &Sim<Memory>, _: &Use<&'static str>) -> Result {
            (!self.0.get()).then_some(()).ok_or(Refusal::Muted)
        }
    }
    let (mut garden, is_locked) = (cellar(), Rc::default());
    garden.hooks = Box::new(Lock(Rc::clone(&is_locked)));
    garden.must("bob", OPEN);
    is_locked.set(true);
    for command in [take("gold", 1), OPEN, Command::Dig(SPOT)] {
        assert!(matches!(garden.run("bob", command), Err(Refusal::Muted)));
    }
}

#[test]
fn an_undo_returns_a_theft_to_the_chest_or_else_to_its_victim() {
    for is_chest_gone in [false, true] {
        let garden = cellar();
        garden.must("bob", OPEN);
        garden.must("bob", take("gold", 5));
        if is_chest_gone {
            garden.must("cy", Command::Dig(SPOT));
        }
        assert_eq!(garden.undo("bob", EVER), [1, 0, 0]);
        let expected = [("4 gold", Some("6 gold")), ("10 gold", None)][usize::from(is_chest_gone)];
        assert_eq!(
            (&*garden.items("ann"), window(&garden, "ann").as_deref()),
            expected
        );
        assert_eq!(garden.items("bob"), "");
    }
}

#[test]
fn however_a_chest_goes_its_contents_go_back_and_the_next_is_empty() {
    let ways: [fn(&Garden); 4] = [
        |garden| garden.must("bob", Command::Dig(SPOT)),
        |garden| _ = garden.undo("cy", EVER),
        |garden| _ = garden.reset(ChunkCoordinates::from_hex(SPOT.to_hex(), 0)),
        |garden| garden.fill(SPOT, SPOT, "air"),
    ];
    for way in ways {
        let garden = cellar();
        way(&garden);
        assert_eq!(
            (&*garden.items("ann"), window(&garden, "ann")),
            ("10 gold", None)
        );
        garden.fill(SPOT, SPOT, "chest");
        assert_eq!(garden.arrange(|sim| sim.container_items(CHEST)), []);
    }
}

#[test]
fn the_games_own_stock_goes_to_whoever_digs_the_chest_up_until_that_is_undone() {
    let garden = cellar();
    garden.arrange(|sim| sim.put_in_container(CHEST, "ruby", 3, None));
    garden.must("bob", Command::Dig(SPOT));
    assert_eq!(garden.items("bob"), "1 chest, 3 ruby");
    garden.undo("bob", EVER);
    assert_eq!(garden.items("bob"), "");
    let contents = garden.arrange(|sim| sim.container_items(CHEST));
    assert_eq!(contents, [("ruby".to_owned(), 3)]);
}

#[test]
fn an_entity_carries_goods_which_go_back_when_it_is_removed() {
    let garden = cellar();
    let mule = garden.spawn("mule", beside(FIELD, -2, 0)).id;
    garden.arrange(|sim| sim.set_entity_name(mule, Some("Dobbin")));
    garden.must("ann", Command::Use(Target::Entity(mule)));
    garden.must("ann", store("gold", 4));
    assert_eq!(garden.store.screen("ann").panel.unwrap().title, "Dobbin");
    garden.arrange(|sim| sim.remove_entity(mule));
    assert_eq!(
        (&*garden.items("ann"), window(&garden, "ann")),
        ("4 gold", None)
    );
}

#[test]
fn the_accounts_balance_over_random_play_with_undos_and_resets() {
    const PLAYERS: [&str; 3] = ["ann", "bob", "cy"];
    let mut done = BTreeMap::<_, u32>::new();
    for seed in 0..12 {
        let mut garden = cellar();
        garden.give("bob", "gold", 10);
        for step in 0..150 {
            let draw = |name, bound| Key::new(seed, name).with(step).below(bound) as usize;
            let (player, amount) = (PLAYERS[draw("who", 3)], 1 + draw("amount", 4) as u32);
            let (what, outcome) = match draw("what", 20) {
                0..5 => ("open", garden.run(player, OPEN)),
                5..10 => ("store", garden.run(player, store("gold", amount))),
                10..15 => ("take", garden.run(player, take("gold", amount))),
                15 => ("dig", garden.run(player, Command::Dig(SPOT))),
                16 => {
                    garden.undo(player, Timestamp(garden.now.0 - 5_000_000));
                    ("undo", Ok(()))
                }
                17 if draw("reset", 4) == 0 => {
                    garden.reset(ChunkCoordinates::from_hex(SPOT.to_hex(), 0));
                    ("reset", Ok(()))
                }
                _ => {
                    garden.give(player, "chest", 1);
                    ("place", garden.run(player, place(SPOT, "chest")))
                }
            };
            *done.entry(what).or_default() += u32::from(outcome.is_ok());
            garden.wait(0.5);
            let held = PLAYERS.map(|id| garden.store.item_count(id, "gold"));
            let owed = PLAYERS.map(|id| garden.store.debt(id, "gold"));
            let stored = garden
                .attempt(|sim| sim.container_items(CHEST))
                .unwrap_or_default();
            let total: u64 = stored.iter().map(|it| it.1).chain(held).sum();
            assert_eq!(
                total,
                20 + owed.iter().sum::<u64>(),
                "seed {seed}, step {step}: {what}"
            );
        }
    }
    assert!(
        done.len() == 7 && done.values().all(|&times| times > 10),
        "{done:?}"
    );
}
