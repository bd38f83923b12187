//! The plan: all that is global about a world, worked out once on a coarse lattice.
//!
//! Each stage is an `async fn` that awaits a work budget and nothing else. That lets a stage read
//! straight through, while a [`Planner`] can stop it between any two short steps. Heights in the
//! plan are measured from the sea.

mod biomes;
mod blur;
mod budget;
mod canvas;
mod caves;
mod channels;
mod cliffs;
mod climate;
mod construction;
mod cutting;
mod distance;
mod drainage;
mod elevation;
mod height_queue;
mod lakes;
mod land;
mod links;
mod outline;
mod patch;
mod planner;
mod relief;
mod rivers;
mod shape;
mod shore;
mod spots;
mod springs;
mod start;
mod valleys;
mod weathering;

use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates};

pub use planner::{Planner, Progress};

use crate::definition::limits::RISE_PER_CHUNK;
use crate::landmark::{Landmark, Route};
use crate::recipe::Recipe;
use crate::tile::{PlanTile, TileSource};
use crate::tunnel::PassageKind;
use budget::{Budget, Job};
use construction::Survey;

/// Why a world cannot be planned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// Players would have nowhere to stand.
    #[error(
        "the world has no land: lower `land.land_threshold`, widen `land.bounds` or `land.radius`, \
         paint more land if there is a picture, or choose a larger size"
    )]
    NoLand,
    /// One of the definition's `places` cannot be where it is asked for.
    #[error("the place \"{name}\" cannot be built: {why}")]
    #[non_exhaustive]
    Place {
        /// The place's name.
        name: String,
        /// What is in the way.
        why: String,
    },
    /// One of the definition's `roads` finds no way.
    #[error("no road can join \"{from}\" to \"{to}\": {why}")]
    #[non_exhaustive]
    Road {
        /// The place at one end.
        from: String,
        /// The place at the other.
        to: String,
        /// What is in the way.
        why: &'static str,
    },
    /// The start zone cannot be where it is asked for.
    #[error("the start zone cannot be made: {0}")]
    Start(String),
    /// Only [`Plan::check_new_world`] gives this.
    #[error(
        "the land rises by {rise} voxels across the chunk {chunk}, and the limit is {RISE_PER_CHUNK}: \
         narrow `land.height_map_range`, bring the biomes' heights closer, or choose a larger size"
    )]
    #[non_exhaustive]
    Cliff {
        /// Where.
        chunk: ChunkCoordinates,
        /// From its lowest ground to its highest.
        rise: u32,
    },
}

/// A finished plan: where players start, and the tiles from which chunks are made.
#[derive(Clone, Debug)]
pub struct Plan {
    recipe: Arc<Recipe>,
    start: VoxelCoordinates,
    tiles: Vec<Arc<PlanTile>>,
    landmarks: Vec<Landmark>,
    routes: Vec<Route>,
    /// A cell of each lake that is joined to the river network.
    pub(crate) joined_lakes: Vec<HexCoordinates>,
    /// With neither sea nor open edges, a cell of the lake that the rivers end in.
    pub(crate) root_lake: Option<HexCoordinates>,
}

impl Plan {
    /// Plans a world in one go. A [`Planner`] does the same in slices.
    pub fn new(recipe: Arc<Recipe>) -> Result<Self, PlanError> {
        Planner::new(recipe).finish()
    }

    /// What the world is made from.
    pub fn recipe(&self) -> &Arc<Recipe> {
        &self.recipe
    }

    /// Where a player's feet are at the centre of the start zone.
    pub fn start(&self) -> VoxelCoordinates {
        self.start
    }

    /// The definition's places in their order, and then the settlements.
    pub fn landmarks(&self) -> &[Landmark] {
        &self.landmarks
    }

    /// The roads, and the lanes to the doors.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The tiles, in order of their numbers.
    pub fn tiles(&self) -> &[Arc<PlanTile>] {
        &self.tiles
    }
}

impl TileSource for Plan {
    fn tile(&self, number: u32) -> Option<Arc<PlanTile>> {
        self.tiles.get(number as usize).cloned()
    }
}

/// The stages in order, each with the share of the work that is done when it begins.
async fn make(recipe: Arc<Recipe>, budget: Arc<Budget>) -> Result<Plan, PlanError> {
    let job = Job::new(&recipe, &budget);

    job.begin("land", 0.0);
    let land = land::raise(job).await?;
    let spots = spots::Spots::lay_out(job, &land).await?;

    job.begin("biomes", 0.12);
    let biomes = biomes::blend(job, &climate::biome_map(job, &land).await).await;

    job.begin("heights", 0.25);
    let mut relief = relief::shape(job, &land, &biomes).await;
    let rainfall = drainage::Rainfall::new(job, &land).await;
    weathering::carve(job, &land, &rainfall, &mut relief.ground).await;

    job.begin("lakes", 0.46);
    let dry_drainage = rainfall.drain(&relief.ground).await;
    let start = start::choose(job, &land, &biomes, &relief.ground, &dry_drainage, &spots).await?;
    let lakes = lakes::fill(job, &land, &biomes, dry_drainage, &start).await;

    job.begin("rivers", 0.58);
    let drainage = rainfall.drain_through(&lakes, &relief.ground).await;
    let country = Country {
        land,
        biomes,
        relief,
        start,
        lakes,
        drainage,
    };
    let springs = springs::find(job, &country).await;
    let links = links::join(job, &country, &springs).await;
    let rivers = rivers::route(job, &country, &links).await;
    let segments = channels::trace(job, &country, &rivers).await;

    job.begin("valleys", 0.78);
    let ground = valleys::shape(job, &country, &rivers).await;

    job.begin("roads", 0.84);
    let mut zone = country.start.zone(job, &ground.height);
    let filled = spots.coastal_pads(job, &country.land).await;
    let distances = shore::distances(job, &country, &segments, &filled).await;
    let built = match spots.places.is_empty() && recipe.definition().settlements().is_empty() {
        true => construction::Built::default(),
        false => {
            let survey = Survey::new(job, &country, &ground.height, &distances[1], &segments);
            construction::build(&survey.await, &spots, &mut zone).await?
        }
    };

    job.begin("caves", 0.91);
    let passages = caves::dig(
        job,
        &country,
        &ground.height,
        &distances[1],
        zone,
        &built.earthworks,
    )
    .await;

    job.begin("tiles", 0.96);
    let lines = cutting::Lines {
        rivers: &segments,
        passages: &passages,
        earthworks: &built.earthworks,
    };
    let tiles = cutting::cut(job, &country, &ground, &distances, lines, zone).await;

    let (joined_lakes, root_lake) = lake_cells(job, &country, &rivers).await;
    let chamber = passages
        .iter()
        .find(|passage| passage.kind == PassageKind::Start);
    let floor = chamber.map_or(zone.height, |chamber| chamber.from.floor);
    let feet = i32::from(recipe.definition().land().sea_level) + i32::from(floor);
    let start = VoxelCoordinates::from_hex(zone.centre, feet);
    Ok(Plan {
        recipe: Arc::clone(&recipe),
        start,
        tiles,
        landmarks: built.landmarks,
        routes: built.routes,
        joined_lakes,
        root_lake,
    })
}

/// A cell of each lake that is joined to the rivers, and one of the lake that they end in.
async fn lake_cells(
    job: Job<'_>,
    country: &Country,
    rivers: &rivers::Rivers,
) -> (Vec<HexCoordinates>, Option<HexCoordinates>) {
    let cell_of = |lake: lakes::LakeId| {
        let middle = job.lattice.point(country.lakes.get(lake).middle);
        job.recipe.warp.to_world(middle).to_hex()
    };
    let mut joined = Vec::new();
    job.each(&rivers.joined_lakes, budget::INVERSE_WARP, |&lake| {
        joined.push(cell_of(lake));
    })
    .await;
    (joined, country.lakes.root.map(cell_of))
}

/// All that is settled before the rivers are.
struct Country {
    land: land::Landmass,
    biomes: biomes::Biomes,
    relief: relief::Relief,
    start: start::Start,
    lakes: lakes::Lakes,
    drainage: drainage::Drainage,
}
