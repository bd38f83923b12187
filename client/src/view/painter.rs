//! Follows one ray from the eye to the first thing that stops it.

use glam::{FloatExt, Vec2};
use hexfall_hex::VoxelCoordinates;

use super::camera::Lens;
use super::environment::Environment;
use super::figure::Figure;
use super::grain::Billows;
use super::hit::{Hit, Sample};
use super::land::Land;
use super::material::Look;
use super::meadow::first_blade;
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

/// Everything that is fixed for one frame.
pub(super) struct Painter<'a> {
    pub land: &'a Land<'a>,
    pub lens: Lens,
    pub sky: Sky,
    pub skyline: Skyline<'a>,
    pub ripples: Ripples,
    pub shadows: Shadows,
    pub haze: f32,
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
        let figure =
            figure.map(|touch| Hit::Prop(touch, self.land.space.voxel_at(ray.at(touch.distance))));
        if self.is_submerged {
            return self.sample_under_water(ray, figure);
        }
        let length = self.length_in_range(ray, 0.0);
        let (mut hit, mut pane) = self.first_hit(ray, length, 0.0);
        let nearest = |hit: &Option<Hit>| hit.as_ref().map_or(length, Hit::distance);
        if nearest(&figure) < nearest(&hit) {
            hit = figure;
            (_, pane) = self.first_hit(ray, nearest(&hit), 0.0);
        }
        if let Some((blade, voxel)) =
            first_blade(self.land, ray, nearest(&hit), self.lens.pixel_angle())
        {
            hit = Some(Hit::Prop(blade, voxel));
            (_, pane) = self.first_hit(ray, blade.distance, 0.0);
        }
        let mut sample = match hit {
            None => Sample::sky(self.sky.color(ray.direction)),
            Some(hit) => {
                let (color, exposure) = match &hit {
                    Hit::Water(surface) => self.shade_water(ray, surface),
                    _ => self.shade(&hit, true),
                };
                let point = ray.at(hit.distance());
                let shade = match hit {
                    Hit::Block(_) => figures.iter().map(|figure| figure.shade(point)).product(),
                    _ => 1.0,
                };
                let color = self.through_air(color * shade, exposure, ray, hit.distance(), 0.0);
                Sample {
                    color,
                    distance: hit.distance(),
                    sight: hit.sight(),
                }
            }
        };
        sample.color = pane.over(sample.color);
        sample
    }

    /// How far a ray that starts `out` from the eye goes before the fog is complete.
    #[inline]
    pub fn length_in_range(&self, ray: &Ray, out: f32) -> f32 {
        ((self.land.range - out) / ray.run()).min(LONGEST_RAY)
    }

    /// The first thing along a ray that heads away from the eye and starts `out` from it, with
    /// the glass that lies before.
    pub fn first_hit(&self, ray: &Ray, length: f32, out: f32) -> (Option<Hit<'a>>, Pane) {
        let mut pane = Pane::NONE;
        let clearance = self.skyline.wedge(ray.direction).clearance(ray, out);
        let hit = self
            .land
            .trace_with_short_cuts(ray, length, clearance, |at| {
                let blur = (out + at.enter) * self.lens.pixel_angle();
                let water = || self.water_surface(ray, at, blur).map(Hit::Water);
                match at.material.look {
                    Look::Water => water(),
                    Look::Glass => {
                        self.pass_glass(&Surface::new(&self.land.space, ray, at, blur), &mut pane);
                        None
                    }
                    _ if at.is_wet() => [water(), self.meet(ray, at, blur)]
                        .into_iter()
                        .flatten()
                        .min_by(|a, b| a.distance().total_cmp(&b.distance())),
                    _ => self.meet(ray, at, blur),
                }
            });
        (hit, pane)
    }

    /// What a ray hits in a voxel of anything but water or glass.
    #[inline]
    pub fn meet(&self, ray: &Ray, at: Crossing<'a>, blur: f32) -> Option<Hit<'a>> {
        if at.material.look.is_prop() {
            let touch = prop::touch(self.land, ray, &at, blur, self.flicker)?;
            return Some(Hit::Prop(touch, at.voxel));
        }
        let surface = Surface::new(&self.land.space, ray, at, blur);
        let is_gap = match at.face {
            Face::Inside => !at.material.is_opaque,
            _ => at.material.look == Look::Foliage && surface.is_leaf_gap(),
        };
        (!is_gap).then_some(Hit::Block(surface))
    }
}
