//! The job that brings down players who have fallen silent in the air.

use hexfall_sim::{Store, Walker};
use spacetimedb::{Identity, ReducerContext};

use crate::game::sim;
use crate::store::{players, time};

const FALLS_PER_SLICE: usize = 16;

pub fn overdue(ctx: &ReducerContext) -> impl Iterator<Item = (Identity, Walker)> {
    players::restless(ctx, Walker::overdue_before(time::now(ctx)))
}

/// Lands some of them. If that `has_failed`, it drops the first straight down.
pub fn advance(ctx: &ReducerContext, has_failed: bool) -> anyhow::Result<()> {
    let (sim, most) = (sim(ctx), if has_failed { 1 } else { FALLS_PER_SLICE });
    for (id, walker) in Vec::from_iter(overdue(ctx).take(most)) {
        let player = sim.store().player(id);
        let is_in_the_air = player.is_some_and(|player| {
            Walker::of(&player, Some(walker)).is_restless && sim.world(player.dimension).is_ok()
        });
        match (is_in_the_air, has_failed) {
            (false, _) => players::calm(ctx, id, walker),
            (true, false) => sim.land(id)?,
            (true, true) => sim.drop_straight(id)?,
        }
    }
    Ok(())
}

/// Leaves the first where they are, until they next move.
pub fn give_up(ctx: &ReducerContext) {
    if let Some((id, walker)) = overdue(ctx).next() {
        players::calm(ctx, id, walker);
    }
}
