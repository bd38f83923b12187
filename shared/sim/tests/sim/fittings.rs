//! Doors and ladders.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_sim::{Command, Dimension, Steering, Store, Target, Timestamp, Walker};
use hexfall_world::{BlockRow, Input};

use crate::garden::{FIELD, Garden, beside, place};

const THINGS: &str = "
rules = { actions_per_second = 1000, speed = 100, flowing_water = true }
entities = [{ id = 0, name = 'wolf', shape = [{ size = [1, 1, 1] }] }]";

/// The gap in the west wall of a stone cell with no other opening.
const GAP: VoxelCoordinates = VoxelCoordinates::new(FIELD.x + 2, FIELD.y, FIELD.z);
const INSIDE: VoxelCoordinates = VoxelCoordinates::new(GAP.x + 1, GAP.y, GAP.z);
const SWING: Command = Command::Use(Target::Block(GAP));

fn doorway() -> Garden {
    let garden = Garden::field_with(THINGS, &["ann", "bob"]);
    let corner = |east, up, south| VoxelCoordinates::new(GAP.x + east, GAP.y + up, GAP.z + south);
    garden.fill(corner(0, 0, -3), corner(6, 4, 3), "stone");
    garden.fill(GAP, beside(GAP, 3, 2), "air");
    garden.give("ann", "door", 1);
    garden
}

fn with_door() -> Garden {
    let garden = doorway();
    garden.must("ann", place(GAP.above(), "wooden_door"));
    garden
}

fn sunlight_inside(garden: &Garden) -> u8 {
    let light = garden.arrange(|sim| Ok(sim.world(0)?.voxels().light(INSIDE)?));
    light.sunlight()
}

#[test]
fn a_door_is_one_item_that_fills_its_gap_and_goes_as_one() {
    let garden = with_door();
    let column = || [0, 1, 2, 3].map(|up| garden.block(beside(GAP, 0, up)));
    assert_eq!(
        column(),
        ["wooden_door", "wooden_door", "wooden_door", "stone"]
    );
    assert_eq!(garden.items("ann"), "");
    garden.must("bob", SWING);
    garden.must("bob", Command::Dig(beside(GAP, 0, 2)));
    assert_eq!(column(), ["air", "air", "air", "stone"]);
    assert_eq!(garden.items("bob"), "1 door");
}

#[test]
fn light_and_bodies_pass_a_door_only_while_it_is_open() {
    let garden = doorway();
    let daylight = sunlight_inside(&garden);
    garden.must("ann", place(GAP, "wooden_door"));
    let shut = garden.rows();
    garden.stand("ann", beside(GAP, -1, 0));
    assert_eq!(sunlight_inside(&garden), 0);
    assert!(garden.run("ann", Command::Move(GAP)).is_err());
    garden.must("ann", SWING);
    assert_eq!((daylight, sunlight_inside(&garden)), (13, 13));
    garden.must("ann", Command::Move(GAP));
    garden.must("ann", Command::Move(INSIDE));
    garden.must("ann", SWING);
    assert!(garden.rows() == shut);
}

#[test]
fn a_door_shuts_on_no_player_and_no_entity() {
    let garden = with_door();
    garden.must("ann", SWING);
    garden.stand("bob", GAP);
    for player in ["ann", "bob"] {
        assert!(garden.run(player, SWING).is_err());
    }
    garden.stand("bob", FIELD);
    let wolf = garden.spawn("wolf", GAP);
    assert!(garden.attempt(|sim| sim.set_door(0, GAP, false)).is_err());
    garden.arrange(|sim| sim.remove_entity(wolf.id));
    garden.must("bob", SWING);
    assert_eq!(sunlight_inside(&garden), 0);
}

#[test]
fn a_shut_door_holds_water_back_and_the_room_drains_behind_it() {
    let garden = with_door();
    let spring = beside(GAP, 3, 0);
    let corner = |east, south| VoxelCoordinates::new(GAP.x + east, GAP.y, GAP.z + south);
    garden.fill(corner(-3, -1), corner(-1, 1), "stone");
    garden.fill(corner(-2, 0), corner(-1, 0), "air");
    garden.fill(spring, spring, "water");
    garden.stand("ann", FIELD);
    let is_wet = || garden.block(beside(GAP, -1, 0)) == "water";
    assert!(!is_wet());
    garden.must("ann", SWING);
    assert!(is_wet());
    assert_eq!(garden.block(GAP), "wooden_door");
    garden.must("ann", SWING);
    assert!(!is_wet());
}

#[test]
fn an_undo_takes_a_door_away_whoever_has_swung_it_and_brings_a_dug_one_back() {
    let garden = doorway();
    let before = garden.rows();
    garden.must("ann", place(GAP, "wooden_door"));
    garden.must("bob", SWING);
    let open = garden.rows();
    garden.must("bob", Command::Dig(GAP));
    garden.undo("bob", Timestamp(0));
    assert!(garden.rows() == open);
    garden.undo("ann", Timestamp(0));
    assert!(garden.rows() == before);
    assert_eq!([garden.items("ann"), garden.items("bob")], ["1 door", ""]);
}

#[test]
fn a_door_needs_a_floor_and_a_gap_and_a_ladder_a_wall() {
    let garden = doorway();
    garden.give("ann", "ladder", 1);
    garden.fill(GAP.above(), GAP.above(), "stone");
    for (at, block, cause) in [
        (GAP, "wooden_door", "a door needs a gap two voxels high"),
        (beside(FIELD, 1, 4), "wooden_door", "a door needs a floor"),
        (
            beside(FIELD, -2, 0),
            "wooden_ladder",
            "a ladder needs a wall",
        ),
    ] {
        assert_eq!(garden.refusal("ann", place(at, block)), cause);
    }
}

#[test]
fn walking_into_a_ladder_climbs_the_wall() {
    let climb = |has_ladder| {
        let mut garden = Garden::field(&["ann"]);
        let corner =
            |east, up, south| VoxelCoordinates::new(GAP.x + east, GAP.y + up, GAP.z + south);
        garden.fill(corner(0, 0, -8), corner(24, 7, 8), "stone");
        if has_ladder {
            let foot = beside(GAP, -1, 0);
            garden.arrange(|sim| sim.set_fitting(0, "wooden_ladder", foot, 8, HexDirection::East));
        }
        for _ in 0..20 {
            garden.wait(0.2);
            let walker = Walker::of(
                &garden.store.player("ann").unwrap(),
                garden.store.walker("ann"),
            );
            let inputs = [Input {
                way: [127, 0],
                keys: 0,
            }; 4];
            garden.arrange(|sim| sim.steer("ann", &Steering::new(walker.tick, &inputs, [0.0; 2])));
        }
        garden.feet("ann").y - FIELD.y
    };
    assert_eq!([climb(false), climb(true)], [0, 8]);
}

#[test]
fn a_path_goes_through_priced_blocks_only_where_that_is_cheaper() {
    let garden = doorway();
    garden.fill(GAP, beside(GAP, 0, 2), "planks");
    let wolf = garden.spawn("wolf", FIELD).id;
    let path = |goal, price: u32| {
        let prices = |block: &BlockRow| Some(if block.name == "planks" { 1 } else { price });
        garden.arrange(|sim| sim.find_path_through(wolf, goal, 2000, &prices))
    };
    assert!(
        !garden
            .arrange(|sim| sim.find_path(wolf, INSIDE, 500))
            .is_complete
    );
    let through = path(INSIDE, 50);
    assert_eq!((through.steps.len(), through.is_complete), (3, true));
    assert_eq!(through.obstacles, [(1, GAP), (1, GAP.above())]);
    let behind = beside(GAP, 8, 0);
    assert_eq!(path(behind, 50).obstacles, []);
    assert_eq!(path(behind, 0).obstacles.len(), 14);
}
