//! Floods that take several calls: their end, who pays for them, and where they may not go.

use std::time::Duration;

use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{BlockChange, Cause, Command, Dimension, Hooks, Refusal, Result, Sim, Store};
use hexfall_world::check_water;
use hexfall_worldgen::seed::Key;

use crate::garden::{FIELD, Garden, Memory, beside, place};

const FLOWING: &str = "rules.flowing_water = true";

/// The one voxel between a spring and the pit.
const DAM: VoxelCoordinates = VoxelCoordinates::new(10, 7, 10);
const BOTTOM: VoxelCoordinates = VoxelCoordinates::new(10, -100, 9);

/// Ann stands by the dam of a pit of 31,000 voxels, north of the start zone.
fn pit() -> Garden {
    let (garden, at) = (
        Garden::field_with(FLOWING, &["ann", "bob"]),
        VoxelCoordinates::new,
    );
    for y in -100..8 {
        garden.fill(at(0, y, 1), at(31, y, 9), "air");
    }
    garden.fill(at(10, 7, 11), at(10, 7, 11), "water");
    garden.arrange(|sim| sim.give_items("ann", "stone", 1000));
    garden
}

fn flow_once(garden: &Garden) -> bool {
    let flood = garden.store.floods().into_iter().next();
    flood
        .map(|flood| garden.in_a_slice(|sim| sim.flow(flood)))
        .is_some()
}

#[track_caller]
fn assert_at_rest(garden: &Garden) {
    let world = garden.store.load(0).unwrap();
    for chunk in garden.store.chunks() {
        assert_eq!(check_water(world.catalog(), &world, chunk), Ok(()));
    }
}

#[test]
fn a_large_flood_goes_on_in_slices_and_no_player_meddles_until_it_rests() {
    let garden = pit();
    garden.in_a_slice(|sim| sim.run("ann", Command::Dig(DAM)));
    assert_eq!([garden.block(DAM), garden.block(BOTTOM)], ["water", "air"]);
    assert_eq!(
        garden.run("ann", place(DAM, "stone")),
        Err(Refusal::WaterIsMoving)
    );
    garden.must("bob", Command::Dig(beside(FIELD, 3, -1)));
    while flow_once(&garden) {}
    assert_eq!(garden.block(BOTTOM), "water");
    assert_at_rest(&garden);
}

#[test]
fn water_comes_to_the_same_rest_whatever_is_changed_between_its_slices() {
    let garden = pit();
    for step in 0..60 {
        let draw = |name, bound| Key::new(step, name).below(bound) as i32;
        let corner = VoxelCoordinates::new(draw("x", 20), 5 - draw("y", 60), 1);
        let other = VoxelCoordinates::new(corner.x + draw("w", 12), corner.y - draw("h", 3), 9);
        match draw("what", 6) {
            0 => garden.fill(DAM, DAM, "air"),
            1 => garden.fill(DAM, DAM, "stone"),
            2 => garden.fill(
                corner,
                other,
                ["stone", "air", "torch"][draw("block", 3) as usize],
            ),
            _ => drop(flow_once(&garden)),
        }
    }
    garden.fill(DAM, DAM, "air");
    while flow_once(&garden) {}
    assert_at_rest(&garden);
}

#[test]
fn one_who_works_a_dam_gets_their_share_of_the_time_and_others_play_on() {
    let mut garden = pit();
    let (mut taken, mut turns, seconds) = (Duration::ZERO, 0, 60);
    for _ in 0..10 * seconds {
        let command = [Command::Dig(DAM), place(DAM, "stone")][turns % 2].clone();
        match garden.attempt(|sim| sim.run("ann", command).map(|()| sim.effort())) {
            Ok(effort) => (taken, turns) = (taken + effort.duration(), turns + 1),
            Err(refusal) => assert!(matches!(refusal, Refusal::Overworked(_)), "{refusal}"),
        }
        while let Some(flood) = garden.store.floods().pop() {
            taken += garden
                .arrange(|sim| sim.flow(flood).map(|()| sim.effort()))
                .duration();
        }
        let torch = beside(FIELD, 3, 0);
        garden.arrange(|sim| sim.give_items("bob", "torch", 1));
        match garden.block(torch).as_str() {
            "torch" => garden.must("bob", Command::Dig(torch)),
            _ => garden.must("bob", place(torch, "torch")),
        }
        garden.wait(0.1);
    }
    let share = taken.as_secs_f64() / f64::from(seconds);
    assert!(
        turns > 10 && (0.02..0.04).contains(&share),
        "{turns} turns took {share}"
    );
}

/// Keeps players' water out of all below a height.
struct Cellar(i32);

impl Hooks<Memory> for Cellar {
    fn before_change(&self, _: &Sim<Memory>, change: &BlockChange<&'static str>) -> Result {
        let floods_it = change
            .voxels
            .iter()
            .any(|voxel| voxel.floods() && voxel.at.y < self.0);
        match floods_it && change.cause == Cause::Player {
            true => Err(Refusal::Game("that is my cellar".into())),
            false => Ok(()),
        }
    }
}

#[test]
fn a_dig_is_taken_back_if_its_water_is_refused_in_a_later_slice() {
    let mut garden = pit();
    garden.hooks = Box::new(Cellar(BOTTOM.y + 1));
    let before = garden.rows();
    garden.must("ann", Command::Dig(DAM));
    while flow_once(&garden) {
        assert_eq!(garden.block(BOTTOM), "air");
    }
    assert!(garden.rows() == before);
    assert_eq!(garden.items("ann"), "1000 stone");
    let told = garden.store.lines(Some("ann")).remove(0).text;
    assert_eq!(told, "Your change was taken back: that is my cellar");
}

#[test]
fn a_door_is_shut_again_or_put_back_whole_if_its_water_is_refused_in_a_later_slice() {
    for command in [
        Command::Use(hexfall_sim::Target::Block(DAM.above())),
        Command::Dig(DAM.above()),
    ] {
        let mut garden = pit();
        garden.arrange(|sim| {
            sim.set_fitting(0, "wooden_door", DAM, 3, hexfall_hex::HexDirection::East)
        });
        garden.must("ann", place(beside(FIELD, 3, 0), "stone"));
        garden.hooks = Box::new(Cellar(BOTTOM.y + 1));
        let before = garden.rows();
        garden.must("ann", command);
        assert!(flow_once(&garden));
        while flow_once(&garden) {
            assert_eq!(garden.block(BOTTOM), "air");
        }
        assert!(garden.rows() == before);
        assert_eq!(garden.items("ann"), "999 stone");
    }
}

#[test]
fn a_refused_flood_is_charged_for_all_the_same() {
    let mut garden = pit();
    garden.hooks = Box::new(Cellar(DAM.y));
    let refusals =
        Vec::from_iter((0..40).map(|_| garden.run("ann", Command::Dig(DAM)).unwrap_err()));
    assert_eq!(refusals[0], Refusal::Vetoed("that is my cellar".into()));
    assert!(matches!(refusals[39], Refusal::Overworked(_)));
}

#[test]
fn water_that_a_player_lets_go_stays_out_of_the_start_zone() {
    let garden = Garden::field_with(FLOWING, &["ann"]);
    let spring = beside(garden.store.status(0).unwrap().start, 11, 0);
    for rim in spring.to_hex().neighbors() {
        let rim = VoxelCoordinates::from_hex(rim, spring.y);
        garden.fill(rim, rim, "stone");
    }
    garden.fill(spring, spring, "water");
    garden.stand("ann", beside(spring, 3, 0));
    let refusal = garden.refusal("ann", Command::Dig(beside(spring, 1, 0)));
    assert!(
        refusal.starts_with("that would let water into the start zone"),
        "{refusal}"
    );
}
