//! The heights that a chunk's terrain spans.

use std::ops::Range;
use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_light::{SECTION_SIZE, VoxelLight};
use hexfall_terrain::limits;
use hexfall_terrain::{Filling, Terrain};

use crate::{Catalog, WorldError};

/// No ground or water lies farther from 0, so every section that holds light has a key.
const MAX_HEIGHT: i32 = 15_000;

/// A chunk's terrain, checked and measured.
#[derive(Clone, Debug)]
pub(crate) struct Relief {
    pub terrain: Arc<Terrain>,
    /// Everything below this is ground that does not glow.
    pub lowest_ground: i32,
    /// Nothing from here up is ground.
    pub highest_ground: i32,
    /// Nothing from here up is ground or water.
    pub highest_surface: i32,
    /// Whether it has any water on its surface.
    pub has_water: bool,
}

impl Relief {
    pub fn new(
        catalog: &Catalog,
        chunk: ChunkCoordinates,
        terrain: Arc<Terrain>,
    ) -> Result<Self, WorldError> {
        let relief = Self::measure(catalog, terrain);
        let is_in_range =
            -MAX_HEIGHT <= relief.lowest_ground && relief.highest_surface <= MAX_HEIGHT;
        match is_in_range && relief.terrain.is_complete() {
            true => Ok(relief),
            false => Err(WorldError::DamagedTerrain(chunk)),
        }
    }

    fn measure(catalog: &Catalog, terrain: Arc<Terrain>) -> Self {
        let (lowest_surface, highest_ground) = extremes(&terrain.elevation);
        let spans = terrain.underground.fillings().iter();
        let lit = spans.filter(|span| span.is_hollow() || glows(catalog, span.filling));
        let strata =
            lowest_surface - limits::GLOWING_DEPTH * i32::from(catalog.has_glowing_strata());
        let lowest_ground = lit.map(|span| span.bottom.into()).fold(strata, i32::min);
        let depths = terrain.water_level.iter().zip(&terrain.elevation);
        Self {
            lowest_ground,
            highest_ground,
            highest_surface: highest_surface(&terrain),
            has_water: depths.fold(false, |wet, (water, ground)| wet | (water > ground)),
            terrain,
        }
    }

    /// The lowest section that is not all dark ground.
    pub fn lowest_section(&self) -> i32 {
        self.lowest_ground.div_euclid(SECTION_SIZE)
    }

    /// The lowest section above all ground and water.
    pub fn sky_section(&self) -> i32 {
        first_section_from(self.highest_surface)
    }

    /// Whether any of its caves or ore at `heights` has a filling that `is_wanted`.
    pub fn has_filling(&self, heights: &Range<i32>, is_wanted: impl Fn(Filling) -> bool) -> bool {
        let mut spans = self.terrain.underground.fillings().iter();
        spans.any(|span| {
            let Range { start, end } = span.heights();
            start < heights.end && heights.start < end && is_wanted(span.filling)
        })
    }

    /// Whether it may have a sea, a lake, a river or a pool at `heights`.
    pub fn has_water_at(&self, heights: &Range<i32>) -> bool {
        self.has_water && heights.start < self.highest_surface
            || self.has_filling(heights, |filling| filling == Filling::Water)
    }

    /// What section `y` holds when it has no row of light.
    pub fn unstored_light(&self, y: i32) -> VoxelLight {
        match y >= self.sky_section() {
            true => VoxelLight::SKY,
            false => VoxelLight::DARK,
        }
    }
}

pub(crate) fn glows(catalog: &Catalog, filling: Filling) -> bool {
    matches!(filling, Filling::Rock(block) if catalog.optics(block).emission() > 0)
}

/// The [`sky_section`](crate::ChunkLightRow::sky_section) of a chunk with this terrain.
pub fn sky_section(terrain: &Terrain) -> i32 {
    first_section_from(highest_surface(terrain))
}

/// The work of lighting a new chunk, in sections. A chunk of the presets has 1 to 7, and one that
/// spans every elevation has 345. Use it to keep a batch of chunks short.
pub fn chunk_cost(terrain: &Terrain) -> u32 {
    let caves = terrain
        .underground
        .fillings()
        .iter()
        .filter(|span| span.is_hollow());
    let floors = caves.map(|span| span.bottom.into());
    let lowest = floors
        .fold(extremes(&terrain.elevation).0, i32::min)
        .div_euclid(SECTION_SIZE);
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
