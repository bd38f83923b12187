//! The biomes of one cell.

use super::reading::Reading;
use crate::math::whole;
use crate::recipe::{BiomeIndex, Recipe};
use crate::tile::BLENDED_BIOMES;

/// How much the grain sways a biome's weight, which frays the borders between them.
const FRAYING: f32 = 0.4;
/// Each biome takes its own mixture of the two grains, so that neighbours sway differently.
const SWAYS: [[f32; 2]; 7] = [
    [1.0, 0.3],
    [-0.9, 0.4],
    [0.5, -0.7],
    [-0.3, 0.8],
    [-1.0, -0.3],
    [0.7, 0.7],
    [-0.4, -0.8],
];

pub struct Mix {
    /// The ids of the two strongest.
    pub ids: [u16; 2],
    /// The first's weight beside the second, out of 255.
    pub blend: u8,
    /// The share of the weight that terraced biomes have.
    pub terracing: f32,
    pub vegetation: f32,
}

impl Mix {
    #[inline]
    pub fn new(recipe: &Recipe, reading: Reading, grain: [f32; 2]) -> Self {
        let Some(weights) = reading.shared_weights() else {
            return Self::of(recipe, &gather(reading), grain);
        };
        let biomes = reading.corners()[0].0.biomes;
        let parts: [_; BLENDED_BIOMES] = std::array::from_fn(|n| (biomes[n], weights[n]));
        Self::of(recipe, &parts, grain)
    }

    #[inline]
    fn of(recipe: &Recipe, parts: &[(BiomeIndex, f32)], grain: [f32; 2]) -> Self {
        let (mut total, mut terracing, mut vegetation) = (f32::MIN_POSITIVE, 0.0, 0.0);
        let mut strongest = [(recipe.biome(parts[0].0).id, 0.0); 2];
        for &(index, weight) in parts.iter().take_while(|part| part.1 > 0.0) {
            let biome = recipe.biome(index);
            total += weight;
            terracing += weight * f32::from(biome.terracing);
            vegetation += weight * biome.vegetation_density as f32;

            let sway = SWAYS[usize::from(index.0) % SWAYS.len()];
            let swayed = weight * (1.0 + FRAYING * (sway[0] * grain[0] + sway[1] * grain[1]));
            if swayed > strongest[0].1 {
                strongest = [(biome.id, swayed), strongest[0]];
            } else if swayed > strongest[1].1 {
                strongest[1] = (biome.id, swayed);
            }
        }
        let [(first, first_weight), (second, second_weight)] = strongest;
        let share = if second_weight > 0.0 {
            first_weight / (first_weight + second_weight)
        } else {
            1.0
        };
        let blend = whole(share * f32::from(u8::MAX) + 0.5, 0, u8::MAX);
        let ids = [first, if blend == u8::MAX { first } else { second }];
        Self {
            ids,
            blend,
            // A height map is not reshaped.
            terracing: if recipe.definition().land().height_map.is_some() {
                0.0
            } else {
                terracing / total
            },
            vegetation: vegetation / total,
        }
    }
}

/// Sums each biome's weight over the four nearest nodes. The unused places at the end have none.
fn gather(reading: Reading) -> [(BiomeIndex, f32); 4 * BLENDED_BIOMES] {
    let mut parts = [(BiomeIndex::default(), 0.0); 4 * BLENDED_BIOMES];
    for (node, share) in reading.corners() {
        for (biome, weight) in node.biomes.into_iter().zip(node.weights) {
            let weight = f32::from(weight) * share;
            if weight == 0.0 {
                break;
            }
            if let Some(part) = parts
                .iter_mut()
                .find(|part| part.0 == biome || part.1 == 0.0)
            {
                *part = (biome, part.1 + weight);
            }
        }
    }
    parts
}
