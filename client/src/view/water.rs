//! What water mirrors, and what shows through it.

use glam::{Vec2, Vec3A, Vec3Swizzles, vec3a};
use hexfall_look::material::Look;
use hexfall_look::math::{decay, ease, ramp};
use hexfall_look::prism::level;

use super::hit::{Hit, Sample, Sight};
use super::lighting::{Exposure, illumination};
use super::painter::Painter;
use super::space::Ray;
use super::surface::Surface;
use super::trace::Face;

const REFRACTIVE_INDEX: f32 = 1.33;

/// How far one sees into water from above it, and from within.
const DEPTH_SEEN: f32 = 7.0;
const DIVING_RANGE: f32 = 24.0;

impl<'a> Painter<'a> {
    pub fn shade_water(&self, ray: &Ray, surface: &Surface) -> (Vec3A, Exposure) {
        let exposure = surface.exposure(self.land);
        let light = illumination(&self.sky.daylight, exposure, Vec3A::Y, || 0.8);
        let tilt = self.ripples.tilt(surface);
        let flat = surface.at.face.normal();
        let normal = (flat + level(tilt) * self.ripples.steepness).normalize();

        let direction = ray
            .direction
            .refract(normal, 1.0 / REFRACTIVE_INDEX)
            .normalize_or(-flat);
        let refracted = Ray {
            origin: surface.point - flat * 0.005,
            direction,
        };
        let (hit, depth) = self.dive(&refracted, DEPTH_SEEN, surface.blur);
        let bed = hit.map_or(Vec3A::ZERO, |hit| self.shade_bed(&hit, light));
        let below = self.through_water(
            bed * ease(DEPTH_SEEN, DEPTH_SEEN * 0.5, depth),
            light,
            depth,
        );
        if surface.at.face != Face::Top {
            // A fall: streaks of foam that run down it.
            let place = Vec2::new(
                (surface.point.x + surface.point.z) * 3.0,
                surface.point.y * 0.4 + self.ripples.drift * 8.0,
            );
            return (
                below.lerp(
                    light * 0.7,
                    0.2 + 0.5 * ramp(-0.1, 0.35, self.ripples.billows.at(place)),
                ),
                exposure,
            );
        }
        let glancing = 1.0 + ray.direction.dot(normal).min(0.0);
        let color = below.lerp(
            self.mirrored(ray, surface, normal, exposure),
            0.04 + 0.74 * glancing.powi(5),
        );
        (
            color.lerp(light * 0.75, self.foam(surface, tilt.x)),
            exposure,
        )
    }

    /// What the surface reflects.
    fn mirrored(&self, ray: &Ray, surface: &Surface, normal: Vec3A, exposure: Exposure) -> Vec3A {
        let direction = ray.direction.reflect(normal);
        let direction = direction.with_y(direction.y.abs().max(0.005));
        // The skyline serves only rays that keep their bearing, so ripples tip this one up and down.
        let onward =
            level(ray.direction.xz() / ray.run() * direction.xz().length()).with_y(direction.y);
        let onward = Ray {
            origin: surface.point + Vec3A::Y * 0.005,
            direction: onward,
        };
        let out = surface.at.enter * ray.run();
        match self
            .first_hit(&onward, self.length_in_range(&onward, out), out)
            .hit
        {
            None => self.sky.color(direction) * exposure.skylight(),
            Some(hit) => {
                let (color, exposure) = self.shade(&hit, false);
                self.through_air(color, exposure, &onward, hit.distance(), out)
            }
        }
    }

    /// How white the surface is, where it laps at land.
    fn foam(&self, surface: &Surface, wave: f32) -> f32 {
        let shore = |(side, weight)| {
            weight
                * f32::from(
                    self.land
                        .material(surface.at.voxel.neighbor(side))
                        .is_opaque,
                )
        };
        let nearness: f32 = surface.nearest_neighbors().map(shore).iter().sum();
        0.55 * ease(0.3, 0.5, nearness + wave * 0.35 * nearness)
    }

    /// Follows a ray through water. Gives what it hits there, and how far it went.
    fn dive(&self, ray: &Ray, length: f32, blur: f32) -> (Option<Hit<'a>>, f32) {
        const CRACK: f32 = 0.01;
        let mut swum = 0.0;
        let hit = self.land.trace(ray, length, |at| {
            if at.enter > swum + CRACK {
                return Some(None);
            }
            swum = at.exit;
            match at.material.look {
                Look::Water | Look::Glass => None,
                _ => self
                    .meet(ray, at, blur + at.enter * self.lens.pixel_angle)
                    .map(Some),
            }
        });
        let hit = hit.flatten();
        let distance = hit.as_ref().map_or(swum, Hit::distance);
        (hit, distance)
    }

    /// The colour of the bed, under the `light` of the surface above it.
    fn shade_bed(&self, hit: &Hit, light: Vec3A) -> Vec3A {
        // Stored sunlight ends a few voxels down, in steps. Absorption does the same more smoothly.
        match hit {
            Hit::Prop(touch, _) => touch.albedo * light + touch.emission,
            Hit::Block(surface) | Hit::Water(surface) => {
                let stored = self.land.light(surface.at.face.front(surface.at.voxel));
                let lamps = Exposure::from(stored).lamplight(&self.sky.daylight);
                let form = 0.62 + 0.18 * surface.at.face.normal().y;
                self.surface_color(surface, light * form + lamps)
            }
        }
    }

    /// A colour seen through `depth` of water, which takes red first and adds its own blue.
    fn through_water(&self, color: Vec3A, light: Vec3A, depth: f32) -> Vec3A {
        let water = self.land.materials.water;
        // Shallows are greener than the water's own colour, as they are over real sand.
        let clearness = (water / water.max_element().max(1e-3))
            .max(vec3a(0.0, water.y * 5.0, 0.0))
            .min(Vec3A::ONE);
        let absorbed = (0.24 + (1.0 - clearness) * 1.0) * (depth + 0.2);
        let passed = vec3a(decay(absorbed.x), decay(absorbed.y), decay(absorbed.z));
        let scattered = water.lerp(water * clearness * vec3a(1.0, 2.7, 1.45), passed.z) * 0.46;
        color * passed + scattered * light * (1.0 - passed)
    }

    /// Follows a ray from an eye that is under water.
    pub fn sample_under_water(&self, ray: &Ray, figure: Option<Hit<'a>>) -> Sample {
        /// Water looks this much clearer from within, or a swimmer would see nothing.
        const CLARITY: f32 = 3.5;
        let (hit, swum) = self.dive(ray, DIVING_RANGE, 0.0);
        let hit = figure.filter(|figure| figure.distance() < swum).or(hit);
        let distance = hit.as_ref().map_or(swum, Hit::distance);
        let mut exposure = Exposure::from(self.land.light(self.land.space.origin));
        exposure.sun = exposure.sun.sqrt();
        let light = illumination(&self.sky.daylight, exposure, Vec3A::Y, || 0.8);
        let beyond = match hit {
            Some(hit) => self.shade_bed(&hit, light),
            None => {
                let onward = Ray {
                    origin: ray.at(swum + 0.01),
                    ..*ray
                };
                let out = swum * ray.run();
                let hit = self
                    .first_hit(&onward, self.length_in_range(&onward, out), out)
                    .hit;
                let above = hit.map_or_else(
                    || self.sky.color(ray.direction),
                    |hit| self.shade(&hit, false).0,
                );
                // From below, the surface is a window overhead and a rippled mirror at a glance.
                let wave = self
                    .ripples
                    .billows
                    .at(onward.origin.xz() + self.ripples.anchor + self.ripples.drift);
                (self.land.materials.water * light)
                    .lerp(above, ease(0.1, 0.7, ray.direction.y + wave * 0.5))
            }
        };
        let color = self.through_water(
            beyond * ease(DIVING_RANGE, DIVING_RANGE * 0.5, distance),
            light,
            distance / CLARITY,
        );
        Sample {
            color,
            distance,
            sight: Sight::Wall,
        }
    }
}
