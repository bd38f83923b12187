//! The biome map: each node's biome, from a painting or from the climate.

use std::cmp::Ordering;

use super::budget::{Cost, Job, OCTAVE, SIMPLE};
use super::canvas::Canvas;
use super::land::Landmass;
use crate::definition::{BiomePainting, Climate, Interval, NoiseSpecs};
use crate::lattice::{Field, Node};
use crate::math::{Bounded, Point, ROW_SPACING, lerp, smoothstep};
use crate::noise::Fbm;
use crate::recipe::BiomeIndex;

/// How finely climate values are ranked.
const RANKS: usize = 4096;
/// So many cells from the sea count as much as the whole range of temperature.
const DISTANCE_SPAN: f32 = 200.0;
/// Ruggedness falls to this share over the last cells to the coast, so a small island has its
/// mountains in the middle, where they have room to rise.
const COASTAL_RUGGEDNESS: f32 = 0.4;
const COAST_WIDTH: f32 = 70.0;
/// Farther than this from land, the sea has the climate of an average shore.
const OPEN_SEA: f32 = 48.0;
/// On a height map, the share of the temperature that comes from height, and of the ruggedness
/// that comes from noise.
const LAPSE: f32 = 0.2;
const RAGGEDNESS: f32 = 0.03;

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

async fn generate(job: Job<'_>, land: &Landmass) -> Field<BiomeIndex> {
    let mut map = ClimateMap::new(job);
    let mut rankings = [(); 3].map(|()| Ranking::new());
    let climates = job.field(SIMPLE, |node| {
        if land.inland[node] < -OPEN_SEA {
            return None;
        }
        let [temperature, moisture, ruggedness] = map.at(job, node);
        let uplift = lerp(
            COASTAL_RUGGEDNESS,
            1.0,
            smoothstep(0.0, COAST_WIDTH, land.inland[node]),
        );
        // On a height map, the high ground is the rugged ground, and it is colder.
        let values = match land.greys.as_ref().map(|greys| greys[node].unwrap_or(0.0)) {
            Some(grey) => [
                lerp(temperature, 1.0 - grey, LAPSE),
                moisture,
                lerp(grey, ruggedness, RAGGEDNESS),
            ],
            None => [temperature, moisture, ruggedness * uplift],
        };
        let ranks = values.map(|value| ((value * RANKS as f32) as u16).min(RANKS as u16 - 1));
        if !land.is_sea[node] {
            rankings
                .iter_mut()
                .zip(ranks)
                .for_each(|(ranking, rank)| ranking.count(rank));
        }
        Some(ranks)
    });
    let climates = climates.await;

    let shares = rankings.map(Ranking::into_shares);
    let niches = niches(job);
    let open_sea = best_suited(&niches, [0.5, 0.5, 0.5, 0.0]);
    job.field(SIMPLE, |node: Node| {
        let Some(ranks) = climates[node] else {
            return open_sea;
        };
        job.charge(niches.len() as Cost * SIMPLE);
        let share = |axis: usize| shares[axis][usize::from(ranks[axis])];
        let distance = land.inland[node].at_least(0.0) / DISTANCE_SPAN;
        best_suited(&niches, [share(0), share(1), share(2), distance])
    })
    .await
}

/// The climate, pixel by pixel. Only the pixels under nodes are needed, so it is never stored whole.
struct ClimateMap {
    canvas: Canvas,
    /// Temperature, moisture and ruggedness.
    noises: [Fbm; 3],
    /// For each column of pixels, the row that was asked for last and its climate.
    recent: Vec<Option<(usize, [f32; 3])>>,
}

impl ClimateMap {
    fn new(job: Job<'_>) -> Self {
        let map = job.recipe.definition().biome_map();
        let pixel = Point::new(1.0, ROW_SPACING) * map.step as f32;
        let noise = |purpose, specs: &NoiseSpecs| {
            Fbm::new(
                job.recipe.key(purpose),
                &specs.enlarged(job.recipe.enlargement()),
            )
        };
        Self {
            canvas: Canvas::new(job, "biome map", Point::default(), pixel),
            noises: [
                noise("temperature", &map.temperature),
                noise("moisture", &map.moisture),
                noise("ruggedness", &map.ruggedness),
            ],
            recent: Vec::new(),
        }
    }

    fn at(&mut self, job: Job<'_>, node: Node) -> [f32; 3] {
        job.charge(self.canvas.cost());
        let (col, row) = self.canvas.pixel_at(job.lattice.point(node));
        self.recent.resize(self.recent.len().max(col + 1), None);
        if let Some((_, climate)) = self.recent[col].filter(|recent| recent.0 == row) {
            return climate;
        }
        job.charge(self.noises.iter().map(Fbm::octave_count).sum::<usize>() as Cost * OCTAVE);
        let [temperature, moisture, ruggedness] = &self.noises;
        let middle = self.canvas.middle((col, row));
        let (position, southness) = (middle.to_position(), middle.z / job.lattice.extent().z);
        let latitude = job.recipe.definition().biome_map().latitude as f32;
        let warmth = lerp(temperature.sample(position), southness, latitude);
        let climate = [
            warmth,
            moisture.sample(position),
            ruggedness.sample_ridged(position),
        ];
        self.recent[col] = Some((row, climate));
        climate
    }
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

    /// The share of all climates that it takes in. That counts any long range of distance as whole,
    /// so the range's length follows, to settle ties.
    fn breadth(&self) -> [f32; 2] {
        let widths = self.ranges.map(|range| range.max - range.min);
        let share = widths.iter().map(|width| width.min(1.0)).product();
        let [.., distance] = widths;
        [share, distance]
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
    niches.sort_by(|a, b| {
        a.breadth()
            .partial_cmp(&b.breadth())
            .unwrap_or(Ordering::Equal)
    });
    niches
}

fn best_suited(niches: &[Niche], climate: [f32; 4]) -> BiomeIndex {
    let mut best = (f32::INFINITY, BiomeIndex::default());
    for niche in niches {
        let miss = niche.miss(climate);
        if miss == 0.0 {
            return niche.biome;
        }
        if miss < best.0 {
            best = (miss, niche.biome);
        }
    }
    best.1
}
