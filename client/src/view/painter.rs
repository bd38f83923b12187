//! Follows one ray from the eye to the first thing that stops it.

use glam::{FloatExt, Vec2};
use hexfall_hex::VoxelCoordinates;
use hexfall_look::grain::Billows;
use hexfall_look::material::Look;

use super::camera::Lens;
use super::environment::Environment;
use super::figure::Figure;
use super::hit::{Hit, Sample};
use super::land::Land;
use super::meadow::Meadow;
use super::prop::{self, Touch};
use super::scenery::Scenery;
use super::shading::Pane;
use super::shadow::Shadows;
use super::sky::Sky;
use super::skyline::Skyline;
use super::space::Ray;
use super::surface::Surface;
use super::trace::{Crossing, Face};
use super::water::Ripples;

/// The haze in each cell of air, on a dry day and in the heaviest rain.
const DRY_HAZE: f32 = 0.003;
const WET_HAZE: f32 = 0.0058;

/// The longest ray, which bounds those that go nearly straight up or down.
const LONGEST_RAY: f32 = 600.0;

/// The first thing along a ray, and the glass that lies before it.
pub(super) struct Seen<'a> {
    pub hit: Option<Hit<'a>>,
    pane: Pane,
}

/// Everything that is fixed for one frame.
pub(super) struct Painter<'a> {
    pub land: &'a Land<'a>,
    pub lens: Lens,
    pub sky: Sky,
    pub skyline: Skyline<'a>,
    pub ripples: Ripples,
    pub shadows: Shadows,
    pub haze: f32,
    meadow: Option<Meadow>,
    flicker: f32,
    is_submerged: bool,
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
            meadow: Meadow::new(lens.pixel_angle),
            flicker: 1.0 + 0.5 * draught,
            is_submerged: land.is_under_water(lens.eye),
            highlight: scenery.highlight,
        }
    }

    /// Follows a ray from the eye, past those figures that may be in its way.
    pub fn sample(&self, ray: &Ray, figures: &[Figure]) -> Sample {
        let figure = figures
            .iter()
            .map(|figure| figure.touch(ray))
            .fold(None, Touch::nearer);
        let figure = figure.map(|touch| (touch, self.land.space.voxel_at(ray.at(touch.distance))));
        if self.is_submerged {
            return self
                .sample_under_water(ray, figure.map(|(touch, voxel)| Hit::Prop(touch, voxel)));
        }
        let length = self.length_in_range(ray, 0.0);
        let mut seen = self.first_hit(ray, length, 0.0);
        let nearest = |seen: &Seen| seen.hit.as_ref().map_or(length, Hit::distance);
        if let Some((touch, voxel)) = figure.filter(|(touch, _)| touch.distance < nearest(&seen)) {
            seen = self.up_to(ray, touch, voxel);
        }
        if let Some(meadow) = &self.meadow
            && let Some((touch, voxel)) = meadow.first_blade(self.land, ray, nearest(&seen))
        {
            seen = self.up_to(ray, touch, voxel);
        }
        let Some(hit) = &seen.hit else {
            return Sample::sky(seen.pane.over(self.sky.color(ray.direction)));
        };
        let (mut color, exposure) = match hit {
            Hit::Water(surface) => self.shade_water(ray, surface),
            _ => self.shade(hit, true),
        };
        if let Hit::Block(surface) = hit {
            for figure in figures {
                color *= figure.shade(surface.point);
            }
        }
        let distance = hit.distance();
        Sample {
            color: seen
                .pane
                .over(self.through_air(color, exposure, ray, distance, 0.0)),
            distance,
            sight: hit.sight(),
        }
    }

    /// What a ray from the eye sees if it ends early, on something that is no block.
    fn up_to(&self, ray: &Ray, touch: Touch, voxel: VoxelCoordinates) -> Seen<'a> {
        Seen {
            hit: Some(Hit::Prop(touch, voxel)),
            ..self.first_hit(ray, touch.distance, 0.0)
        }
    }

    /// How far a ray that starts `out` from the eye goes before the fog is complete.
    #[inline]
    pub fn length_in_range(&self, ray: &Ray, out: f32) -> f32 {
        ((self.land.range - out) / ray.run()).min(LONGEST_RAY)
    }

    /// The first thing along a ray that heads away from the eye and starts `out` from it.
    pub fn first_hit(&self, ray: &Ray, length: f32, out: f32) -> Seen<'a> {
        let mut seen = Seen {
            hit: None,
            pane: Pane::NONE,
        };
        let clearance = self.skyline.wedge(ray.direction).clearance(ray, out);
        let blur = |at: &Crossing| (out + at.enter) * self.lens.pixel_angle;
        // Most rays end on a plain block, and everything else is kept out of this loop.
        let block = self
            .land
            .trace_with_short_cuts(ray, length, clearance, |at| {
                if at.material.is_plain {
                    return Some(Some(at));
                }
                self.look_into(ray, at, blur(&at), &mut seen);
                seen.hit.is_some().then_some(None)
            });
        if let Some(Some(at)) = block {
            seen.hit = Some(Hit::Block(Surface::new(
                &self.land.space,
                ray,
                at,
                blur(&at),
            )));
        }
        seen
    }

    /// Notes what a ray from the air finds in a voxel, if anything.
    #[inline(never)]
    fn look_into(&self, ray: &Ray, at: Crossing<'a>, blur: f32, seen: &mut Seen<'a>) {
        let water = || self.water_surface(ray, at, blur).map(Hit::Water);
        seen.hit = match at.material.look {
            Look::Water => water(),
            Look::Glass => {
                self.pass_glass(
                    &Surface::new(&self.land.space, ray, at, blur),
                    &mut seen.pane,
                );
                None
            }
            _ if at.is_wet() => [water(), self.meet(ray, at, blur)]
                .into_iter()
                .flatten()
                .min_by(|a, b| a.distance().total_cmp(&b.distance())),
            _ => self.meet(ray, at, blur),
        };
    }

    /// What a ray hits in a voxel of anything but water or glass.
    #[inline]
    pub fn meet(&self, ray: &Ray, at: Crossing<'a>, blur: f32) -> Option<Hit<'a>> {
        if at.material.look.is_prop() {
            let touch = prop::touch(self.land, ray, &at, blur, self.flicker)?;
            // No light enters a shut door's voxel.
            let is_shut = at.material.is_opaque && at.material.fitting.is_some();
            return Some(Hit::Prop(
                touch,
                if is_shut {
                    at.face.front(at.voxel)
                } else {
                    at.voxel
                },
            ));
        }
        let surface = Surface::new(&self.land.space, ray, at, blur);
        let is_gap = match at.face {
            Face::Inside => !at.material.is_opaque,
            _ => at.material.look == Look::Foliage && surface.is_leaf_gap(),
        };
        (!is_gap).then_some(Hit::Block(surface))
    }
}
