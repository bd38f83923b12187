//! What a player holds, and their attacks, uses and named actions.

use std::cell::RefCell;
use std::rc::Rc;

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_sim::{Action, ActionTarget, Aimed, Command, Hooks, Result, Sim, Target, Verb};

use crate::garden::{FIELD, Garden, Memory, beside};

const THINGS: &str = "
rules.actions_per_second = 1000
items = [
    { name = 'bow', use = 'shoot', range = 20 },
    { name = 'knife', range = 1, cool_down = 1 },
]
actions = [{ name = 'wave', key = 'b', range = 9, cool_down = 60 }]
entities = [{ id = 0, name = 'deer', shape = [{ size = [1, 1, 1] }] }]";

#[derive(Clone, Default)]
struct Heard(Rc<RefCell<Vec<String>>>);

impl Hooks<Memory> for Heard {
    fn on_action(&self, _: &Sim<Memory>, action: &Action<&'static str>) -> Result {
        let aimed = match &action.aimed {
            Aimed::Block(_, block) => &block.name,
            Aimed::Entity(_, kind) => &kind.name,
            Aimed::Player(player) => player.id,
            _ => "nothing",
        };
        let (verb, item) = (action.verb, action.item.unwrap_or("hand"));
        self.0.borrow_mut().push(format!("{verb:?} {item} {aimed}"));
        Ok(())
    }
}

fn range() -> (Garden, Heard) {
    let (mut garden, heard) = (
        Garden::field_with(THINGS, &["ann", "bob"]),
        Heard::default(),
    );
    garden.hooks = Box::new(heard.clone());
    for item in ["bow", "knife", "pebble"] {
        garden.give("ann", item, 1);
    }
    (garden, heard)
}

fn hold(item: &str) -> Command {
    Command::Hold(Some(item.to_owned()))
}

fn on(verb: Verb, target: Target) -> Command {
    Command::Perform(verb, ActionTarget::Thing(target))
}

fn wave(target: ActionTarget) -> Command {
    Command::Perform(Verb::Named("wave".to_owned()), target)
}

#[test]
fn the_hook_gets_the_verb_the_item_and_what_is_aimed_at() {
    let (garden, heard) = range();
    let deer = Target::Entity(garden.spawn("deer", beside(FIELD, 20, 0)).id);
    garden.stand("bob", beside(FIELD, -9, 0));
    garden.must("ann", on(Verb::Attack, Target::Block(FIELD.below())));
    garden.must("ann", hold("bow"));
    garden.must("ann", on(Verb::UseItem, deer));
    garden.must("ann", wave(ActionTarget::Player("bob".to_owned())));
    garden.must("ann", hold("pebble"));
    garden.must("ann", Command::Perform(Verb::Attack, ActionTarget::Nothing));
    assert_eq!(
        *heard.0.borrow(),
        [
            "Attack hand grass",
            "UseItem bow deer",
            "Named(\"wave\") bow bob",
            "Attack pebble nothing"
        ]
    );
}

#[test]
fn nobody_holds_or_uses_what_they_do_not_have() {
    let (garden, _) = range();
    let use_it = || Command::Perform(Verb::UseItem, ActionTarget::Nothing);
    assert!(garden.refusal("bob", hold("bow")).contains("bow"));
    garden.must("ann", hold("knife"));
    let nothing = "you hold nothing that has a use";
    assert_eq!(garden.refusal("ann", use_it()), nothing);
    garden.must("ann", hold("bow"));
    garden.arrange(|sim| sim.take_items("ann", "bow", 1));
    assert_eq!(garden.arrange(|sim| Ok(sim.held_item("ann"))), None);
    assert_eq!(garden.refusal("ann", use_it()), nothing);
    let unknown = Command::Perform(Verb::Named("weave".to_owned()), ActionTarget::Nothing);
    assert!(garden.refusal("ann", unknown).contains("weave"));
}

#[test]
fn nothing_is_hit_beyond_the_range_or_through_a_wall() {
    let (mut garden, heard) = range();
    let [near, far] = [15, 21].map(|east| garden.spawn("deer", beside(FIELD, east, 0)).id);
    garden.must("ann", hold("bow"));
    assert!(
        garden
            .run("ann", on(Verb::UseItem, Target::Entity(far)))
            .is_err()
    );
    garden.stand("bob", beside(FIELD, 8, 0));
    garden.wait(2.0);
    let wall = |south, up| VoxelCoordinates::new(FIELD.x + 5, FIELD.y + up, FIELD.z + south);
    garden.fill(wall(-4, 0), wall(4, 6), "glass");
    assert!(
        garden
            .run("ann", on(Verb::UseItem, Target::Entity(near)))
            .is_err()
    );
    for player in ["bob", "ann", "nobody"] {
        assert!(
            garden
                .run("ann", wave(ActionTarget::Player(player.to_owned())))
                .is_err()
        );
    }
    assert!(heard.0.borrow().is_empty());
}

#[test]
fn a_hit_counts_where_a_running_deer_was_within_the_last_second() {
    let (mut garden, _) = range();
    let deer = garden.spawn("deer", beside(FIELD, 20, 0)).id;
    garden.must("ann", hold("bow"));
    garden.arrange(|sim| sim.step_entities(0, &[(deer, HexDirection::East); 4]));
    garden.wait(0.99);
    garden.must("ann", on(Verb::UseItem, Target::Entity(deer)));
    garden.wait(0.02);
    assert!(
        garden
            .run("ann", on(Verb::UseItem, Target::Entity(deer)))
            .is_err()
    );
}

#[test]
fn a_cool_down_outlasts_a_change_of_hands_and_early_calls_gain_nothing() {
    let (mut garden, heard) = range();
    let stab = || Command::Perform(Verb::Attack, ActionTarget::Nothing);
    for _ in 0..300 {
        garden.must("ann", hold("knife"));
        let _ = garden.run("ann", stab());
        garden.wait(0.1);
    }
    assert_eq!(heard.0.borrow().len(), 31);
    garden.must("ann", hold("bow"));
    garden.wait(0.1);
    garden.must("ann", hold("knife"));
    assert_eq!(
        garden.refusal("ann", stab()),
        "too fast: that is ready again in 1 s"
    );
    garden.must("ann", wave(ActionTarget::Nothing));
    let refusal = garden.refusal("ann", wave(ActionTarget::Nothing));
    assert_eq!(refusal, "too fast: that is ready again in 60 s");
}

#[test]
fn changing_hands_has_a_rate() {
    let (garden, _) = range();
    let allowed = (0..100).filter(|_| garden.run("ann", hold("bow")).is_ok());
    assert_eq!(allowed.count(), 20);
}
