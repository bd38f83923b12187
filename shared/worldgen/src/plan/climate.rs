//! The biome map: each node's biome, from a painting or from the climate.

use super::budget::{Job, OCTAVE, SIMPLE, Work};
use super::canvas::Canvas;
use super::land::Landmass;
use crate::definition::{BiomePainting, Climate, Interval};
use crate::lattice::{Field, Node};
use crate::math::{Point, ROW_SPACING, lerp};
use crate::noise::Fbm;
use crate::recipe::BiomeIndex;

/// How finely climate values are ranked.
const RANKS: usize = 4096;
/// So many cells from the sea count as much as the whole range of temperature.
const DISTANCE_SPAN: f32 = 200.0;

pub async fn biome_map(job: Job<'_>, land: &Landmass) -> Field<BiomeIndex> {
    match &job.recipe.definition().biome_map().painted {
        Some(painting) => stretch(job, painting).await,
        None => generate(job, land).await,
    }
}

async fn stretch(job: Job<'_>, painting: &BiomePainting) -> Field<BiomeIndex> {
    let (extent, (width, height)) = (job.lattice.extent(), painting.size());
    let pixel = Point::new(extent.x / width as f32, extent.z / height as f32);
    let canvas = Canvas::new(job, "biome map", Point::default(), pixel);
    let biomes = job.recipe.definition().biomes();
    job.field(canvas.cost() + 8 * SIMPLE, |node| {
        // The four nearest pixels vote, which rounds the painting's corners.
        let votes = canvas.pixels_round(job.lattice.point(node));
        let votes = votes.map(|((x, z), weight)| (painting.biome_at(x, z), weight));
        let total = |id| {
            votes
                .iter()
                .filter(|vote| vote.0 == id)
                .map(|vote| vote.1)
                .sum::<f32>()
        };
        let ids = votes.map(|vote| vote.0).into_iter();
        let winner = ids.reduce(|best, id| if total(id) > total(best) { id } else { best });
        BiomeIndex(biomes.partition_point(|biome| Some(biome.id) < winner) as u8)
    })
    .await
}

/// Only the pixels under nodes are ever needed, so the map is never stored whole.
async fn generate(job: Job<'_>, land: &Landmass) -> Field<BiomeIndex> {
    let map = job.recipe.definition().biome_map();
    let pixel = Point::new(1.0, ROW_SPACING) * map.step as f32;
    let canvas = Canvas::new(job, "biome map", Point::default(), pixel);
    let temperature = Fbm::new(job.recipe.key("temperature"), &map.temperature);
    let moisture = Fbm::new(job.recipe.key("moisture"), &map.moisture);
    let ruggedness = Fbm::new(job.recipe.key("ruggedness"), &map.ruggedness);
    let octaves = temperature.octave_count() + moisture.octave_count() + ruggedness.octave_count();
    let south_edge = job.lattice.extent().z;

    let mut rankings = [(); 3].map(|()| Ranking::new());
    let climates = job.field(canvas.cost() + octaves as Work * OCTAVE, |node| {
        let point = canvas.middle(canvas.pixel_at(job.lattice.point(node)));
        let position = point.to_position();
        let southness = point.z / south_edge;
        let warmth = lerp(temperature.sample(position), southness, map.latitude as f32);
        let values = [
            warmth,
            moisture.sample(position),
            ruggedness.sample_ridged(position),
        ];
        let ranks = values.map(|value| ((value * RANKS as f32) as u16).min(RANKS as u16 - 1));
        if !land.is_sea[node] {
            rankings
                .iter_mut()
                .zip(ranks)
                .for_each(|(ranking, rank)| ranking.count(rank));
        }
        ranks
    });
    let climates = climates.await;

    let shares = rankings.map(Ranking::into_shares);
    let niches = niches(job);
    job.field(niches.len() as Work * SIMPLE + SIMPLE, |node: Node| {
        let share = |axis: usize| shares[axis][usize::from(climates[node][axis])];
        let distance = land.inland[node].max(0.0) / DISTANCE_SPAN;
        best_suited(&niches, [share(0), share(1), share(2), distance])
    })
    .await
}

/// Turns values into the share of the land that has less. Every world then has its coldest and
/// its driest tenth, whatever its seed and size.
struct Ranking(Vec<u32>);

impl Ranking {
    fn new() -> Self {
        Self(vec![0; RANKS])
    }

    fn count(&mut self, rank: u16) {
        self.0[usize::from(rank)] += 1;
    }

    fn into_shares(self) -> Vec<f32> {
        let total = self.0.iter().sum::<u32>().max(1) as f32;
        let mut below = 0;
        let shares = self.0.into_iter().map(|count| {
            below += count;
            (below as f32 - count as f32 / 2.0) / total
        });
        shares.collect()
    }
}

/// A biome's ranges of temperature, moisture, ruggedness and distance to the sea.
struct Niche {
    biome: BiomeIndex,
    ranges: [Interval<f32>; 4],
}

impl Niche {
    fn new(biome: BiomeIndex, climate: &Climate) -> Self {
        let scaled = |range: Interval<f64>, span: f32| {
            Interval::new(range.min as f32 / span, range.max as f32 / span)
        };
        let ranges = [
            scaled(climate.temperature, 1.0),
            scaled(climate.moisture, 1.0),
            scaled(climate.ruggedness, 1.0),
            scaled(climate.distance_to_sea, DISTANCE_SPAN),
        ];
        Self { biome, ranges }
    }

    fn breadth(&self) -> f32 {
        self.ranges
            .iter()
            .map(|range| (range.max - range.min).min(1.0))
            .product()
    }

    /// How far a climate lies outside the niche.
    fn miss(&self, climate: [f32; 4]) -> f32 {
        let misses = self.ranges.iter().zip(climate);
        misses
            .map(|(range, value)| (value - value.clamp(range.min, range.max)).abs())
            .sum()
    }
}

/// Narrowest first, so that a choosy biome wins over one that would grow anywhere.
fn niches(job: Job<'_>) -> Vec<Niche> {
    let biomes = job.recipe.biomes();
    let mut niches: Vec<_> = biomes
        .map(|(index, biome)| Niche::new(index, &biome.climate))
        .collect();
    niches.sort_by(|a, b| a.breadth().total_cmp(&b.breadth()));
    niches
}

fn best_suited(niches: &[Niche], climate: [f32; 4]) -> BiomeIndex {
    let mut best = (f32::INFINITY, BiomeIndex::default());
    for niche in niches {
        let miss = niche.miss(climate);
        if miss < best.0 {
            best = (miss, niche.biome);
        }
    }
    best.1
}
