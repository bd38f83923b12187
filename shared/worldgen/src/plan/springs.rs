//! Springs: the places on high ground where enough rain first gathers to make a river.

use super::Country;
use super::budget::{JUMP, Job};
use crate::lattice::Node;

/// The cells that feed a spring when `springs` is 1. Halving `springs` makes it four times as many.
const LEAST_CATCHMENT: f32 = 250.0;

pub async fn find(job: Job<'_>, country: &Country) -> Vec<Node> {
    let Country {
        biomes,
        drainage,
        lakes,
        start,
        ..
    } = country;
    let key = job.recipe.key("springs");
    let least_catchment = LEAST_CATCHMENT * job.recipe.enlargement() * job.recipe.enlargement();
    let mut is_fed = job.uniform(false).await;
    let mut springs = Vec::new();
    job.each_backward(&drainage.order, 2 * JUMP, |node| {
        if !is_fed[node]
            && let Some(rivers) = &job.recipe.biome(biomes[node].strongest()).rivers
        {
            let readiness =
                rivers.springs as f32 * (0.8 + 0.4 * key.with(node.0.into()).fraction());
            if drainage.catchment[node] * readiness * readiness >= least_catchment
                && drainage.water_level(node) >= f32::from(rivers.spring_elevation)
                && lakes.basin[node].is_none()
                && !start.reserves(node)
            {
                is_fed[node] = true;
                springs.push(node);
            }
        }
        is_fed[drainage.downstream[node]] |= is_fed[node];
    })
    .await;
    springs
}
