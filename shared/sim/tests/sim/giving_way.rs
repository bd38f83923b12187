//! Small plants and torches, when players dig and build round them.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_sim::{Command, Refusal, Target, Timestamp};

use crate::garden::{FIELD, Garden, beside, place};

const KINDS: &str = "
rules.actions_per_second = 1000
resources = [
    { id = 0, name = 'tuft', type = 'plant', item = 'fiber', amount = 1, respawn_seconds = 9, shape = [{ block = 'tall_grass' }] },
    { id = 1, name = 'old_oak', type = 'tree', item = 'wood', amount = 1, respawn_seconds = 9, shape = [{ block = 'wood', y = [0, 3] }] },
]
blocks = [{ name = 'stone', seconds = 2, faster = { pick = 2, drill = 8 } }]";
const SPOT: VoxelCoordinates = VoxelCoordinates::new(FIELD.x + 2, FIELD.y, FIELD.z);

fn field_with(kind: &str) -> (Garden, Command) {
    let field = Garden::field_with(KINDS, &["ann"]);
    let resource_id = field.arrange(|sim| {
        sim.give_items("ann", "dirt", 2)?;
        sim.give_items("ann", "torch", 2)?;
        sim.spawn_node(0, kind, SPOT, HexDirection::East)
    });
    (
        field,
        Command::Harvest {
            resource_id,
            amount: 1,
        },
    )
}

#[test]
fn a_small_plant_gives_way_to_digging_and_building_and_returns_after_an_undo() {
    for (command, blocks, items) in [
        (
            Command::Dig(SPOT),
            ["grass", "air"],
            "2 dirt, 1 fiber, 2 torch",
        ),
        (
            Command::Dig(SPOT.below()),
            ["air", "air"],
            "3 dirt, 2 torch",
        ),
        (place(SPOT, "dirt"), ["grass", "dirt"], "1 dirt, 2 torch"),
        (place(SPOT, "torch"), ["grass", "torch"], "2 dirt, 1 torch"),
    ] {
        let (mut field, _) = field_with("tuft");
        let look = |field: &Garden| {
            (
                [SPOT.below(), SPOT].map(|at| field.block(at)),
                field.items("ann"),
            )
        };
        let before = look(&field);
        field.must("ann", command);
        assert_eq!(look(&field), (blocks.map(String::from), items.into()));
        field.undo("ann", Timestamp(0));
        field.wait(10.0);
        assert_eq!(look(&field), before);
    }
}

#[test]
fn the_ground_of_a_harvested_plant_is_dug_and_that_of_a_felled_tree_says_why_not() {
    let words = ["tuft", "old_oak"].map(|kind| {
        let (field, harvest) = field_with(kind);
        field.must("ann", harvest);
        let refusal = field.run("ann", Command::Dig(SPOT.below())).err();
        refusal.map(|it| [it.to_string(), it.in_plain_words()])
    });
    let exact = "the old_oak will grow back on (12, 7, 12), which cannot be dug";
    assert_eq!(
        words,
        [
            None,
            Some([exact, "the old oak is going to grow back here"].map(String::from))
        ]
    );
}

#[test]
fn a_torch_comes_down_with_the_last_thing_that_holds_it() {
    let (field, fell) = field_with("old_oak");
    let (on_the_trunk, on_the_ground) = (beside(SPOT, -1, 2), beside(FIELD, -2, 0));
    for command in [
        place(on_the_trunk, "torch"),
        place(on_the_ground, "torch"),
        place(beside(FIELD, -3, 0), "dirt"),
    ] {
        field.must("ann", command);
    }
    let torches = || [on_the_trunk, on_the_ground].map(|at| field.block(at) == "torch");
    field.must("ann", Command::Dig(on_the_ground.below()));
    assert_eq!(torches(), [true, true]);
    field.must("ann", fell);
    field.must("ann", Command::Dig(beside(FIELD, -3, 0)));
    assert_eq!(
        (torches(), field.items("ann").as_str()),
        ([false; 2], "3 dirt, 2 torch, 1 wood")
    );
    assert_eq!(field.undo("ann", Timestamp(0)), [8, 0, 0]);
    assert_eq!(field.items("ann"), "2 dirt, 2 torch");
}

#[test]
fn a_builder_rises_through_their_own_torch_and_gets_it_back() {
    let (field, _) = field_with("tuft");
    for block in ["torch", "dirt"] {
        field.must("ann", place(FIELD, block));
    }
    assert_eq!(
        (field.feet("ann"), field.items("ann").as_str()),
        (FIELD.above(), "1 dirt, 2 torch")
    );
}

#[test]
fn the_best_tool_that_is_held_sets_the_time() {
    for (tools, seconds) in [(&[][..], 2.0), (&["pick"], 1.0), (&["pick", "drill"], 0.25)] {
        let (mut field, _) = field_with("tuft");
        let rock = beside(FIELD, 1, 0);
        field.fill(rock, rock, "stone");
        field.arrange(|sim| {
            tools
                .iter()
                .try_for_each(|tool| sim.give_items("ann", tool, 1))
        });
        field.must("ann", Command::StartWork(Target::Block(rock)));
        field.wait(seconds - 0.01);
        assert!(matches!(
            field.run("ann", Command::Dig(rock)),
            Err(Refusal::Unfinished { .. })
        ));
        field.wait(0.02);
        field.must("ann", Command::Dig(rock));
    }
}
