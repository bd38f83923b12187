//! The colours of the hour.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A, vec3a};

use crate::math::{ease, luminance, ramp, within};

const HOURS_PER_DAY: f32 = 24.0;

/// How far south of overhead the sun passes at noon, in radians.
const SUN_TILT: f32 = 0.62;

/// The moon trails the point opposite the sun by this share of a day.
const MOON_LAG: f32 = -0.02;

/// Below this height the sun lights nothing directly, and the moon takes over.
const LAST_SUNBEAM: f32 = -0.06;

/// Rain of this strength has the whole sky clouded.
const FULL_COVER: f32 = 0.35;
const DRY_CLOUD_LINE: f32 = 0.06;
const WET_CLOUD_LINE: f32 = -0.24;

/// The sky's colours and the light that it sheds, in linear RGB.
#[derive(Clone, Copy, Debug)]
pub struct Tints {
    /// The sky overhead.
    pub zenith: Vec3A,
    /// The sky at the horizon.
    pub horizon: Vec3A,
    /// Added to the sky on the sun's side.
    pub glow: Vec3A,
    /// A cloud where the light strikes it.
    pub cloud_lit: Vec3A,
    /// A cloud in its own shade.
    pub cloud_shade: Vec3A,
    /// The sun's or the moon's light on a face that looks straight at it.
    pub beam: Vec3A,
    /// The whole sky's light on open ground.
    pub ambient: Vec3A,
}

const NIGHT: Tints = Tints {
    zenith: vec3a(0.003, 0.006, 0.022),
    horizon: vec3a(0.016, 0.028, 0.066),
    glow: Vec3A::ZERO,
    cloud_lit: vec3a(0.045, 0.06, 0.11),
    cloud_shade: vec3a(0.009, 0.014, 0.034),
    beam: vec3a(0.04, 0.065, 0.16),
    ambient: vec3a(0.03, 0.045, 0.125),
};

const TWILIGHT: Tints = Tints {
    zenith: vec3a(0.018, 0.03, 0.12),
    horizon: vec3a(0.17, 0.11, 0.22),
    glow: vec3a(0.75, 0.17, 0.03),
    cloud_lit: vec3a(0.55, 0.17, 0.17),
    cloud_shade: vec3a(0.05, 0.04, 0.11),
    beam: Vec3A::ZERO,
    ambient: vec3a(0.17, 0.16, 0.32),
};

const SUNSET: Tints = Tints {
    zenith: vec3a(0.06, 0.11, 0.34),
    horizon: vec3a(0.58, 0.36, 0.38),
    glow: vec3a(1.1, 0.36, 0.02),
    cloud_lit: vec3a(1.25, 0.52, 0.28),
    cloud_shade: vec3a(0.2, 0.14, 0.26),
    beam: vec3a(2.1, 0.85, 0.28),
    ambient: vec3a(0.36, 0.32, 0.48),
};

const GOLDEN_HOUR: Tints = Tints {
    zenith: vec3a(0.08, 0.22, 0.6),
    horizon: vec3a(0.66, 0.62, 0.64),
    glow: vec3a(0.65, 0.33, 0.05),
    cloud_lit: vec3a(1.3, 1.0, 0.72),
    cloud_shade: vec3a(0.36, 0.36, 0.5),
    beam: vec3a(1.5, 1.05, 0.55),
    ambient: vec3a(0.32, 0.38, 0.54),
};

const DAY: Tints = Tints {
    zenith: vec3a(0.045, 0.19, 0.66),
    horizon: vec3a(0.44, 0.64, 0.9),
    glow: vec3a(0.16, 0.13, 0.06),
    cloud_lit: vec3a(1.3, 1.27, 1.22),
    cloud_shade: vec3a(0.46, 0.56, 0.74),
    beam: vec3a(1.05, 0.92, 0.68),
    ambient: vec3a(0.3, 0.39, 0.56),
};

/// The tints at each height of the sun, from -1 (straight below) to 1.
const BY_SUN_HEIGHT: [(f32, Tints); 5] = [
    (-0.26, NIGHT),
    (LAST_SUNBEAM, TWILIGHT),
    (0.06, SUNSET),
    (0.26, GOLDEN_HOUR),
    (0.55, DAY),
];

impl Tints {
    fn at(sun_height: f32) -> Self {
        BY_SUN_HEIGHT.windows(2).fold(NIGHT, |tints, pair| {
            let ((from, _), (to, next)) = (pair[0], pair[1]);
            tints.toward(&next, ramp(from, to, sun_height))
        })
    }

    fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            zenith: self.zenith.lerp(other.zenith, share),
            horizon: self.horizon.lerp(other.horizon, share),
            glow: self.glow.lerp(other.glow, share),
            cloud_lit: self.cloud_lit.lerp(other.cloud_lit, share),
            cloud_shade: self.cloud_shade.lerp(other.cloud_shade, share),
            beam: self.beam.lerp(other.beam, share),
            ambient: self.ambient.lerp(other.ambient, share),
        }
    }

    /// The same hour in the heaviest rain: greyer and dimmer, with little direct light.
    fn overcast(&self) -> Self {
        let dull = |color: Vec3A, brightness: f32| {
            color.lerp(vec3a(0.85, 1.0, 1.25) * luminance(color), 0.6) * brightness
        };
        Self {
            zenith: dull(self.zenith, 0.8),
            horizon: dull(self.horizon, 0.66),
            glow: self.glow * 0.6,
            cloud_lit: dull(self.cloud_lit, 0.55),
            cloud_shade: dull(self.cloud_shade, 0.32),
            beam: self.beam * 0.6,
            ambient: dull(self.ambient, 0.95),
        }
    }
}

/// Where the sun and the moon are, and what light they give.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// The colours.
    pub tints: Tints,
    /// The way to the sun.
    pub sun: Vec3A,
    /// The way to the moon.
    pub moon: Vec3A,
    /// The way to whichever of the two casts shadows.
    pub source: Vec3A,
    /// How well the stars show, 0 to 1.
    pub darkness: f32,
    /// The value of [`Billows`](crate::grain::Billows) above which there is cloud.
    pub cloud_line: f32,
}

impl Daylight {
    /// The light at `hour`, in rain of strength 0 to 1.
    pub fn new(hour: f32, rain: f32) -> Self {
        let day = within(hour.rem_euclid(HOURS_PER_DAY) / HOURS_PER_DAY, 0.0, 1.0);
        let (sun, moon) = (orbit(day), orbit(day + 0.5 - MOON_LAG));
        let clear = Tints::at(sun.y);
        let source = if sun.y > LAST_SUNBEAM { sun } else { moon };
        let rain = within(rain, 0.0, 1.0);
        let cover = ease(0.0, FULL_COVER, rain);
        let mut tints = clear.toward(&clear.overcast(), 0.5 * cover + 0.5 * rain * rain);
        // What shows between the clouds is higher cloud.
        tints.zenith = tints.zenith.lerp(tints.cloud_shade, cover * 0.9);
        tints.horizon = tints
            .horizon
            .lerp(tints.cloud_lit.lerp(tints.cloud_shade, 0.6), cover * 0.7);
        Self {
            tints,
            cloud_line: DRY_CLOUD_LINE + (WET_CLOUD_LINE - DRY_CLOUD_LINE) * cover,
            sun,
            moon,
            // Light from any lower would leave every top face black and every shadow endless.
            source: source.with_y(source.y.max(0.0) * 0.85 + 0.15).normalize(),
            darkness: ease(-0.02, -0.24, sun.y),
        }
    }
}

/// The way to a body that is lowest when `day` is 0, rises in the east and passes to the south.
fn orbit(day: f32) -> Vec3A {
    let (turn, tilt) = (Vec2::from_angle(day * TAU), Vec2::from_angle(SUN_TILT));
    vec3a(turn.y, -turn.x * tilt.x, -turn.x * tilt.y)
}
