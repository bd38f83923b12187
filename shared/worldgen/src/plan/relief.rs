//! The ground before any inland water: the sea curve, the elevation layers and the sea floor.

use super::biomes::Biomes;
use super::budget::{CURVE, Cost, Job, NEIGHBORS, OCTAVE, SIMPLE};
use super::land::Landmass;
use crate::definition::{Biome, BlendMode, ElevationLayer, HeightMap, NoiseSpecs};
use crate::lattice::{Field, Node};
use crate::math::{Bounded, Point};
use crate::noise::Fbm;

/// The finest octave that the lattice can carry, in steps.
const FINEST_STEPS: f32 = 1.25;
/// Banks and deeps stretch the distance from the shore by up to this share either way.
const SHOAL_STRENGTH: f32 = 1.7;
const SEA_FLOOR_ROUGHNESS: f32 = 0.6;
/// A height map's slopes are roughened by this share of their rise in a step, up to a limit.
const PICTURE_ROUGHNESS: (f32, f32) = (0.2, 2.0);
const SHOALS: NoiseSpecs = NoiseSpecs::new(70.0, 4);

pub struct Relief {
    pub ground: Field<f32>,
    /// How high the octaves that are too fine for the lattice would reach. Chunks put them back.
    pub roughness: Field<f32>,
}

pub async fn shape(job: Job<'_>, land: &Landmass, biomes: &Biomes) -> Relief {
    let recipe = job.recipe;
    let shoals = Fbm::new(recipe.key("shoals"), &SHOALS);
    let sea_floor = |node: Node| {
        job.charge(CURVE + Cost::from(SHOALS.octaves) * OCTAVE);
        let shoal = shoals.sample(job.lattice.point(node).to_position());
        let distance = -land.inland[node] * (1.0 + (shoal - 0.5) * SHOAL_STRENGTH);
        -recipe
            .definition()
            .land()
            .sea_floor_curve
            .evaluate(distance.into()) as f32
    };
    if let Some((map, greys)) = recipe
        .definition()
        .land()
        .height_map
        .as_ref()
        .zip(land.greys.as_ref())
    {
        return from_picture(job, map, greys, sea_floor).await;
    }
    let layers: Vec<_> = recipe
        .biomes()
        .map(|(_, biome)| Layers::new(job, biome))
        .collect();

    let mut roughness = job.uniform(0.0).await;
    let ground = job.field(SIMPLE, |node| {
        let point = job.lattice.point(node);
        if land.is_sea[node] {
            roughness[node] = SEA_FLOOR_ROUGHNESS;
            return sea_floor(node);
        }
        let distance = f64::from(land.inland[node].at_least(0.0));
        let mut height = 0.0;
        for (index, weight) in biomes[node].parts() {
            let (biome, layers) = (recipe.biome(index), &layers[usize::from(index.0)]);
            job.charge(2 * CURVE + layers.cost);
            let multiplier = biome.noise_water_multiplier.evaluate(distance) as f32;
            let (rise, rough) = layers.sample(point);
            height += (biome.distance_to_sea_curve.evaluate(distance) as f32 + rise * multiplier)
                * weight;
            roughness[node] += rough * multiplier * weight;
        }
        height.clamp(0.0, recipe.ceiling())
    });
    Relief {
        ground: ground.await,
        roughness,
    }
}

async fn from_picture(
    job: Job<'_>,
    map: &HeightMap,
    greys: &Field<Option<f32>>,
    sea_floor: impl Fn(Node) -> f32,
) -> Relief {
    let sea_level = job.recipe.definition().land().sea_level;
    let ground = job
        .field(2 * SIMPLE, |node| {
            greys[node].map_or_else(|| sea_floor(node), |grey| map.height(grey, sea_level))
        })
        .await;
    let roughness = job.field(NEIGHBORS, |node| {
        let rises = job
            .lattice
            .sides(node)
            .map(|side| (ground[side] - ground[node]).abs());
        (rises.fold(0.0, f32::at_least) * PICTURE_ROUGHNESS.0).at_most(PICTURE_ROUGHNESS.1)
    });
    Relief {
        roughness: roughness.await,
        ground,
    }
}

/// One biome's elevation layers.
struct Layers<'a> {
    layers: Vec<Layer<'a>>,
    cost: Cost,
}

struct Layer<'a> {
    settings: &'a ElevationLayer,
    noise: Fbm,
    /// The share of the noise that is too fine for the lattice.
    fine_share: f32,
}

impl<'a> Layers<'a> {
    fn new(job: Job<'_>, biome: &'a Biome) -> Self {
        let mut layers = Vec::new();
        for (index, settings) in (0..).zip(&biome.elevation_layers) {
            // The key leaves the biome out, so that equal layers run unbroken across a border.
            let specs = settings.noise.enlarged(job.recipe.enlargement());
            let mut noise = Fbm::new(job.recipe.key("layer").with(index), &specs);
            let fine_share = noise.drop_finer_than(FINEST_STEPS * job.lattice.spacing());
            layers.push(Layer {
                settings,
                noise,
                fine_share,
            });
        }
        let octaves: usize = layers.iter().map(|layer| layer.noise.octave_count()).sum();
        Self {
            layers,
            cost: octaves as Cost * OCTAVE,
        }
    }

    /// The layers' height and roughness.
    fn sample(&self, point: Point) -> (f32, f32) {
        let (mut height, mut roughness) = (0.0, 0.0);
        for Layer {
            settings,
            noise,
            fine_share,
        } in &self.layers
        {
            let value = match settings.ridged {
                true => noise.sample_ridged(point.to_position()),
                false => noise.sample(point.to_position()),
            };
            let threshold = settings.threshold as f32;
            if value < threshold {
                continue;
            }
            if settings.blend_mode == BlendMode::Override {
                (height, roughness) = (0.0, 0.0);
            }
            let range = settings.elevation_range;
            let slope = (range.max - range.min) as f32 / (1.0 - threshold);
            height += range.min as f32 + (value - threshold) * slope;
            // Fine octaves cannot take a layer below its threshold, so they fade out toward it.
            roughness += (0.5 * fine_share).at_most(value - threshold) * slope;
        }
        (height, roughness)
    }
}
