//! Lakes and swamps: noise proposes them, and the ground trims them or turns them down.
//!
//! A lake's basin is its water and the ring of nodes round that. The whole basin is made level
//! before rivers are routed, so a river that comes near a lake is already at the lake's level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::biomes::Biomes;
use super::budget::{Cost, Job, NEIGHBORS, OCTAVE, QUEUE, SIMPLE};
use super::drainage::Drainage;
use super::land::Landmass;
use super::patch::Patches;
use super::start::Start;
use crate::lattice::{Field, Node};
use crate::math::Bounded;
use crate::noise::Fbm;
use crate::recipe::BiomeIndex;

/// What each unit of a hollow's depth adds to the lake noise, and the most that it can add.
const HOLLOW_BONUS: f32 = 0.06;
const MAX_HOLLOW_BONUS: f32 = 0.3;
/// A lake covers ground from this far below its deepest node's filled height to this far above.
const BAND: [f32; 2] = [1.5, 2.5];
/// A broad lake gets a wider band, as its shores have room to slope: this much for each cell across.
const BAND_PER_CELL: f32 = 0.05;
const MAX_LEEWAY: f32 = 5.0;
/// Nearer to the sea than this many steps, a lake's cells could touch it.
const BARRIER_STEPS: f32 = 2.7;
const MIN_NODES: usize = 3;
const MIN_CELLS: f32 = 110.0;
/// A lake's depth for each unit by which its noise passes the threshold.
const DEPTH_PER_EXCESS: f32 = 30.0;
/// Cells of shore for each cell along the lattice's staircase round it.
const SHORE_PER_STAIR: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LakeId(u32);

impl LakeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Lake {
    /// A node of open water, far from the shore if the lake has one.
    pub middle: Node,
    /// The biome whose settings it follows.
    pub biome: BiomeIndex,
    /// The lowest point of its rim. The water's level is this or, after the next flood, near it.
    pub rim: f32,
    pub depth: u8,
    /// In cells.
    pub circumference: f32,
}

pub struct Lakes {
    lakes: Vec<Lake>,
    pub is_water: Field<bool>,
    pub basin: Field<Option<LakeId>>,
    /// In a world with no outlet, the lowest lake.
    pub root: Option<LakeId>,
}

impl Lakes {
    pub fn get(&self, lake: LakeId) -> &Lake {
        &self.lakes[lake.index()]
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = LakeId> + use<> {
        (0..self.lakes.len() as u32).map(LakeId)
    }
}

pub async fn fill(
    job: Job<'_>,
    land: &Landmass,
    biomes: &Biomes,
    drainage: Drainage,
    start: &Start,
) -> Lakes {
    let excess = propose(job, land, biomes, &drainage, start).await;
    let mut proposals = largest_first(job, &excess).await;
    let (is_water, basin) = (job.uniform(false).await, job.uniform(None).await);
    let mut lakes = Lakes {
        lakes: Vec::new(),
        is_water,
        basin,
        root: None,
    };
    let mut patches = Patches::new(job).await;
    while let Some((size, Reverse(deepest))) = proposals.pop() {
        let height = drainage.filled[deepest];
        let breadth = (size as f32 * job.lattice.node_area()).sqrt();
        let leeway = (breadth * BAND_PER_CELL).at_most(MAX_LEEWAY);
        let band = height - BAND[0] - leeway / 2.0..=height + BAND[1] + leeway;
        let is_level = |node| excess[node] > 0.0 && band.contains(&drainage.filled[node]);
        let water = patches.grow(job, deepest, is_level).await;
        if lakes.has_room_for(job, &water).await {
            let biome = biomes[deepest].strongest();
            lakes
                .add(job, land, &drainage, &water, biome, excess[deepest])
                .await;
        }
        job.spend(QUEUE).await;
    }
    lakes
}

/// By how much each node's lake noise passes its threshold.
async fn propose(
    job: Job<'_>,
    land: &Landmass,
    biomes: &Biomes,
    drainage: &Drainage,
    start: &Start,
) -> Field<f32> {
    let settings: Vec<_> = job
        .recipe
        .biomes()
        .map(|(_, biome)| {
            let lakes = biome.lakes.as_ref()?;
            let specs = lakes.noise.enlarged(job.recipe.enlargement().sqrt());
            Some((lakes, Fbm::new(job.recipe.key("lakes"), &specs)))
        })
        .collect();
    job.field(2 * SIMPLE, |node| {
        let Some((lakes, noise)) = &settings[usize::from(biomes[node].strongest().0)] else {
            return 0.0;
        };
        let by_the_sea = land.nearest_sea.distance(node) < BARRIER_STEPS * job.lattice.spacing();
        let could_be_lagoon = !lakes.lake_sea_barriers && drainage.filled[node] <= BAND[1];
        if land.is_sea[node] || (by_the_sea && !could_be_lagoon) || start.reserves(node) {
            return 0.0;
        }
        job.charge(noise.octave_count() as Cost * OCTAVE);
        let bonus = (drainage.hollow(node) * HOLLOW_BONUS).at_most(MAX_HOLLOW_BONUS);
        let value = (noise.sample(job.lattice.point(node).to_position()) + bonus).at_most(1.0);
        value - lakes.threshold as f32
    })
    .await
}

/// Each proposed patch's size, and the node where it passes its threshold by most.
async fn largest_first(job: Job<'_>, excess: &Field<f32>) -> BinaryHeap<(usize, Reverse<Node>)> {
    let mut proposals = BinaryHeap::new();
    let mut patches = Patches::new(job).await;
    while let Some(patch) = patches.next(job, |node| excess[node] > 0.0).await {
        let mut deepest = patch[0];
        job.each(&patch, SIMPLE, |&node| {
            deepest = if excess[node] > excess[deepest] {
                node
            } else {
                deepest
            };
        })
        .await;
        proposals.push((patch.len(), Reverse(deepest)));
    }
    proposals
}

impl Lakes {
    /// Basins may touch but not overlap. That leaves a whole step of land between any two lakes.
    async fn has_room_for(&self, job: Job<'_>, water: &[Node]) -> bool {
        let area = water.len() as f32 * job.lattice.node_area();
        let mut has_room = water.len() >= MIN_NODES && area >= MIN_CELLS;
        job.each(water, NEIGHBORS, |&node| {
            has_room &= job
                .lattice
                .neighbors(node)
                .all(|other| self.basin[other].is_none());
        })
        .await;
        has_room
    }

    async fn add(
        &mut self,
        job: Job<'_>,
        land: &Landmass,
        drainage: &Drainage,
        water: &[Node],
        biome: BiomeIndex,
        excess: f32,
    ) {
        let Some(settings) = &job.recipe.biome(biome).lakes else {
            return;
        };
        let (lattice, id) = (job.lattice, LakeId(self.lakes.len() as u32));
        job.each(water, SIMPLE, |&node| self.is_water[node] = true)
            .await;

        let (mut rim, mut stairs, mut middle) = (f32::INFINITY, 0, (0, water[0]));
        job.each(water, 4 * NEIGHBORS, |&node| {
            for member in lattice.neighbors(node).filter(|&other| !land.is_sea[other]) {
                if self.basin[member].replace(id).is_none() {
                    // Beside the sea this finds the sea, which puts a lagoon at its level.
                    let heights = lattice
                        .neighbors(member)
                        .map(|other| drainage.filled[other]);
                    rim = heights.fold(rim, f32::at_most);
                }
            }
            stairs += lattice
                .sides(node)
                .filter(|&side| !self.is_water[side])
                .count();
            let openness = lattice
                .neighbors(node)
                .filter(|&other| self.is_water[other])
                .count();
            middle = if openness > middle.0 {
                (openness, node)
            } else {
                middle
            };
        })
        .await;

        let rim = rim.at_least(0.0).floor();
        let depth = excess * DEPTH_PER_EXCESS * settings.depth_multiplier as f32;
        let depth = (depth.ceil() as i16).clamp(1, settings.max_lake_depth) as u8;
        let circumference = stairs as f32 * lattice.spacing() * SHORE_PER_STAIR;
        if !land.has_outlet && self.root.is_none_or(|root| rim < self.get(root).rim) {
            self.root = Some(id);
        }
        self.lakes.push(Lake {
            middle: middle.1,
            biome,
            rim,
            depth,
            circumference,
        });
    }
}
