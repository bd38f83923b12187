//! Where settlements lie: at most one in each square of a grid, on its best ground.

use hexfall_hex::HexCoordinates;

use super::Survey;
use crate::definition::Settlement;
use crate::earthworks::distance;
use crate::lattice::{Field, Node};
use crate::math::{Bounded, Point};
use crate::plan::budget::{JUMP, Job, SIMPLE};
use crate::plan::spots::Spots;
use crate::tile::StartZone;

/// A site's ground is judged at these distances, in cells.
const RINGS: [f32; 2] = [9.0, 18.0];
/// No settlement lies where that ground spans more voxels.
const MOST_RELIEF: f32 = 15.0;
/// Cells that a site keeps from the world's edge, the start and any place.
const MARGIN: f32 = 30.0;
/// Dry cells round a site's square.
const DRY_MARGIN: f32 = 6.0;
/// Water nearer than this many cells is as good as at the door.
const NEAR_WATER: f32 = 24.0;
/// Less vegetation than this counts against a site.
const GREEN: f64 = 0.5;
/// No two are nearer than this share of the spacing, or joined if farther than the second figure.
const SPACINGS: [f32; 2] = [0.55, 2.2];

/// What each fault of a site counts against it, beside a voxel of relief.
mod penalty {
    pub const PER_CELL_FROM_WATER: f32 = 0.08;
    pub const PER_VOXEL_OF_HEIGHT: f32 = 0.02;
    pub const PER_WET_SAMPLE: f32 = 2.5;
    pub const BARE: f32 = 8.0;
    pub const TERRACED: f32 = 6.0;
    pub const CHANCE: f32 = 3.0;
}

/// The nodes on which no further settlement may lie.
pub struct Taken(Field<bool>);

pub struct Sites {
    pub centres: Vec<HexCoordinates>,
    spacing: f32,
}

impl Taken {
    pub async fn new(survey: &Survey<'_>, spots: &Spots, start: StartZone) -> Self {
        let mut taken = Self(survey.job.uniform(false).await);
        taken
            .add(survey.job, start.centre, f32::from(start.radius) + MARGIN)
            .await;
        for spot in &spots.places {
            taken
                .add(survey.job, spot.centre, spot.reach + MARGIN)
                .await;
        }
        taken
    }

    async fn add(&mut self, job: Job<'_>, centre: HexCoordinates, reach: f32) {
        for node in job.lattice.nodes_within(Point::from_hex(centre), reach) {
            self.0[node] = true;
            job.spend(3 * SIMPLE).await;
        }
    }
}

pub async fn choose(
    survey: &Survey<'_>,
    kind: &Settlement,
    middle_radius: f32,
    taken: &mut Taken,
) -> Sites {
    let (job, lattice) = (survey.job, survey.job.lattice);
    let growth = job.recipe.enlargement();
    let spacing = kind.spacing as f32 * (growth * growth.sqrt()).sqrt();
    let count = |length: f32| ((length / spacing + 0.5) as u32).max(1);
    let (cols, rows) = (count(lattice.extent().x), count(lattice.extent().z));
    let span = |square: u32, squares: u32, nodes: u32| {
        square * nodes / squares..(square + 1) * nodes / squares
    };
    let mut centres = Vec::new();
    for square in 0..cols * rows {
        let mut best = (f32::INFINITY, None);
        for row in span(square / cols, rows, lattice.height).step_by(2) {
            for col in span(square % cols, cols, lattice.width).step_by(2) {
                let node = lattice.nearest_node(col as i32, row as i32);
                let score = (!taken.0[node])
                    .then(|| judge(survey, kind, middle_radius, node))
                    .flatten();
                if let Some(score) = score.filter(|&score| score < best.0) {
                    best = (score, Some(lattice.point(node).to_hex()));
                }
                job.spend(2 * SIMPLE).await;
            }
        }
        if let Some(centre) = best.1 {
            taken
                .add(
                    job,
                    centre,
                    (spacing * SPACINGS[0]).at_least(2.0 * middle_radius + MARGIN),
                )
                .await;
            centres.push(centre);
        }
    }
    Sites { centres, spacing }
}

/// The lower the better. `None` if nobody would live there.
fn judge(survey: &Survey, kind: &Settlement, middle_radius: f32, node: Node) -> Option<f32> {
    let (job, country, point) = (survey.job, survey.country, survey.job.lattice.point(node));
    let (from_edge, blend) = (job.lattice.distance_to_edge(point), country.biomes[node]);
    let is_at_home = kind.biomes.is_empty()
        || kind
            .biomes
            .contains(&job.recipe.biome(blend.strongest()).id);
    if country.land.is_sea[node]
        || !is_at_home
        || from_edge < MARGIN / 2.0 + middle_radius
        || survey.dry_radius(point.to_hex()) < middle_radius + DRY_MARGIN
    {
        return None;
    }
    job.charge(16 * JUMP);
    let (mut lowest, mut highest, mut wet) = (survey.ground[node], survey.ground[node], 0.0);
    for ring in RINGS {
        for turn in 0..6 {
            let near = job
                .lattice
                .node_at(point + Point::from_hex(HexCoordinates::new(1, 0).rotate(turn)) * ring);
            let height = survey.ground[near].at_least(0.0);
            (lowest, highest) = (lowest.at_most(height), highest.at_least(height));
            wet += f32::from(survey.to_water[near] < 7);
        }
    }
    let chance = job
        .recipe
        .key("sites")
        .named(&kind.name)
        .with(node.0.into())
        .fraction();
    (highest - lowest <= MOST_RELIEF).then(|| {
        (highest - lowest)
            + (f32::from(survey.to_water[node]) - NEAR_WATER).at_least(0.0)
                * penalty::PER_CELL_FROM_WATER
            + lowest * penalty::PER_VOXEL_OF_HEIGHT
            + wet * penalty::PER_WET_SAMPLE
            + blend.mean(job.recipe, |biome| biome.terracing.into()) * penalty::TERRACED
            + blend.mean(job.recipe, |biome| {
                (GREEN - biome.vegetation_density).max(0.0)
            }) * penalty::BARE
            + chance * penalty::CHANCE
    })
}

impl Sites {
    pub fn longest_road(&self) -> f32 {
        self.spacing * SPACINGS[1]
    }

    /// The pairs that no third site is nearer to than they are to each other.
    pub async fn neighbors(&self, job: Job<'_>) -> Vec<(usize, usize)> {
        let (sites, mut pairs) = (&self.centres, Vec::new());
        let apart = |a: usize, b: usize| distance(sites[a], sites[b]);
        for from in 0..sites.len() {
            let near = Vec::from_iter(
                (0..sites.len()).filter(|&to| apart(from, to) <= self.longest_road()),
            );
            let is_direct = |&&to: &&usize| {
                to > from
                    && !near.iter().any(|&third| {
                        apart(from, third).at_least(apart(third, to)) < apart(from, to)
                    })
            };
            pairs.extend(near.iter().filter(is_direct).map(|&to| (from, to)));
            job.spend((sites.len() + near.len() * near.len()) as u32 * SIMPLE)
                .await;
        }
        pairs
    }
}
