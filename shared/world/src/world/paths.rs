//! Finding a way on foot, by A*.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use hexfall_hex::{HexDirection, VoxelCoordinates};

use super::World;
use crate::{BlockRow, Body, WorldError};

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
    /// The priced blocks that must go first, each with the number of the step that it bars, from 0.
    pub obstacles: Vec<(usize, VoxelCoordinates)>,
}

/// What getting through one voxel of a block costs, in steps, if it can be done.
pub type Prices<'a> = &'a dyn Fn(&BlockRow) -> Option<u32>;

/// The cheapest known way to a place.
struct Visit {
    cost: u32,
    last_step: Option<(VoxelCoordinates, HexDirection)>,
    /// Whether that step goes through blocks.
    is_breach: bool,
    is_done: bool,
}

impl World<'_> {
    /// A way for `body` to the cell of `goal`, at about its height. It looks onward from at most
    /// `budget` places, goes round those for which `is_taken` holds, and through blocks that have `prices`.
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
        is_taken: &mut dyn FnMut(VoxelCoordinates) -> bool,
        prices: Option<Prices>,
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
            is_breach: false,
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
                let step = self.step_as(body, at, direction)?.map(|next| (next, None));
                let breach = prices.and_then(|prices| self.breach(body, at, direction, prices));
                let breach = breach.map(|(to, price)| (to, Some(price)));
                for (next, price) in step.into_iter().chain(breach) {
                    let steps = price.unwrap_or(0).saturating_add(1);
                    let cost = (steps.saturating_mul(STEP_COST).saturating_add(so_far))
                        .saturating_add(RISE_COST * next.y.abs_diff(at.y));
                    let is_better = |known: &Visit| !known.is_done && cost < known.cost;
                    if visits.get(&next).is_none_or(is_better) && !is_taken(next) {
                        let visit = Visit {
                            cost,
                            last_step: Some((at, direction)),
                            is_breach: price.is_some(),
                            is_done: false,
                        };
                        visits.insert(next, visit);
                        open.push(Reverse((cost.saturating_add(estimate(next)), next)));
                        nearest = nearest.min((estimate(next), next));
                    }
                }
            }
        }
        self.retrace(body, &visits, nearest.1, nearest.0 == 0)
    }

    /// The path by which a search has come to `at`.
    fn retrace(
        &mut self,
        body: Body,
        visits: &BTreeMap<VoxelCoordinates, Visit>,
        mut at: VoxelCoordinates,
        is_complete: bool,
    ) -> Result<Path, WorldError> {
        let mut steps = Vec::new();
        while let Some((before, direction)) = visits[&at].last_step {
            steps.push((direction, std::mem::replace(&mut at, before)));
        }
        steps.reverse();
        let mut obstacles = Vec::new();
        for (number, &(direction, to)) in steps.iter().enumerate() {
            if let Visit {
                last_step: Some((before, _)),
                is_breach: true,
                ..
            } = visits[&to]
            {
                for at in body.voxels(before.neighbor(direction)) {
                    if self.is_solid(at)? && !obstacles.iter().any(|&(_, known)| known == at) {
                        obstacles.push((number, at));
                    }
                }
            }
        }
        Ok(Path {
            steps,
            is_complete,
            obstacles,
        })
    }

    /// Where a level step ends that solid blocks bar, and their price, if each has one.
    fn breach(
        &mut self,
        body: Body,
        from: VoxelCoordinates,
        direction: HexDirection,
        prices: Prices,
    ) -> Option<(VoxelCoordinates, u32)> {
        let (level, mut total) = (from.neighbor(direction), None);
        for at in body.voxels(level).filter(|&at| !body.holds(from, at)) {
            if self.is_solid(at).ok()? {
                let price = prices(self.catalog.block(self.block(at).ok()?)?)?;
                total = Some(price.saturating_add(total.unwrap_or(0)));
            }
        }
        let (price, to) = (total?, self.fall_as(body, level).ok()?);
        (to.y.abs_diff(from.y) <= body.max_drop).then_some((to, price))
    }
}
