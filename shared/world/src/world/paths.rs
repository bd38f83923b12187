//! Finding a way on foot, by A*.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use hexfall_hex::{HexDirection, VoxelCoordinates};

use super::World;
use crate::{Body, WorldError};

/// What a step costs, and each voxel that it climbs or drops.
const STEP_COST: u32 = 16;
const RISE_COST: u32 = 2;

/// What each cell that is left is taken to cost. It is more than the truth, so the search hurries
/// toward the goal, and a path may be somewhat longer than the best.
const ESTIMATE_PER_CELL: f64 = 26.0;

/// The steps toward a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// Each step's direction, and where it leaves the feet.
    pub steps: Vec<(HexDirection, VoxelCoordinates)>,
    /// Whether it gets there. If not, it leads to the nearest place that was found.
    pub is_complete: bool,
}

/// The cheapest known way to a place.
struct Visit {
    cost: u32,
    last_step: Option<(VoxelCoordinates, HexDirection)>,
    is_done: bool,
}

impl World<'_> {
    /// A way for `body` to the cell of `goal`, at about its height. It looks onward from at most
    /// `budget` places.
    ///
    /// # Errors
    ///
    /// If a row is damaged.
    #[doc(alias = "pathfinding")]
    pub fn find_path(
        &mut self,
        body: Body,
        from: VoxelCoordinates,
        goal: VoxelCoordinates,
        budget: u32,
    ) -> Result<Path, WorldError> {
        self.find_path_round(body, from, goal, budget, &mut |_| false)
    }

    /// The same, round the places that it may not stand in because they are `taken`.
    pub fn find_path_round(
        &mut self,
        body: Body,
        from: VoxelCoordinates,
        goal: VoxelCoordinates,
        budget: u32,
        is_taken: &mut dyn FnMut(VoxelCoordinates) -> bool,
    ) -> Result<Path, WorldError> {
        let estimate = |at: VoxelCoordinates| {
            let [x, y, z] = [(at.x, goal.x), (at.y, goal.y), (at.z, goal.z)]
                .map(|(at, goal)| f64::from(at) - f64::from(goal));
            let past_reach =
                (y.abs() - f64::from(body.height) - f64::from(body.step_height)).max(0.0);
            (ESTIMATE_PER_CELL * (x * x + x * z + z * z).sqrt() + f64::from(RISE_COST) * past_reach)
                as u32
        };
        let start = Visit {
            cost: 0,
            last_step: None,
            is_done: false,
        };
        let mut visits = BTreeMap::from([(from, start)]);
        let mut open = BinaryHeap::from([Reverse((0, from))]);
        let (mut nearest, mut spent) = ((estimate(from), from), 0);
        while nearest.0 > 0
            && spent < budget
            && let Some(Reverse((_, at))) = open.pop()
        {
            let Some(visit) = visits.get_mut(&at).filter(|visit| !visit.is_done) else {
                continue;
            };
            (visit.is_done, spent) = (true, spent + 1);
            let (so_far, came_by) = (visit.cost, visit.last_step.map(|step| step.1));
            for direction in HexDirection::all() {
                // A way that has just come from there need not go back.
                if came_by == Some(direction.opposite()) {
                    continue;
                }
                let Some(next) = self
                    .step_as(body, at, direction)?
                    .filter(|&to| !is_taken(to))
                else {
                    continue;
                };
                let cost = so_far + STEP_COST + RISE_COST * next.y.abs_diff(at.y);
                if visits
                    .get(&next)
                    .is_none_or(|known| !known.is_done && cost < known.cost)
                {
                    let (last_step, left) = (Some((at, direction)), estimate(next));
                    visits.insert(
                        next,
                        Visit {
                            cost,
                            last_step,
                            is_done: false,
                        },
                    );
                    open.push(Reverse((cost.saturating_add(left), next)));
                    nearest = nearest.min((left, next));
                }
            }
        }

        let (mut steps, mut at) = (Vec::new(), nearest.1);
        while let Some((before, direction)) = visits[&at].last_step {
            steps.push((direction, std::mem::replace(&mut at, before)));
        }
        steps.reverse();
        Ok(Path {
            steps,
            is_complete: nearest.0 == 0,
        })
    }
}
