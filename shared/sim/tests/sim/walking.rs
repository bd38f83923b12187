//! What no inputs can gain, and what a game hears of them and can do to a player.

use std::cell::RefCell;
use std::rc::Rc;

use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_sim::{
    Command, Dimension, Hooks, Move, MoveCause, Pose, Refusal, Result, Sim, Steering, Store, Walker,
};
use hexfall_world::Input;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::garden::{FIELD, Garden, Memory, beside};

const EAST: Input = input(127, 0);
const JUMP: Input = input(0, Input::UP);
const STILL: Input = input(0, 0);

const fn input(east: i8, keys: u8) -> Input {
    Input {
        way: [east, 0],
        keys,
    }
}

type Heard = Rc<RefCell<Vec<(MoveCause, i32, i32, u32)>>>;

/// Notes each move, and then does what it is given.
struct Listener<F>(Heard, F);

impl<F: Fn(&Sim<Memory>, &Move<&'static str>) -> Result> Hooks<Memory> for Listener<F> {
    fn after_move(&self, sim: &Sim<Memory>, movement: &Move<&'static str>) -> Result {
        let Move {
            cause, to, fallen, ..
        } = *movement;
        self.0
            .borrow_mut()
            .push((cause, to.x - FIELD.x, to.y - FIELD.y, fallen));
        self.1(sim, movement)
    }
}

fn listen(
    garden: &mut Garden,
    then: impl Fn(&Sim<Memory>, &Move<&'static str>) -> Result + 'static,
) -> Heard {
    let heard = Heard::default();
    garden.hooks = Box::new(Listener(Rc::clone(&heard), then));
    heard
}

fn walker(garden: &Garden) -> Walker {
    Walker::of(
        &garden.store.player("ann").unwrap(),
        garden.store.walker("ann"),
    )
}

fn steer(garden: &Garden, input: Input, ticks: usize) -> Result {
    let steering = Steering::new(walker(garden).tick, &vec![input; ticks], [1.0, 0.0]);
    garden.attempt(|sim| sim.steer("ann", &steering))
}

/// Holds an input for so many fifths of a second, as a client would.
fn hold(garden: &mut Garden, input: Input, batches: u32) {
    for _ in 0..batches {
        garden.wait(0.2);
        steer(garden, input, 4).unwrap();
    }
}

fn east_of_the_field(garden: &Garden) -> f64 {
    walker(garden).stance.position().x - Point::on_floor_of(FIELD).x
}

#[test]
fn the_game_hears_of_each_cell_and_of_the_height_of_a_fall() {
    let mut garden = Garden::field(&["ann"]);
    garden.fill(beside(FIELD, 2, -7), beside(FIELD, 2, -1), "air");
    let heard = listen(&mut garden, |_, _| Ok(()));
    hold(&mut garden, JUMP, 1);
    hold(&mut garden, STILL, 3);
    hold(&mut garden, EAST, 6);
    let (step, fall) = (MoveCause::Step, MoveCause::Fall);
    assert_eq!(
        *heard.borrow(),
        [
            (fall, 0, 0, 3),
            (step, 1, 0, 0),
            (step, 2, -1, 0),
            (fall, 2, -7, 7)
        ]
    );
    let ann = garden.store.player("ann").unwrap();
    assert_eq!((ann.feet, ann.pose.yaw), (beside(FIELD, 2, -7), 1.0));
    assert!((0.1..0.2).contains(&ann.pose.offset_x), "{:?}", ann.pose);
}

#[test]
fn a_batch_that_comes_again_is_taken_once() {
    let [once, twice] = [false, true].map(|repeats| {
        let garden = Garden::field(&["ann"]);
        for ticks in [4, 8].into_iter().skip(usize::from(!repeats)) {
            garden.arrange(|sim| sim.steer("ann", &Steering::new(0, &vec![EAST; ticks], [0.0; 2])));
        }
        walker(&garden)
    });
    assert_eq!(once, twice);
}

#[test]
fn no_mixture_of_inputs_steps_poses_joins_and_silence_outruns_the_rules() {
    for (seed, rules) in (0..40).zip(["sprint = 1.3", "sprint = 1.5"].iter().cycle()) {
        let mut garden = Garden::field_with(&format!("rules.speed = 3\nrules.{rules}"), &["ann"]);
        let fastest =
            3.0 * (0.77 * garden.arrange(|sim| Ok(sim.world(0)?.rules().sprint))).max(1.0);
        let (mut random, mut seconds) = (ChaCha8Rng::seed_from_u64(seed), 0.0);
        garden.wait(1000.0);
        // It may spend what it has saved, and then no more.
        while garden
            .run("ann", Command::Move(beside(garden.feet("ann"), 1, 0)))
            .is_ok()
        {}
        let from = east_of_the_field(&garden);
        assert_eq!(from, 8.0);
        while seconds < 9.0 {
            let offset = walker(&garden).stance.offset().x;
            let pose = Pose {
                offset_x: 0.6,
                ..Pose::default()
            };
            let _ = match random.next_u32() % (3 + seed as u32 % 4) {
                // A step is best from the near side of a cell.
                0 if offset < 0.0 => {
                    garden.run("ann", Command::Move(beside(garden.feet("ann"), 1, 0)))
                }
                0..3 => steer(&garden, input(127, Input::SPRINT), 1 + seed as usize % 5),
                3 => garden.run("ann", Command::SetPose(pose)),
                4 => garden.run("ann", Command::Join("ann".into())),
                _ => steer(&garden, input(127, Input::SPRINT | Input::UP), 32),
            };
            let pause = f64::from(random.next_u32() % 40) / 1000.0;
            garden.wait(pause);
            seconds += pause;
            let gone = east_of_the_field(&garden) - from;
            assert!(
                gone <= fastest * seconds + 0.01,
                "seed {seed}: {gone} in {seconds} s"
            );
        }
        assert!(east_of_the_field(&garden) - from > 20.0, "seed {seed}");
    }
}

#[test]
fn a_long_rest_saves_one_second() {
    let mut garden = Garden::field(&["ann"]);
    garden.wait(60.0);
    steer(&garden, EAST, 32).unwrap();
    assert!(matches!(steer(&garden, EAST, 1), Err(Refusal::TooFast(_))));
    assert!(matches!(
        steer(&garden, EAST, 33),
        Err(Refusal::TooLarge { .. })
    ));
    assert_eq!(garden.feet("ann"), beside(FIELD, 4, 0));
}

#[test]
fn nobody_hangs_in_the_air_or_climbs_from_it_or_escapes_a_fall() {
    let tricks: [fn(&Garden) -> Result; 5] = [
        |_| Ok(()),
        |garden| steer(garden, STILL, 0),
        |garden| garden.run("ann", Command::Join("ann".into())),
        |garden| garden.run("ann", Command::SetPose(Pose::default())),
        |garden| match garden.feet("ann").y > FIELD.y {
            true => garden.run("ann", Command::Move(beside(garden.feet("ann"), 1, 2))),
            false => Ok(()),
        },
    ];
    for (number, trick) in tricks.into_iter().enumerate() {
        let mut garden = Garden::field(&["ann"]);
        garden.fill(beside(FIELD, 1, 0), beside(FIELD, 1, 4), "stone");
        let heard = listen(&mut garden, |_, _| Ok(()));
        steer(&garden, JUMP, 6).unwrap();
        assert_eq!(garden.feet("ann"), beside(FIELD, 0, 3));
        for _ in 0..24 {
            let _ = trick(&garden);
            garden.wait(0.05);
        }
        assert_eq!(garden.feet("ann"), FIELD, "{number}");
        assert_eq!(*heard.borrow(), [(MoveCause::Fall, 0, 0, 3)], "{number}");
    }
}

#[test]
fn one_whose_ground_goes_falls_by_their_inputs_or_without_them() {
    for is_silent in [false, true] {
        let mut garden = Garden::field(&["ann"]);
        hold(&mut garden, STILL, 1);
        let heard = listen(&mut garden, |_, _| Ok(()));
        garden.fill(beside(FIELD, 0, -9), FIELD.below(), "air");
        assert_eq!(garden.feet("ann"), FIELD);
        match is_silent {
            true => garden.wait(1.0),
            false => hold(&mut garden, STILL, 3),
        }
        assert_eq!(*heard.borrow(), [(MoveCause::Fall, 0, -9, 9)]);
    }
}

#[test]
fn a_walk_goes_on_from_a_portal_and_is_undone_by_a_refusal() {
    let mut garden = Garden::field(&["ann"]);
    listen(&mut garden, |sim, movement| match movement.to.x - FIELD.x {
        1 => sim.teleport("ann", 0, beside(FIELD, 10, 0)),
        13 => Err(Refusal::Game("no further".into())),
        _ => Ok(()),
    });
    steer(&garden, EAST, 10).unwrap();
    assert_eq!(garden.feet("ann"), beside(FIELD, 11, 0));
    assert_eq!(
        steer(&garden, EAST, 10),
        Err(Refusal::Game("no further".into()))
    );
    assert_eq!(garden.feet("ann"), beside(FIELD, 11, 0));
}

#[test]
fn a_push_throws_a_player_as_far_whether_they_steer_fall_silent_or_only_step() {
    let throw = Point {
        x: 12.0,
        y: 25.0,
        z: 0.0,
    };
    let ends = [0, 1, 2].map(|way| {
        let mut garden = Garden::field_with("rules.jump_height = 0", &["ann"]);
        garden.fill(beside(FIELD, 2, 0), beside(FIELD, 2, 2), "stone");
        hold(&mut garden, STILL, way.min(1));
        garden.arrange(|sim| sim.push_player("ann", throw));
        match way {
            1 => hold(&mut garden, STILL, 6),
            2 => garden.wait(1.0),
            _ => garden.wait(0.01),
        }
        garden.feet("ann")
    });
    assert_eq!(ends, [beside(FIELD, 4, 0); 3]);
    let garden = Garden::field(&["ann"]);
    let wild = garden.attempt(|sim| {
        sim.push_player(
            "ann",
            Point {
                x: f64::NAN,
                ..throw
            },
        )
    });
    assert_eq!(
        wild.unwrap_err().to_string(),
        "a push must be from -100 to 100, not NaN"
    );
}

#[test]
fn a_trampoline_does_not_keep_up_a_player_whom_nobody_steers() {
    let mut garden = Garden::field(&["ann"]);
    let up = Point {
        y: 20.0,
        ..Point::default()
    };
    listen(&mut garden, move |sim, _| sim.push_player("ann", up));
    garden.must("ann", Command::Move(beside(FIELD, 1, 0)));
    garden.wait(0.2);
    assert_eq!(
        (garden.feet("ann"), walker(&garden).is_restless),
        (beside(FIELD, 1, 0), false)
    );
}

#[test]
fn a_game_sets_a_speed_and_lets_a_player_fly() {
    let cells = [0.0, 0.5, 2.0].map(|times| {
        let mut garden = Garden::field(&["ann"]);
        garden.arrange(|sim| sim.set_speed("ann", times));
        hold(&mut garden, EAST, 10);
        let step = garden.run("ann", Command::Move(beside(garden.feet("ann"), 1, 0)));
        (east_of_the_field(&garden).round(), step.err())
    });
    assert_eq!(
        cells,
        [(0.0, Some(Refusal::Held)), (6.0, None), (19.0, None)]
    );

    let mut garden = Garden::field(&["ann"]);
    let heard = listen(&mut garden, |_, _| Ok(()));
    garden.arrange(|sim| sim.set_flying("ann", true));
    hold(&mut garden, JUMP, 5);
    garden.wait(60.0);
    garden.must("ann", Command::Join("ann".into()));
    assert_eq!(
        garden.feet("ann"),
        VoxelCoordinates {
            y: FIELD.y + 8,
            ..FIELD
        }
    );
    garden.arrange(|sim| sim.set_flying("ann", false));
    garden.wait(1.0);
    assert_eq!(
        (garden.feet("ann"), heard.borrow().last().unwrap().3),
        (FIELD, 9)
    );
}

#[test]
fn going_back_to_the_start_from_the_air_is_a_fall_first() {
    let mut garden = Garden::field(&["ann"]);
    garden.fill(beside(FIELD, 1, -30), beside(FIELD, 3, -1), "air");
    hold(&mut garden, EAST, 2);
    let heard = listen(&mut garden, |_, _| Ok(()));
    garden.must("ann", Command::ReturnToStart);
    let heard = Vec::from_iter(heard.take().into_iter().map(|it| (it.0, it.3)));
    assert_eq!(heard, [(MoveCause::Fall, 30), (MoveCause::Return, 0)]);
}

#[test]
fn a_game_that_refuses_water_keeps_a_runner_on_the_bank() {
    struct Dry;
    impl Hooks<Memory> for Dry {
        fn before_move(&self, _: &Sim<Memory>, movement: &Move<&'static str>) -> Result {
            (!movement.is_in_water)
                .then_some(())
                .ok_or(Refusal::Game(movement.fallen.to_string()))
        }
    }
    let mut garden = Garden::field(&["ann"]);
    garden.fill(beside(FIELD, 1, -3), beside(FIELD, 1, -1), "air");
    garden.fill(beside(FIELD, 1, -4), beside(FIELD, 1, -4), "water");
    garden.hooks = Box::new(Dry);
    assert_eq!(steer(&garden, EAST, 4), Err(Refusal::Game("4".into())));
}

#[test]
fn a_push_wears_off_while_the_player_sprints() {
    let mut garden = Garden::field(&["ann"]);
    hold(&mut garden, input(127, Input::SPRINT), 2);
    garden.arrange(|sim| {
        sim.push_player(
            "ann",
            Point {
                x: 3.0,
                ..Point::default()
            },
        )
    });
    hold(&mut garden, input(127, Input::SPRINT), 12);
    assert!(!walker(&garden).is_restless);
}
