use hexfall_sim::{Hooks, Move, MoveCause, Pose, Refusal, Result, Sim, Store};

use crate::garden::{FIELD, Garden, Memory, beside};

/// Has a portal two cells east of the field.
struct Portal;

impl Hooks<Memory> for Portal {
    fn after_move(&self, sim: &Sim<Memory>, movement: &Move<&'static str>) -> Result {
        match movement.cause == MoveCause::Step && movement.to == beside(FIELD, 2, 0) {
            true => sim.teleport(movement.player, 0, beside(FIELD, 10, 0)),
            false => Ok(()),
        }
    }
}

fn walk(garden: &Garden, cells: &[i32]) -> Result {
    let steps = Vec::from_iter(cells.iter().map(|&east| beside(FIELD, east, 0)));
    let pose = Pose {
        yaw: 1.0,
        ..Pose::default()
    };
    garden.attempt(|sim| sim.walk("ann", &steps, Some(pose)))
}

#[test]
fn a_walk_is_taken_whole_or_not_at_all_and_is_no_faster_than_its_steps() {
    let garden = Garden::field(&["ann"]);
    assert_eq!(walk(&garden, &[1, 0, 1, 0, 1]), Err(Refusal::TooManySteps));
    assert!(matches!(walk(&garden, &[1, 3]), Err(Refusal::World(_))));
    assert_eq!(garden.feet("ann"), FIELD);
    for steps in [[1, 2, 3, 4], [5, 6, 7, 8]] {
        assert_eq!(walk(&garden, &steps), Ok(()));
    }
    assert!(matches!(walk(&garden, &[9]), Err(Refusal::TooFast(_))));
    let ann = garden.store.player("ann").unwrap();
    assert_eq!((ann.feet, ann.pose.yaw), (beside(FIELD, 8, 0), 1.0));
}

#[test]
fn a_walk_ends_at_a_portal() {
    let mut garden = Garden::field(&["ann"]);
    garden.hooks = Box::new(Portal);
    assert_eq!(walk(&garden, &[1, 2, 3]), Ok(()));
    assert_eq!(garden.feet("ann"), beside(FIELD, 10, 0));
}
