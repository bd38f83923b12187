use hexfall_sim::{Command, Hooks, Pose, Refusal, Result, Sim, Store};

use crate::garden::{self, Garden, Memory, beside};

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
    assert_eq!(garden.feet("ann"), beside(start, 1, 1));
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
