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
            highest_surface: highest_surface(&terrain),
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
        first_section_from(self.highest_surface)
    }

    /// What section `y` holds when it has no row of light.
    pub fn unstored_light(&self, y: i32) -> VoxelLight {
        match y >= self.sky_section() {
            true => VoxelLight::SKY,
            false => VoxelLight::DARK,
        }
    }
}

/// The [`sky_section`](crate::ChunkLightRow::sky_section) of a chunk with this terrain.
pub fn sky_section(terrain: &Terrain) -> i32 {
    first_section_from(highest_surface(terrain))
}

/// The work of lighting a new chunk, in sections. A chunk of the presets has 1 to 5, and one that
/// spans every elevation has 345. Use it to keep a batch of chunks short.
pub fn chunk_cost(terrain: &Terrain) -> u32 {
    let lowest = extremes(&terrain.elevation).0.div_euclid(SECTION_SIZE);
    sky_section(terrain).abs_diff(lowest).max(1)
}

fn first_section_from(y: i32) -> i32 {
    (y - 1).div_euclid(SECTION_SIZE) + 1
}

fn highest_surface(terrain: &Terrain) -> i32 {
    let (ground, water) = (extremes(&terrain.elevation), extremes(&terrain.water_level));
    ground.1.max(water.1)
}

fn extremes(heights: &[i16]) -> (i32, i32) {
    let widen = |(low, high): (i16, i16), &height| (low.min(height), high.max(height));
    let (low, high) = heights.iter().fold((i16::MAX, i16::MIN), widen);
    (low.into(), high.into())
}
