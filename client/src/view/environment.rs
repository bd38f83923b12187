//! The hour and the weather.

use glam::Vec2;
use hexfall_look::math::within;

use super::camera::Camera;
use crate::rain::Weather;

/// What the sky is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// The time of day. The sun rises in the east at 6 and sets in the west at 18.
    pub hour: f32,
    /// The rain's strength, 0 to 1. It thickens the clouds and the haze.
    pub rain: f32,
    /// Whether it falls as snow. [`Scenery::is_snowy`](super::Scenery::is_snowy) tells.
    pub snow: bool,
    /// The wind's eastward and southward parts, each -1 to 1.
    pub wind: [f32; 2],
    /// A steady clock that moves clouds, ripples and flames.
    pub seconds: f64,
}

impl Environment {
    /// A dry, still day at this hour.
    pub fn new(hour: f32) -> Self {
        Self {
            hour,
            rain: 0.0,
            snow: false,
            wind: [0.0; 2],
            seconds: 0.0,
        }
    }

    /// The rain and the crosswind, as a camera sees them.
    pub fn weather(&self, camera: &Camera) -> Weather {
        Weather::new(self.rain, Vec2::from(self.wind).dot(camera.right())).snowing(self.snow)
    }

    pub(super) fn wetness(&self) -> f32 {
        within(self.rain, 0.0, 1.0)
    }

    /// The distance covered at a steady `speed`, less whole `period`s, so that it stays precise.
    pub(super) fn drift(&self, speed: f64, period: f32) -> f32 {
        within(
            (self.seconds * speed).rem_euclid(period.into()) as f32,
            0.0,
            period,
        )
    }
}
