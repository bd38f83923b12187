//! From the stored light of voxels to the light on a surface.

use glam::{FloatExt, Vec3A, vec3a};
use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_light::{MAX_LIGHT, VoxelLight};
use hexfall_look::daylight::Daylight;
use hexfall_look::material::Look;
use hexfall_look::math::{ease, luminance, ramp};

use super::land::Land;
use super::surface::Surface;
use super::trace::Face;

/// Block light at its source, and the redder colour that it fades through.
const FLAME: Vec3A = vec3a(3.4, 1.75, 0.52);
const EMBER: Vec3A = vec3a(2.0, 0.62, 0.16);

/// What is left where no light reaches: just enough to make out a wall.
const GLOOM: Vec3A = vec3a(0.008, 0.009, 0.013);

/// The ground's light on what faces down, as a share of the sky's.
const BOUNCE: Vec3A = vec3a(1.15, 0.95, 0.5);

/// Where a pixel is wider than this, smoothing light within a face would not show.
const SMOOTHING_BLUR: f32 = 0.5;

/// The stored light at a place, with each channel from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exposure {
    pub sun: f32,
    pub block: f32,
    /// 1 in the open, and less in a corner.
    pub openness: f32,
}

impl From<VoxelLight> for Exposure {
    #[inline]
    fn from(light: VoxelLight) -> Self {
        let share = |level: u8| f32::from(level) * (1.0 / MAX_LIGHT as f32);
        Self {
            sun: share(light.sunlight()),
            block: share(light.block_light()),
            openness: 1.0,
        }
    }
}

impl Exposure {
    /// How much of the sky's light arrives.
    #[inline]
    pub fn skylight(&self) -> f32 {
        self.sun * self.sun * (0.4 + 0.6 * self.sun)
    }

    /// The warm light of lamps. Daylight drowns it.
    #[inline]
    pub fn lamplight(&self, daylight: &Daylight) -> Vec3A {
        if self.block == 0.0 {
            return Vec3A::ZERO;
        }
        let drowned = (self.skylight() * luminance(daylight.tints.ambient) * 2.0).min(0.92);
        let strength = self.block.powi(2) * (0.12 + 0.88 * self.block.powi(4));
        EMBER.lerp(FLAME, self.block * self.block) * (strength * (1.0 - drowned))
    }
}

/// A weighted mean of the light in the voxels round a place. Opaque ones only darken the corner.
#[derive(Default)]
struct Blend {
    sun: f32,
    block: f32,
    weight: f32,
    bulk: f32,
}

impl Blend {
    /// Adds a voxel, and tells whether it is opaque.
    #[inline(always)]
    fn add(&mut self, land: &Land, voxel: VoxelCoordinates, weight: f32) -> bool {
        let (material, light) = land.voxel(voxel);
        self.bulk += material.bulk * weight;
        if !material.is_opaque {
            let exposure = Exposure::from(light);
            self.sun += exposure.sun * weight;
            self.block += exposure.block * weight;
            self.weight += weight;
        }
        material.is_opaque
    }

    #[inline]
    fn mean(&self) -> Exposure {
        let scale = 1.0 / self.weight.max(1e-6);
        let bulk = self.bulk.min(0.75);
        Exposure {
            sun: self.sun * scale,
            block: self.block * scale,
            openness: 1.0 - bulk * (0.35 + bulk),
        }
    }
}

impl Surface<'_> {
    /// The normal that the face is lit by. Steps are lit partly as the slope that they add up to,
    /// which gives hills their form, and the more so from afar, where they would flicker.
    #[inline]
    pub fn rounded_normal(&self, land: &Land) -> Vec3A {
        let (normal, hex) = (self.at.face.normal(), self.at.voxel.to_hex());
        let is_hillside = self.blur > 0.04
            && self.at.face != Face::Bottom
            && matches!(self.at.material.look, Look::Grass | Look::Solid)
            && self.at.column.top() == self.at.column.elevation();
        if !is_hillside {
            return normal;
        }
        normal
            .lerp(land.heights.normal(hex), 0.72 * ramp(0.04, 0.22, self.blur))
            .normalize()
    }

    /// The light in front of the face, smoothed between voxels.
    pub fn exposure(&self, land: &Land) -> Exposure {
        let front = self.at.face.front(self.at.voxel);
        let mut blend = Blend::default();
        if self.blur > SMOOTHING_BLUR {
            blend.add(land, front, 1.0);
        } else if let Face::Side(side) = self.at.face {
            self.blend_side(land, side, &mut blend);
        } else {
            let [(first, a), (second, b)] = self.nearest_neighbors();
            blend.add(land, front, 1.0 - a - b);
            blend.add(land, front.neighbor(first), a);
            blend.add(land, front.neighbor(second), b);
        }
        let mut exposure = blend.mean();
        if let Face::Side(side) = self.at.face
            && exposure.block > 0.0
        {
            // A side that faces up the slope of the block light faces the lamp, and catches more.
            let level = |voxel| f32::from(land.light(voxel).block_light());
            let slope = (level(front.neighbor(side)) - level(front)).clamp(-1.0, 1.0);
            exposure.block *= 0.98 + 0.05 * slope;
        }
        exposure
    }

    #[inline]
    fn blend_side(&self, land: &Land, side: HexDirection, blend: &mut Blend) {
        let place = self.on_side(side);
        let turned = if place.x > 0.0 {
            side.rotate_counterclockwise()
        } else {
            side.rotate_clockwise()
        };
        let (front, beside) = (self.at.voxel.neighbor(side), self.at.voxel.neighbor(turned));
        let layer = |voxel: VoxelCoordinates| {
            if place.y > 0.0 {
                voxel.above()
            } else {
                voxel.below()
            }
        };
        let (across, up) = (place.x.abs(), place.y.abs());

        blend.add(land, front, (1.0 - across) * (1.0 - up));
        // Hex walls are never straight, so a block beside makes no corner worth shading.
        let bulk = blend.bulk;
        let is_walled = blend.add(land, beside, across * (1.0 - up));
        blend.bulk = bulk.lerp(blend.bulk, 0.5);
        let is_floored = blend.add(land, layer(front), (1.0 - across) * up);
        if is_walled && is_floored {
            // The diagonal voxel is sealed off, and its light must not leak through the corner.
            blend.bulk += across * up;
        } else {
            blend.add(land, layer(beside), across * up);
        }
    }
}

/// All the light that falls on a face. `sunbeam` is asked only if the sun could reach it.
#[inline]
pub(super) fn illumination(
    daylight: &Daylight,
    exposure: Exposure,
    normal: Vec3A,
    sunbeam: impl FnOnce() -> f32,
) -> Vec3A {
    let tints = &daylight.tints;
    let facing = normal.dot(daylight.source);
    let direct = ramp(-0.05, 0.9, facing) * ease(0.55, 0.95, exposure.sun);
    let beam = if direct > 0.0 {
        tints.beam * (direct * sunbeam())
    } else {
        Vec3A::ZERO
    };
    // The sky is brightest on the sun's side, which tells the six sides apart in the shade too.
    let sky = tints.ambient * BOUNCE.lerp(Vec3A::ONE, 0.5 + 0.5 * normal.y) * (0.95 + 0.3 * facing);
    let form = 0.85 + normal.dot(vec3a(0.16, 0.12, 0.08));
    let indoors = (exposure.lamplight(daylight) + GLOOM) * form;
    (sky * exposure.skylight() + indoors) * exposure.openness
        + beam * (0.5 + 0.5 * exposure.openness)
}
