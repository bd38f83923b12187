//! The waves on water.

use glam::{FloatExt, Vec2, Vec2Swizzles, Vec3Swizzles};
use hexfall_look::grain::Billows;

use super::environment::Environment;
use super::space::Space;
use super::surface::Surface;

/// Noise periods in a cell, for the long swell and for the chop on it.
const SWELL: f32 = 0.25;
const CHOP: f32 = 1.0;

pub(super) struct Ripples {
    pub billows: &'static Billows,
    pub anchor: Vec2,
    pub drift: f32,
    pub steepness: f32,
}

impl Ripples {
    pub fn new(environment: &Environment, space: &Space) -> Self {
        Self {
            billows: Billows::shared(),
            anchor: Billows::anchor(space.origin.to_hex(), SWELL),
            drift: environment.drift(0.09, Billows::PERIOD),
            steepness: 0.12.lerp(0.2, environment.wetness()),
        }
    }

    /// The surface's tilt, eastward and southward. Each part is seldom beyond 0.5.
    #[inline]
    pub fn tilt(&self, surface: &Surface) -> Vec2 {
        let place = surface.point.xz() + self.anchor;
        let waves = |place: Vec2| {
            Vec2::new(
                self.billows.at(place + self.drift),
                self.billows.at(place.yx() - self.drift + 3.0),
            )
        };
        let swell = waves(place * SWELL) * (0.3 + 0.5 * surface.clarity(0.6));
        match surface.clarity(0.15) {
            0.0 => swell,
            clarity => swell + waves(place.perp() * CHOP) * (0.7 * clarity),
        }
    }
}
