//! The colour of what a ray hits, and of the glass and the air before it.

use glam::Vec3A;
use hexfall_hex::VoxelCoordinates;
use hexfall_look::material::Look;
use hexfall_look::math::{decay, ease};

use super::hit::Hit;
use super::lighting::{Exposure, illumination};
use super::painter::Painter;
use super::prop::Touch;
use super::space::Ray;
use super::surface::Surface;
use super::trace::Face;

/// Haze sets in slowly up to about this amount, so that what is near keeps its colour.
const CLEAR_FOREGROUND: f32 = 0.6;

/// The share of the view distance at which the land starts to melt into the sky.
const FOG_START: f32 = 0.7;

/// A face that is turned this far from the light is in its own block's shadow, and needs no ray.
const TURNED_AWAY: f32 = -0.1;

/// The darkness inside a block, should the eye ever be there.
const BURIED: Vec3A = Vec3A::splat(0.003);

impl Painter<'_> {
    /// The colour of a hit and the light there. Reflections do without cast shadows.
    #[inline]
    pub fn shade(&self, hit: &Hit, has_shadows: bool) -> (Vec3A, Exposure) {
        match hit {
            Hit::Prop(touch, voxel) => self.shade_prop(touch, *voxel, has_shadows),
            Hit::Block(surface) | Hit::Water(surface) => self.shade_face(surface, has_shadows),
        }
    }

    fn shade_prop(
        &self,
        touch: &Touch,
        voxel: VoxelCoordinates,
        has_shadows: bool,
    ) -> (Vec3A, Exposure) {
        let exposure = Exposure::from(self.land.light(voxel));
        let beam = || {
            if !has_shadows {
                return 1.0;
            }
            self.sunbeam(voxel, self.land.space.floor_of(voxel) + Vec3A::Y * 0.2)
        };
        let light = illumination(&self.sky.daylight, exposure, touch.normal, beam);
        let lift = if self.highlight == Some(voxel) {
            1.5
        } else {
            1.0
        };
        (touch.albedo * light * lift + touch.emission, exposure)
    }

    fn shade_face(&self, surface: &Surface, has_shadows: bool) -> (Vec3A, Exposure) {
        let (at, daylight) = (&surface.at, &self.sky.daylight);
        let exposure = surface.exposure(self.land);
        if at.face == Face::Inside {
            return (BURIED, exposure);
        }
        let beam = || {
            let normal = at.face.normal();
            if !has_shadows {
                1.0
            } else if at.material.bulk == 1.0 && normal.dot(daylight.source) < TURNED_AWAY {
                0.0
            } else {
                self.sunbeam(at.face.front(at.voxel), surface.point + normal * 0.01)
            }
        };
        let light = illumination(daylight, exposure, surface.rounded_normal(self.land), beam);
        (
            self.outlined(surface, self.surface_color(surface, light)),
            exposure,
        )
    }

    /// How much direct light gets past the blocks and the clouds to a point in a voxel.
    #[inline]
    fn sunbeam(&self, voxel: VoxelCoordinates, point: Vec3A) -> f32 {
        match self.shadows.beam(self.land, voxel.to_hex(), point) {
            0.0 => 0.0,
            beam => beam * self.sky.cloud_shadow(point),
        }
    }

    pub fn surface_color(&self, surface: &Surface, light: Vec3A) -> Vec3A {
        surface.albedo(self.land) * (light + surface.at.material.glow * 2.0)
    }

    /// Marks the edges of the highlighted voxel, brightly enough to be found in the dark.
    #[inline]
    fn outlined(&self, surface: &Surface, color: Vec3A) -> Vec3A {
        if self.highlight != Some(surface.at.voxel) {
            return color;
        }
        let edge = surface.line(surface.edge_distance(), surface.blur.max(0.015));
        color * 1.15 + (color + 0.06) * (edge * 1.8)
    }

    /// Tints what lies behind a face of glass, and adds its frame.
    pub fn pass_glass(&self, surface: &Surface, pane: &mut Pane) {
        let at = &surface.at;
        let (front, light) = self.land.voxel(at.face.front(at.voxel));
        if front.look == Look::Glass {
            return;
        }
        let light = illumination(&self.sky.daylight, light.into(), at.face.normal(), || 0.5);
        let cover = 0.06 + 0.6 * surface.line(surface.edge_distance(), 0.025);
        pane.sheen += pane.filter * self.outlined(surface, at.material.color * light * cover);
        pane.filter *= Vec3A::ONE.lerp(at.material.color, 0.3) * (1.0 - cover);
    }

    /// Adds haze to something `distance` along a ray, and melts it into the sky near the range.
    #[inline]
    pub fn through_air(
        &self,
        color: Vec3A,
        exposure: Exposure,
        ray: &Ray,
        distance: f32,
        out: f32,
    ) -> Vec3A {
        // Air under a roof is as dark as the rest, so a tunnel has no pale haze.
        let air = self.sky.air(ray.direction.with_y(ray.direction.y * 0.5)) * exposure.skylight();
        let haze = (out + distance) * self.haze;
        let hazy = air.lerp(color, decay(haze * haze / (haze + CLEAR_FOREGROUND)));
        match ease(
            FOG_START,
            1.0,
            (out + distance * ray.run()) / self.land.range,
        ) {
            0.0 => hazy,
            fog => hazy.lerp(self.sky.color(ray.direction), fog),
        }
    }
}

/// The glass that a ray has passed through.
pub(super) struct Pane {
    filter: Vec3A,
    sheen: Vec3A,
}

impl Pane {
    pub const NONE: Self = Self {
        filter: Vec3A::ONE,
        sheen: Vec3A::ZERO,
    };

    /// A colour as it looks through the glass.
    #[inline]
    pub fn over(&self, color: Vec3A) -> Vec3A {
        color * self.filter + self.sheen
    }
}
