//! Planning a little at a time.

use std::sync::Arc;

use hexfall_worldgen::{Plan, PlanError, Planner};

use crate::world::recipe;

#[test]
fn any_size_of_slice_gives_the_same_plan_and_progress_never_falls() {
    let recipe = recipe("extends = 'default'", 9, "8x8");
    let whole = Plan::new(Arc::clone(&recipe)).unwrap();
    for (work, least_slices) in [(0, 10_000), (Planner::WORK_PER_MILLISECOND, 5)] {
        let mut planner = Planner::new(Arc::clone(&recipe));
        let mut fractions = Vec::new();
        while fractions.last() != Some(&1.0) {
            let progress = planner.advance(work).unwrap();
            assert_eq!(progress.is_done, progress.fraction == 1.0);
            fractions.push(progress.fraction);
        }
        assert!(
            fractions.is_sorted() && fractions.len() > least_slices,
            "{}",
            fractions.len()
        );
        assert!(planner.advance(work).unwrap().is_done);

        let sliced = planner.finish().unwrap();
        assert!(sliced.tiles() == whole.tiles() && sliced.start() == whole.start());
    }
}

#[test]
fn a_world_with_no_land_is_refused_each_time_it_is_asked_for() {
    let mut planner = Planner::new(recipe(
        "extends = 'default'\nland.land_threshold = 1",
        9,
        "8x8",
    ));
    assert_eq!(planner.advance(u64::MAX), Err(PlanError::NoLand));
    assert_eq!(planner.advance(1), Err(PlanError::NoLand));
    let refusal = planner.finish().unwrap_err().to_string();
    assert!(
        refusal.starts_with("the world has no land: lower `land.land_threshold`"),
        "{refusal}"
    );
}
