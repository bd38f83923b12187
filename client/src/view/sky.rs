//! The sky: its gradient, the sun, the moon, stars and clouds.

use glam::{Vec2, Vec2Swizzles, Vec3A, Vec3Swizzles, vec3a};
use hexfall_look::daylight::Daylight;
use hexfall_look::grain::{Billows, speckle};
use hexfall_look::math::{ease, floors, ramp};

use super::camera::Lens;
use super::environment::Environment;

/// The radii of the two discs, in radians: larger than life, so that a terminal shows them.
const SUN_RADIUS: f32 = 0.04;
const MOON_RADIUS: f32 = 0.045;
const MOONLIGHT: Vec3A = vec3a(1.25, 1.35, 1.5);

/// The sky is cut into boxes of this many to the radian, and a few of them hold a star.
const STAR_GRID: f32 = 36.0;
const STAR_CHANCE: f32 = 0.09;

const CLOUD_SPEED: f64 = 0.012;

/// Noise periods in a cell, for the shadows of clouds on the land.
const CLOUD_SHADOW_SCALE: f32 = 1.0 / 64.0;

pub(super) struct Sky {
    pub daylight: Daylight,
    billows: &'static Billows,
    cloud_drift: Vec2,
    ground_anchor: Vec2,
    pixel_angle: f32,
}

impl Sky {
    pub fn new(environment: &Environment, lens: &Lens) -> Self {
        Self {
            ground_anchor: Billows::anchor(lens.space.origin.to_hex(), CLOUD_SHADOW_SCALE),
            daylight: Daylight::new(environment.hour, environment.rain),
            billows: Billows::shared(),
            cloud_drift: Vec2::new(-environment.drift(CLOUD_SPEED, Billows::PERIOD), 2.0),
            pixel_angle: lens.pixel_angle,
        }
    }

    /// The colour of the air alone, which is also what distant land fades to.
    #[inline]
    pub fn air(&self, direction: Vec3A) -> Vec3A {
        let Daylight { tints, sun, .. } = &self.daylight;
        let low = (1.0 - direction.y.max(0.0)).powi(4);
        let sunward = (direction.dot(*sun) + 1.0) / 2.0;
        let (wide, narrow) = (sunward.powi(4), sunward.powi(64));
        tints.zenith.lerp(tints.horizon, low)
            + tints.glow * (wide * low * low * 0.8 + narrow * 0.45)
    }

    /// Everything that is seen in a direction, if no land is in the way.
    pub fn color(&self, direction: Vec3A) -> Vec3A {
        let air = self.air(direction);
        if direction.y <= 0.0 {
            return air;
        }
        let mut lights = self.sun(direction);
        if self.daylight.darkness > 0.0 {
            lights += self.night_lights(direction) * self.daylight.darkness;
        }
        let (cloud, cover) = self.cloud(direction);
        // The discs are far brighter than any cloud, so they must dim faster than it thickens.
        air.lerp(cloud, cover)
            + lights * (ramp(0.0, 0.02, direction.y) * (1.0 - cover * 0.9).powi(3))
    }

    /// The share of direct light that the clouds let down to a point.
    #[inline]
    pub fn cloud_shadow(&self, point: Vec3A) -> f32 {
        let place = (point.xz() + self.ground_anchor) * CLOUD_SHADOW_SCALE + self.cloud_drift;
        1.0 - 0.55
            * ease(
                0.18,
                0.32,
                self.billows.at(place) - self.daylight.cloud_line,
            )
    }

    fn sun(&self, direction: Vec3A) -> Vec3A {
        let off = direction.distance(self.daylight.sun);
        if off > SUN_RADIUS * 6.0 || self.daylight.sun.y < -SUN_RADIUS {
            return Vec3A::ZERO;
        }
        let halo = ramp(SUN_RADIUS * 6.0, 0.0, off).powi(4);
        (self.daylight.tints.beam + 0.1) * (self.disc(off, SUN_RADIUS) * 7.0 + halo * 0.8)
    }

    fn night_lights(&self, direction: Vec3A) -> Vec3A {
        let from_moon = direction - self.daylight.moon;
        let off = from_moon.length();
        let halo = MOONLIGHT * (0.07 * ramp(MOON_RADIUS * 9.0, 0.0, off).powi(4));
        match self.disc(off, MOON_RADIUS) {
            0.0 => halo + self.star(direction),
            disc => {
                let seas = ease(
                    0.0,
                    0.2,
                    self.billows.at((from_moon.xy() + from_moon.zz()) * 16.0),
                );
                halo + MOONLIGHT * disc * (1.0 - 0.5 * seas)
            }
        }
    }

    /// How much of a pixel is covered by a disc whose centre is `off` away.
    fn disc(&self, off: f32, radius: f32) -> f32 {
        ramp(
            radius + self.pixel_angle / 2.0,
            radius - self.pixel_angle / 2.0,
            off,
        )
    }

    fn star(&self, direction: Vec3A) -> Vec3A {
        let place = direction * STAR_GRID;
        let [x, y, z] = floors(place);
        let rank = speckle(x, y, z) / STAR_CHANCE;
        if rank >= 1.0 {
            return Vec3A::ZERO;
        }
        let jitter = vec3a(speckle(y, z, x), speckle(z, x, y), speckle(x, z, y));
        let centre = (vec3a(x as f32, y as f32, z as f32) + 0.25 + jitter * 0.5).normalize();
        let radius = (self.pixel_angle * 0.9).clamp(0.0018, 0.012);
        let tint = vec3a(0.7, 0.82, 1.0).lerp(vec3a(1.0, 0.88, 0.7), jitter.x);
        let brightness = (0.1 + 1.3 * rank.powi(4)) * ramp(0.02, 0.3, direction.y);
        tint * brightness * ramp(radius, 0.0, direction.distance(centre))
    }

    /// The clouds' colour, and how much of the sky behind them they hide.
    fn cloud(&self, direction: Vec3A) -> (Vec3A, f32) {
        let Daylight { tints, source, .. } = &self.daylight;
        // A shallow dome rather than a plane, which keeps the horizon from shimmering.
        let place = direction.xz() * (0.85 / (direction.y + 0.16)) + self.cloud_drift;
        let body = self.billows.at(place);
        let thickness = body + 0.13 * self.billows.at(place.yx() * 5.0) - self.daylight.cloud_line;
        if thickness <= 0.0 {
            return (Vec3A::ZERO, 0.0);
        }
        let toward_light = body - self.billows.at(place + source.xz() * 0.14);
        let lit = (0.95 - thickness * 2.1 + toward_light * 1.9).clamp(0.0, 1.0);
        let sunward = direction.dot(self.daylight.sun).max(0.0).powi(8);
        let color = tints
            .cloud_shade
            .lerp(tints.cloud_lit + tints.glow * sunward, lit * lit);
        (
            color,
            ease(0.0, 0.13, thickness) * ease(0.0, 0.16, direction.y),
        )
    }
}
