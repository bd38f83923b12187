//! Wears the ground down where rain gathers. This branches hillsides into gullies and spurs, and
//! cuts through the rims of hollows, so that rivers later find valleys to run in.

use super::blur::blur;
use super::budget::{JUMP, Job, NEIGHBORS, SIMPLE};
use super::drainage::{Drainage, Rainfall};
use super::land::Landmass;
use crate::lattice::Field;
use crate::math::{Bounded, lerp};

/// The second round deepens the valleys that the first one began.
const ROUNDS: usize = 2;
/// At full weathering, a stream eats back this many cells for each cell of its catchment's width.
const BITE: f32 = 0.5;
/// How far a cut spreads to its sides, in cells.
const SPREAD: f32 = 4.0;
/// The share of a cut that stays a sharp crease.
const CREASE: f32 = 0.35;

pub async fn carve(
    job: Job<'_>,
    land: &Landmass,
    rainfall: &Rainfall<'_>,
    ground: &mut Field<f32>,
) {
    let strength = job.recipe.definition().land().weathering as f32;
    if strength == 0.0 {
        return;
    }
    for _ in 0..ROUNDS {
        let drainage = rainfall.drain(ground).await;
        let cuts = cuts(job, ground, &drainage, strength).await;
        let mut spread = job.field(SIMPLE, |node| cuts[node]).await;
        blur(job, &mut spread, SPREAD).await;
        job.each_node(SIMPLE, |node| {
            if !land.is_sea[node] {
                ground[node] =
                    (ground[node] - lerp(spread[node], cuts[node], CREASE)).at_least(0.0);
            }
        })
        .await;
    }
}

/// The stream power law, solved from the outlets upward so that no node is cut below the next.
async fn cuts(job: Job<'_>, ground: &Field<f32>, drainage: &Drainage, strength: f32) -> Field<f32> {
    let lattice = job.lattice;
    let mut cuts = job.uniform(0.0).await;
    let mut bed = job.field(SIMPLE, |node| ground[node].at_least(0.0)).await;
    job.each(&drainage.order, JUMP + NEIGHBORS, |&node| {
        let below = bed[drainage.downstream[node]];
        let gathered = (drainage.catchment[node] - lattice.node_area()).sqrt();
        let power = strength * BITE * gathered / lattice.spacing();
        cuts[node] = (ground[node] - below).at_least(0.0) * power / (1.0 + power);
        bed[node] = below.at_least(ground[node] - cuts[node]);
    })
    .await;
    cuts
}
