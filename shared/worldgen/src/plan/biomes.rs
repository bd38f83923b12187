//! Blends the biome map, so that a border is neither a cliff nor a pixel's edge.

use super::blur::blur;
use super::budget::{Job, SIMPLE};
use crate::definition::Biome;
use crate::lattice::Field;
use crate::recipe::{BiomeIndex, Recipe};
use crate::tile::BLENDED_BIOMES;

/// A blur's weight fades from nearly all to nearly none over this many of its sigmas.
const SIGMAS_PER_TRANSITION: f32 = 4.0;
/// Taken off every weight, so that a biome's reach has an end.
const FAINTEST: f32 = 0.015;

pub type Biomes = Field<Blend>;

/// The strongest biomes at a node, strongest first, with weights that sum to 1.
#[derive(Clone, Copy, Default)]
pub struct Blend {
    pub biomes: [BiomeIndex; BLENDED_BIOMES],
    pub weights: [f32; BLENDED_BIOMES],
}

impl Blend {
    pub fn strongest(&self) -> BiomeIndex {
        self.biomes[0]
    }

    /// The biomes that have any weight.
    pub fn parts(self) -> impl Iterator<Item = (BiomeIndex, f32)> {
        self.biomes
            .into_iter()
            .zip(self.weights)
            .take_while(|&(_, weight)| weight > 0.0)
    }

    /// The weighted mean of something that each biome has.
    pub fn mean(self, recipe: &Recipe, value: impl Fn(&Biome) -> f64) -> f32 {
        self.parts()
            .map(|(biome, weight)| value(recipe.biome(biome)) as f32 * weight)
            .sum()
    }

    fn offer(&mut self, mut biome: BiomeIndex, mut weight: f32) {
        let stronger = self.weights.iter().take_while(|&&held| held >= weight);
        for place in stronger.count()..BLENDED_BIOMES {
            std::mem::swap(&mut self.biomes[place], &mut biome);
            std::mem::swap(&mut self.weights[place], &mut weight);
        }
    }

    fn normalize(&mut self) {
        let total: f32 = self.weights.iter().sum();
        self.weights = self.weights.map(|weight| weight / total);
    }
}

pub async fn blend(job: Job<'_>, map: &Field<BiomeIndex>) -> Biomes {
    let mut is_used = [false; 256];
    job.each(&map.0, 1, |biome| is_used[usize::from(biome.0)] = true)
        .await;

    let mut blends = job.uniform(Blend::default()).await;
    let mut cover = job.uniform(0.0).await;
    for (index, biome) in job.recipe.biomes() {
        if !is_used[usize::from(index.0)] {
            continue;
        }
        job.each_node(1, |node| cover[node] = f32::from(map[node] == index))
            .await;
        blur(
            job,
            &mut cover,
            biome.transition_length as f32 / SIGMAS_PER_TRANSITION,
        )
        .await;
        job.each_node(SIMPLE, |node| {
            if cover[node] > FAINTEST {
                blends[node].offer(index, cover[node] - FAINTEST);
            }
        })
        .await;
    }
    job.each_node(SIMPLE, |node| {
        // Among many small patches, every biome can be too faint to count.
        if blends[node].weights[0] == 0.0 {
            blends[node].offer(map[node], 1.0);
        }
        blends[node].normalize();
    })
    .await;
    blends
}
