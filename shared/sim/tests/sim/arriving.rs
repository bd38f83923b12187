use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Command, Hooks, Pose, Refusal, Result, Sim, Store};

use crate::garden::{self, ADMIN, FIELD, Garden, Memory, beside};

fn join(name: &str) -> Command {
    Command::Join(name.to_owned())
}

struct Welcome;

impl Hooks<Memory> for Welcome {
    fn on_join(&self, sim: &Sim<Memory>, player: &'static str, is_newcomer: bool) -> Result {
        sim.give_items(player, if is_newcomer { "kit" } else { "visit" }, 1)
    }
}

#[test]
fn a_player_is_new_once_and_resumes_where_they_were_under_the_new_name() {
    let mut garden = Garden::with(&[]);
    garden.hooks = Box::new(Welcome);
    assert_eq!(
        garden.refusal("ann", join(" \u{200d}")),
        "a name must not be blank"
    );
    garden.must("ann", join("Ann"));
    let next = beside(garden::plan().start(), 1, 0);
    garden.must("ann", Command::Move(next));
    garden.must("ann", join(" 雨 "));
    let ann = garden.store.player("ann").unwrap();
    assert_eq!((ann.name.as_str(), ann.feet), ("雨", next));
    assert_eq!(garden.items("ann"), "1 kit, 1 visit");
}

#[test]
fn a_join_with_no_world_leaves_the_player_a_newcomer() {
    let mut garden = Garden::with(&[]);
    (garden.store, garden.hooks) = (Memory::new(), Box::new(Welcome));
    assert_eq!(garden.run("ann", join("Ann")), Err(Refusal::NoWorld(0)));
    garden.store.set_world(7, garden::plan(), garden.now);
    garden.must("ann", join("Ann"));
    assert_eq!(garden.store.player("ann").unwrap().dimension, 7);
    assert_eq!(
        (garden.items("ann").as_str(), garden.store.chunks().len()),
        ("1 kit", 1)
    );
}

#[test]
fn each_dimension_keeps_the_place_where_a_player_left_it() {
    let garden = Garden::with(&["ann"]);
    garden.store.set_world(1, garden::plan(), garden.now);
    let start = garden.feet("ann");
    garden.must("ann", Command::Move(beside(start, 1, 0)));
    assert_eq!(
        garden.run("ann", Command::EnterDimension(0)),
        Err(Refusal::AlreadyThere(0))
    );
    assert_eq!(
        garden.run("ann", Command::EnterDimension(2)),
        Err(Refusal::NoWorld(2))
    );

    garden.must("ann", Command::EnterDimension(1));
    assert_eq!(garden.feet("ann"), start);
    garden.arrange(|sim| sim.set_blocks(0, &[(beside(start, 1, 0), "stone")]));
    garden.must("ann", Command::EnterDimension(0));
    assert_eq!(garden.feet("ann"), beside(start, 2, 0));
}

#[test]
fn a_pose_is_brought_into_range_and_a_step_keeps_only_its_gaze() {
    let garden = Garden::with(&["ann"]);
    let pose = |offset_x, yaw, pitch| Pose {
        offset_x,
        offset_z: 0.0,
        yaw,
        pitch,
    };
    let set = |pose| garden.run("ann", Command::SetPose(pose));
    assert_eq!(
        set(pose(f32::NAN, 0.0, 0.0)),
        Err(Refusal::OffsetTooLarge { most: 0.6 })
    );
    assert_eq!(
        set(pose(0.0, f32::INFINITY, 0.0)),
        Err(Refusal::AngleNotFinite)
    );

    use std::f32::consts::{FRAC_PI_2, PI};
    set(pose(0.5, -PI, 9.0)).unwrap();
    assert_eq!(
        garden.store.player("ann").unwrap().pose,
        pose(0.5, PI, FRAC_PI_2)
    );
    garden.must("ann", Command::Move(beside(garden.feet("ann"), 1, 0)));
    assert_eq!(
        garden.store.player("ann").unwrap().pose,
        pose(0.0, PI, FRAC_PI_2)
    );
}

#[test]
fn a_newcomer_stands_on_open_ground_whatever_was_done_to_the_start() {
    let spoilings = [
        (-30, -1, "air"),
        (0, 20, "stone"),
        (3, 3, "glass"),
        (0, 5, "water"),
    ];
    for (low, high, block) in spoilings {
        let garden = Garden::field(&["ann"]);
        garden.must("ann", Command::ReturnToStart);
        let start = garden.feet("ann");
        garden.fill(beside(start, 0, low), beside(start, 0, high), block);
        garden.must("bob", join("Bob"));
        let feet = garden.feet("bob");
        assert_eq!(
            (feet.y, feet.to_hex().distance_to(start.to_hex())),
            (8, 1),
            "{block}"
        );
    }
}

#[test]
fn a_newcomer_is_not_put_in_a_walled_yard() {
    let garden = Garden::field(&["ann"]);
    garden.must("ann", Command::ReturnToStart);
    let start = garden.feet("ann");
    let corner = |by, up| VoxelCoordinates::new(start.x + by, start.y + up, start.z + by);
    garden.fill(corner(-2, 0), corner(2, 9), "stone");
    garden.fill(corner(-1, 0), corner(1, 9), "air");
    garden.must("bob", join("Bob"));
    let feet = garden.feet("bob");
    assert_eq!((feet.y, feet.to_hex().distance_to(start.to_hex())), (8, 3));
}

#[test]
fn nothing_that_players_may_dig_moves_the_start() {
    let garden = Garden::field(&["ann"]);
    garden.must("ann", Command::ReturnToStart);
    let start = garden.feet("ann");
    for cell in start
        .to_hex()
        .within(7)
        .filter(|cell| cell.distance_to(start.to_hex()) > 4)
    {
        garden.fill(
            VoxelCoordinates::from_hex(cell, -20),
            VoxelCoordinates::from_hex(cell, 7),
            "air",
        );
    }
    garden.must("bob", join("Bob"));
    assert_eq!(garden.feet("bob"), start);
}

#[test]
fn nobody_is_put_in_a_house_whose_wall_or_floor_is_built_on_them() {
    let at = VoxelCoordinates::new;
    let garden = Garden::field(&["ann", "bob"]);
    garden.store.set_world(1, garden::plan(), garden.now);
    garden.stand("ann", at(30, 8, 20));
    garden.must("ann", Command::EnterDimension(1));
    garden.fill(at(30, 8, 18), at(34, 11, 22), "glass");
    garden.fill(at(31, 8, 19), at(33, 9, 21), "air");
    garden.must("ann", Command::EnterDimension(0));
    assert_eq!(garden.feet("ann"), at(29, 8, 20));

    garden.stand("bob", at(40, 8, 40));
    garden.fill(at(38, 10, 38), at(42, 20, 42), "stone");
    garden.fill(at(39, 14, 39), at(41, 16, 41), "air");
    garden.fill(at(40, 8, 40), at(40, 9, 40), "stone");
    assert_eq!(garden.feet("bob"), at(41, 8, 40));
}

#[test]
fn a_sealed_in_player_can_return_to_the_start_twice_a_minute() {
    let mut garden = Garden::field(&["ann", "bob"]);
    garden.must("bob", Command::ReturnToStart);
    let cell = beside(FIELD, 0, -20);
    garden.fill(cell, cell.above(), "air");
    garden.stand("ann", cell);
    assert_eq!(garden.feet("ann"), cell);
    garden.must("ann", Command::ReturnToStart);
    assert_eq!(garden.feet("ann"), garden.feet("bob"));

    garden.wait(10.5);
    let refusal = garden.refusal("ann", Command::ReturnToStart);
    assert_eq!(
        refusal,
        "too fast: you can return to the start again in 20 s"
    );
    garden.wait(19.6);
    garden.must("ann", Command::ReturnToStart);
}

#[test]
fn a_player_whose_place_is_built_over_comes_back_outside_the_building() {
    let at = VoxelCoordinates::new;
    let comebacks: [fn(&Garden); 2] = [
        |garden| garden.set_online("ann", true),
        |garden| garden.must("ann", join("Ann")),
    ];
    for come_back in comebacks {
        let mut garden = Garden::field(&["ann"]);
        garden.stand("ann", at(40, 8, 40));
        garden.set_online("ann", false);
        garden.wait(300.0);
        garden.fill(at(38, 8, 38), at(42, 20, 42), "stone");
        garden.fill(at(39, 14, 39), at(41, 16, 41), "air");
        come_back(&garden);
        let feet = garden.feet("ann");
        assert_eq!((feet.y, feet.distance_to(at(40, 8, 40))), (8, 3));
    }
}

#[test]
fn a_closed_dimension_lets_only_admins_in_and_keeps_those_who_are_there() {
    let garden = Garden::with(&["ann", ADMIN]);
    garden.store.set_world(1, garden::plan(), garden.now);
    garden.store.set_open(0, false);
    garden.must("ann", join("Ann"));
    garden.must("bob", join("Bob"));
    let dimensions = ["ann", "bob"].map(|id| garden.store.player(id).unwrap().dimension);
    assert_eq!(dimensions, [0, 1]);
    assert_eq!(
        garden.refusal("bob", Command::EnterDimension(0)),
        "dimension 0 is closed"
    );

    garden.store.set_open(1, false);
    assert_eq!(garden.run("cy", join("Cy")), Err(Refusal::Closed(0)));
    garden.must(ADMIN, Command::EnterDimension(1));
}

#[test]
fn a_chunk_lists_only_the_last_eight_who_left_and_anybody_who_is_back() {
    let mut garden = Garden::with(&[]);
    let ids = Vec::from_iter((0..20).map(|number| &*format!("{number:02}").leak()));
    for &id in &ids {
        garden.must(id, join(id));
        garden.set_online(id, false);
        garden.wait(1.0);
    }
    garden.set_online(ids[3], true);
    let listed = garden
        .store
        .players_in(garden.store.player(ids[0]).unwrap().chunk());
    let listed = Vec::from_iter(listed.iter().map(|player| player.id));
    assert_eq!(listed, [&ids[3..4], &ids[12..]].concat());
}
