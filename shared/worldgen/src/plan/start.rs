//! Chooses the start zone. That happens before lakes and rivers, which then keep away from it,
//! so every world has one however wet it is.

use super::biomes::Biomes;
use super::blur::blur;
use super::budget::{CURVE, JUMP, Job, NEIGHBORS, SIMPLE};
use super::drainage::{Drainage, MAX_DIP};
use super::land::Landmass;
use super::patch::Patches;
use super::spots::Spots;
use super::{PlanError, channels};
use crate::lattice::{DIAGONAL, Field, Lattice, Node};
use crate::math::{Bounded, Point};
use crate::tile::StartZone;
use crate::warp::WARP_REACH;

/// How far water can lie from the nearest node that the plan gives it, in steps.
const WATER_STRAY: f32 = WARP_REACH + DIAGONAL;
/// Cells of dry ground beyond the zone's edge.
const DRY_RING: f32 = 2.0;
/// A catchment of this many cells is likely to become a river.
const STREAM_CATCHMENT: f32 = 1500.0;
/// Open country with some trees is the easiest to start in.
const BEST_VEGETATION: f64 = 0.5;
/// Cells from the sea that keep it in sight.
const BEST_DISTANCE: f32 = 30.0;

/// What each fault of a site counts against it.
mod penalty {
    pub const PER_CELL_TOO_NEAR_THE_SEA: f32 = 5.0;
    pub const PER_CELL_TOO_FAR_FROM_THE_SEA: f32 = 0.02;
    pub const PER_UNIT_OF_SLOPE: f32 = 4.0;
    pub const PER_UNIT_OF_HOLLOW: f32 = 1.0;
    pub const ON_A_STREAM: f32 = 20.0;
    pub const BARE_OR_OVERGROWN: f32 = 8.0;
    pub const IN_A_PLACE: f32 = 1000.0;
    pub const TERRACED: f32 = 4.0;
    pub const A_WORLD_FROM_THE_CENTRE: f32 = 4.0;
    pub const PER_CELL_FROM_THE_CHOSEN_PLACE: f32 = 0.5;
}

pub struct Start {
    lattice: Lattice,
    node: Node,
    centre: Point,
    radius: u8,
    /// No lake or river has a node within this many cells of the centre.
    reserved: f32,
    /// The nodes that are kept dry for places, if there are any.
    for_places: Option<Field<bool>>,
}

impl Start {
    pub fn reserves(&self, node: Node) -> bool {
        self.lattice.point(node).distance_to(self.centre) < self.reserved
            || is_among(&self.for_places, node)
    }

    /// The zone, level with the finished ground at its centre.
    pub fn zone(&self, job: Job<'_>, ground: &Field<f32>) -> StartZone {
        let height = ground[self.node].clamp(0.0, job.recipe.ceiling()) as i16;
        StartZone {
            centre: self.centre.to_hex(),
            radius: self.radius,
            height,
        }
    }
}

pub async fn choose(
    job: Job<'_>,
    land: &Landmass,
    biomes: &Biomes,
    ground: &Field<f32>,
    drainage: &Drainage,
    spots: &Spots,
) -> Result<Start, PlanError> {
    let (lattice, recipe) = (job.lattice, job.recipe);
    let start_radius = recipe.definition().zones().start_radius;
    let stray = WATER_STRAY * lattice.spacing() + DRY_RING;
    let rivers = recipe
        .biomes()
        .filter_map(|(_, biome)| biome.rivers.as_ref());
    let widest_river = rivers
        .map(|rivers| channels::widest(recipe, rivers))
        .fold(0.0, f32::max);

    let mut for_places = None;
    if !spots.places.is_empty() {
        let is_reserved = for_places.insert(job.uniform(false).await);
        for spot in &spots.places {
            for node in lattice.nodes_within(
                Point::from_hex(spot.centre),
                spot.reach + stray + widest_river / 2.0,
            ) {
                is_reserved[node] = true;
                job.spend(2 * SIMPLE).await;
            }
        }
    }
    let (node, centre) = match spots.start(job, land).await? {
        Some(centre) => (lattice.node_at(Point::from_hex(centre)), centre),
        None => {
            let clearance = f32::from(start_radius) + stray;
            let node = search(
                job,
                land,
                biomes,
                (ground, drainage),
                clearance,
                &for_places,
            )
            .await;
            (node, lattice.keep_inside(lattice.point(node)).to_hex())
        }
    };
    let room = land.nearest_sea.distance(node) - stray;
    let radius = spots.fit_start(job, centre, (room as u8).clamp(1, start_radius))?;
    Ok(Start {
        lattice,
        node,
        centre: Point::from_hex(centre),
        radius,
        reserved: f32::from(radius) + stray + widest_river / 2.0,
        for_places,
    })
}

fn is_among(nodes: &Option<Field<bool>>, node: Node) -> bool {
    nodes.as_ref().is_some_and(|nodes| nodes[node])
}

/// The best node of the largest island.
async fn search(
    job: Job<'_>,
    land: &Landmass,
    biomes: &Biomes,
    (ground, drainage): (&Field<f32>, &Drainage),
    clearance: f32,
    for_places: &Option<Field<bool>>,
) -> Node {
    let recipe = job.recipe;
    let unease = unease(job, land, ground, drainage, clearance).await;

    let mut best = (f32::INFINITY, Node(0));
    job.each(
        &main_island(job, land).await,
        2 * JUMP + 12 * CURVE,
        |&node| {
            let from_sea = land.nearest_sea.distance(node);
            let growth = biomes[node].mean(recipe, |biome| {
                (biome.vegetation_density - BEST_VEGETATION).abs()
            });
            let score = unease[node]
                + (clearance - from_sea).at_least(0.0) * penalty::PER_CELL_TOO_NEAR_THE_SEA
                + growth * penalty::BARE_OR_OVERGROWN
                + biomes[node].mean(recipe, |biome| biome.terracing.into()) * penalty::TERRACED
                + remoteness(job, land, node)
                + f32::from(is_among(for_places, node)) * penalty::IN_A_PLACE;
            if score < best.0 {
                best = (score, node);
            }
        },
    )
    .await;
    best.1
}

async fn main_island(job: Job<'_>, land: &Landmass) -> Vec<Node> {
    let mut islands = Patches::new(job).await;
    let mut largest = Vec::new();
    while let Some(island) = islands.next(job, |node| !land.is_sea[node]).await {
        if island.len() > largest.len() {
            largest = island;
        }
    }
    largest
}

/// How steep, sunken and crossed by streams the ground round each node is.
async fn unease(
    job: Job<'_>,
    land: &Landmass,
    ground: &Field<f32>,
    drainage: &Drainage,
    reach: f32,
) -> Field<f32> {
    let has_rivers = job.recipe.biomes().any(|(_, biome)| biome.rivers.is_some());
    let unease = job.field(NEIGHBORS + SIMPLE, |node| {
        if land.is_sea[node] {
            return 0.0;
        }
        let rises = job
            .lattice
            .sides(node)
            .map(|side| (ground[side] - ground[node]).abs());
        let slope = rises.fold(0.0, f32::at_least) / job.lattice.spacing();
        slope * penalty::PER_UNIT_OF_SLOPE
            + (drainage.hollow(node) - MAX_DIP).at_least(0.0) * penalty::PER_UNIT_OF_HOLLOW
            + f32::from(has_rivers && drainage.catchment[node] > STREAM_CATCHMENT)
                * penalty::ON_A_STREAM
    });
    let mut unease = unease.await;
    blur(job, &mut unease, reach * 0.75).await;
    unease
}

/// Counts against a site far from the place that the definition asks for or, if it asks for none,
/// far from the sea or from the middle of the world.
fn remoteness(job: Job<'_>, land: &Landmass, node: Node) -> f32 {
    let (point, extent) = (job.lattice.point(node), job.lattice.extent());
    if let Some(near) = job.recipe.definition().zones().start_near {
        return point.distance_to(job.lattice.across(near))
            * penalty::PER_CELL_FROM_THE_CHOSEN_PLACE;
    }
    let off_centre = point.distance_to(extent * 0.5) / extent.x.at_least(extent.z);
    let too_far = if land.has_sea {
        (land.inland[node] - BEST_DISTANCE).at_least(0.0)
    } else {
        0.0
    };
    let from_edge = job.lattice.distance_to_edge(point);
    off_centre * penalty::A_WORLD_FROM_THE_CENTRE
        + too_far * penalty::PER_CELL_TOO_FAR_FROM_THE_SEA
        + (BEST_DISTANCE / 2.0 - from_edge).at_least(0.0) * penalty::PER_CELL_TOO_NEAR_THE_SEA
}
