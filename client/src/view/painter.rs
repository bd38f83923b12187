//! What all the rays of a frame share. `casting`, `shading`, `water` and `sampling` follow them.

use glam::{FloatExt, Vec2};
use hexfall_hex::VoxelCoordinates;
use hexfall_look::grain::Billows;

use super::camera::Lens;
use super::environment::Environment;
use super::land::Land;
use super::meadow::Meadow;
use super::ripples::Ripples;
use super::scenery::Scenery;
use super::shadow::Shadows;
use super::sky::Sky;
use super::skyline::Skyline;

/// The haze in each cell of air, on a dry day and in the heaviest rain.
const DRY_HAZE: f32 = 0.003;
const WET_HAZE: f32 = 0.0058;

/// Everything that is fixed for one frame.
pub(super) struct Painter<'a> {
    pub land: &'a Land<'a>,
    pub lens: Lens,
    pub sky: Sky,
    pub skyline: Skyline<'a>,
    pub ripples: Ripples,
    pub shadows: Shadows,
    pub haze: f32,
    pub meadow: Option<Meadow>,
    pub flicker: f32,
    pub is_submerged: bool,
    pub highlight: Option<VoxelCoordinates>,
}

impl<'a> Painter<'a> {
    pub fn new(
        land: &'a Land<'a>,
        scenery: &Scenery,
        lens: Lens,
        environment: &Environment,
    ) -> Self {
        let draught = Billows::shared().at(Vec2::splat(environment.drift(1.5, Billows::PERIOD)));
        let sky = Sky::new(environment, &lens);
        Self {
            land,
            lens,
            shadows: Shadows::new(land, sky.daylight.source),
            sky,
            skyline: Skyline::new(land, lens.eye),
            ripples: Ripples::new(environment, &land.space),
            haze: DRY_HAZE.lerp(WET_HAZE, environment.wetness()),
            meadow: Meadow::new(land, lens.pixel_angle),
            flicker: 1.0 + 0.5 * draught,
            is_submerged: land.is_under_water(lens.eye),
            highlight: scenery.highlight,
        }
    }
}
