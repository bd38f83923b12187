//! Shapes the ground round the water, so that rivers lie in valleys and lakes need no dykes.

use super::Country;
use super::blur::blur;
use super::budget::{CURVE, Job, SIMPLE};
use super::distance::{FAR, Nearest};
use super::rivers::Rivers;
use crate::lattice::{Field, Node};
use crate::math::{Bounded, lerp, smoothstep};
use crate::tile::FREEBOARD;

/// The level of a valley's floor is that of the nearest water, blurred over this many cells.
const FLOOR_BLUR: f32 = 9.0;
/// Hollows are silted up within the first of these distances from water, and not past the second.
const SILT_REACH: [f32; 2] = [30.0, 90.0];
/// Silt is heaped over a hollow by this share of its depth, up to a limit, so plains are not flat.
const SILT_HEAP: (f32, f32) = (0.3, 1.5);
/// Ground is held at the level of nearby water for this many steps, and may then fall this fast.
const HELD_STEPS: f32 = 1.5;
const HELD_SLOPE: f32 = 0.5;
/// A lake's floor shelves over about this many cells.
const SHELF: f32 = 9.0;

/// The finished ground.
pub struct Ground {
    pub height: Field<f32>,
    /// What the height would be with no lakes or rivers.
    pub original_height: Field<f32>,
    pub roughness: Field<f32>,
}

pub async fn shape(job: Job<'_>, country: &Country, rivers: &Rivers) -> Ground {
    let Country {
        land,
        lakes,
        drainage,
        relief,
        ..
    } = country;
    let is_river = |node: Node| rivers.reach_at[node].is_some() && !land.is_sea[node];
    let water = Nearest::find(job, |node| lakes.is_water[node] || is_river(node)).await;
    let shore = Nearest::find(job, |node| !lakes.is_water[node]).await;
    let level = |node| {
        water
            .source(node)
            .map_or(0.0, |source| drainage.water_level(source))
    };
    let mut floor = job.field(2 * SIMPLE, level).await;
    blur(job, &mut floor, FLOOR_BLUR).await;
    let mut distance = job.field(SIMPLE, |node| water.distance(node)).await;
    blur(job, &mut distance, job.lattice.spacing() * 0.75).await;

    let mut roughness = job.field(SIMPLE, |node| relief.roughness[node]).await;
    let height = job.field(10 * CURVE, |node| {
        if land.is_sea[node] {
            return relief.ground[node];
        }
        if let Some(lake) = lakes.basin[node].filter(|_| lakes.is_water[node]) {
            roughness[node] = 0.0;
            let shelving = smoothstep(0.0, SHELF + job.lattice.spacing(), shore.distance(node));
            return level(node).floor() - f32::from(lakes.get(lake).depth) * shelving;
        }
        let (steepness, rise) = valley_side(job, country, node, distance[node]);
        roughness[node] *= steepness;
        if is_river(node) {
            return level(node) + FREEBOARD;
        }
        let side = lerp(
            floor[node] + FREEBOARD,
            silted(country, node, distance[node]),
            steepness,
        );
        let beyond = water.distance(node) - HELD_STEPS * job.lattice.spacing();
        let held = level(node) + FREEBOARD - beyond.at_least(0.0) * HELD_SLOPE;
        (side + rise)
            .at_least(held)
            .clamp(0.0, job.recipe.ceiling())
    });
    let height = height.await;
    let original_height = job.field(6 * CURVE, |node| match land.is_sea[node] {
        true => relief.ground[node],
        false => {
            let (_, rise) = valley_side(job, country, node, FAR);
            (relief.ground[node] + rise).clamp(0.0, job.recipe.ceiling())
        }
    });
    Ground {
        height,
        original_height: original_height.await,
        roughness,
    }
}

/// The share of its height above the valley's floor that a node keeps, and the water curve there.
fn valley_side(job: Job<'_>, country: &Country, node: Node, from_inland_water: f32) -> (f32, f32) {
    let blend = country.biomes[node];
    let from_sea = country.land.inland[node].at_least(0.0);
    let [from_sea, from_water] = [from_sea, from_sea.at_most(from_inland_water)].map(f64::from);
    let multiplier = |distance| {
        blend.mean(job.recipe, |biome| {
            biome.noise_water_multiplier.evaluate(distance)
        })
    };
    let rise = blend.mean(job.recipe, |biome| {
        biome.distance_to_water_curve.evaluate(from_water)
    });
    // The relief has the multiplier for the sea in it already, so only the change is applied.
    let (wanted, applied) = (multiplier(from_water), multiplier(from_sea));
    (
        if wanted < applied {
            wanted / applied
        } else {
            1.0
        },
        rise,
    )
}

/// A river crosses a hollow at the height of its rim, so the hollow is filled round it.
fn silted(country: &Country, node: Node, from_water: f32) -> f32 {
    let ground = country.relief.ground[node];
    let depth = (country.drainage.filled[node] + FREEBOARD - ground).at_least(0.0);
    let silt = depth + (depth * SILT_HEAP.0).at_most(SILT_HEAP.1);
    ground + silt * (1.0 - smoothstep(SILT_REACH[0], SILT_REACH[1], from_water))
}
