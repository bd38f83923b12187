//! The heights that a chunk's terrain spans.

use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_light::{SECTION_SIZE, VoxelLight};
use hexfall_worldgen::Terrain;

use crate::WorldError;

/// No ground or water lies farther from 0, so every section that holds light has a key.
const MAX_HEIGHT: i32 = 15_000;

/// A chunk's terrain, checked and measured.
#[derive(Clone, Debug)]
pub(crate) struct Relief {
    pub terrain: Arc<Terrain>,
    /// Everything below this is ground.
    pub lowest_ground: i32,
    /// Nothing from here up is ground.
    pub highest_ground: i32,
    /// Nothing from here up is ground or water.
    pub highest_surface: i32,
    pub has_water: bool,
}

impl Relief {
    pub fn new(chunk: ChunkCoordinates, terrain: Arc<Terrain>) -> Result<Self, WorldError> {
        let relief = Self::measure(terrain);
        let is_in_range =
            -MAX_HEIGHT <= relief.lowest_ground && relief.highest_surface <= MAX_HEIGHT;
        match is_in_range && relief.terrain.is_complete() {
            true => Ok(relief),
            false => Err(WorldError::DamagedTerrain(chunk)),
        }
    }

    fn measure(terrain: Arc<Terrain>) -> Self {
        let (lowest_ground, highest_ground) = extremes(&terrain.elevation);
        let depths = terrain.water_level.iter().zip(&terrain.elevation);
        Self {
            lowest_ground,
            highest_ground,
            highest_surface: highest_ground.max(extremes(&terrain.water_level).1),
            has_water: depths.fold(false, |wet, (water, ground)| wet | (water > ground)),
            terrain,
        }
    }

    /// The lowest section that is not all ground.
    pub fn lowest_section(&self) -> i32 {
        self.lowest_ground.div_euclid(SECTION_SIZE)
    }

    /// The lowest section above all ground and water.
    pub fn sky_section(&self) -> i32 {
        (self.highest_surface - 1).div_euclid(SECTION_SIZE) + 1
    }

    /// What section `y` holds when it has no row of light.
    pub fn unstored_light(&self, y: i32) -> VoxelLight {
        match y >= self.sky_section() {
            true => VoxelLight::SKY,
            false => VoxelLight::DARK,
        }
    }
}

/// The work of lighting a new chunk, in sections. A chunk of the presets has 1 to 5, and one that
/// spans every elevation has 345. Use it to keep a batch of chunks short.
pub fn chunk_cost(terrain: &Terrain) -> u32 {
    let (lowest, highest) = extremes(&terrain.elevation);
    let surface = highest.max(extremes(&terrain.water_level).1);
    let section = |y: i32| y.div_euclid(SECTION_SIZE);
    section(surface).abs_diff(section(lowest.min(surface))) + 1
}

fn extremes(heights: &[i16]) -> (i32, i32) {
    let widen = |(low, high): (i16, i16), &height| (low.min(height), high.max(height));
    let (low, high) = heights.iter().fold((i16::MAX, i16::MIN), widen);
    (low.into(), high.into())
}
