//! The colour that one ray sees.

use glam::{FloatExt, Vec3, vec3};
use hexfall_hex::VoxelCoordinates;

use super::camera::Lens;
use super::environment::Environment;
use super::figure::Figure;
use super::grain::Billows;
use super::land::Land;
use super::lighting::{Exposure, illumination};
use super::material::Look;
use super::math::{decay, ease};
use super::meadow::first_blade;
use super::prop::{self, Touch};
use super::scenery::Scenery;
use super::shadow::Shadows;
use super::sky::Sky;
use super::skyline::Skyline;
use super::space::Ray;
use super::surface::Surface;
use super::trace::{Crossing, Face};
use super::water::Ripples;

/// The haze in each cell of air, on a dry day and in the heaviest rain.
const DRY_HAZE: f32 = 0.0034;
const WET_HAZE: f32 = 0.0075;

/// Haze sets in slowly up to about this amount, so that what is near keeps its colour.
const CLEAR_FOREGROUND: f32 = 0.6;

/// The share of the view distance at which the land starts to melt into the sky.
const FOG_START: f32 = 0.66;

/// The longest ray, which bounds those that go nearly straight up or down.
const LONGEST_RAY: f32 = 600.0;

/// The darkness inside a block, should the eye ever be there.
const BURIED: Vec3 = Vec3::splat(0.003);

/// What a ray ends on, as far as the rain cares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sight {
    Sky,
    /// The top of a voxel.
    Floor(VoxelCoordinates),
    /// The surface of the water in a voxel.
    Water(VoxelCoordinates),
    /// Anything that water runs straight down.
    Wall,
}

/// What a ray sees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    /// In linear RGB, which may exceed 1.
    pub color: Vec3,
    pub distance: f32,
    pub sight: Sight,
}

impl Sample {
    pub fn sky(color: Vec3) -> Self {
        Self {
            color,
            distance: f32::INFINITY,
            sight: Sight::Sky,
        }
    }
}

/// The first thing that stops a ray.
pub(super) enum Hit<'a> {
    Block(Surface<'a>),
    Water(Surface<'a>),
    Prop(Touch, VoxelCoordinates),
}

impl Hit<'_> {
    #[inline]
    pub fn distance(&self) -> f32 {
        match self {
            Self::Block(surface) | Self::Water(surface) => surface.at.enter,
            Self::Prop(touch, _) => touch.distance,
        }
    }
}

/// Everything that is fixed for one frame.
pub(super) struct Painter<'a> {
    pub land: &'a Land<'a>,
    pub lens: Lens,
    pub sky: Sky,
    pub skyline: Skyline<'a>,
    pub ripples: Ripples,
    shadows: Shadows,
    haze: f32,
    flicker: f32,
    is_submerged: bool,
    highlight: Option<VoxelCoordinates>,
}

impl<'a> Painter<'a> {
    pub fn new(
        land: &'a Land<'a>,
        scenery: &Scenery,
        lens: Lens,
        environment: &Environment,
    ) -> Self {
        let draught =
            Billows::shared().at(glam::Vec2::splat(environment.drift(1.5, Billows::PERIOD)));
        let sky = Sky::new(environment, lens.pixel_angle());
        Self {
            land,
            lens,
            shadows: Shadows::new(sky.daylight.source),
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
                    sight: sight(&hit),
                }
            }
        };
        sample.color = sample.color * pane.filter + pane.sheen;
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

    /// The colour of a hit and the light there. Reflections do without cast shadows.
    pub fn shade(&self, hit: &Hit, has_shadows: bool) -> (Vec3, Exposure) {
        let daylight = &self.sky.daylight;
        match hit {
            Hit::Prop(touch, voxel) => {
                let exposure = Exposure::from(self.land.voxel(*voxel).1);
                let middle = self.land.space.floor_of(*voxel) + Vec3::Y * 0.2;
                let beam = || {
                    if has_shadows {
                        self.shadows.beam(self.land, voxel.to_hex(), middle)
                    } else {
                        1.0
                    }
                };
                let lift = if self.highlight == Some(*voxel) {
                    1.5
                } else {
                    1.0
                };
                (
                    touch.albedo * illumination(daylight, exposure, touch.normal, beam) * lift
                        + touch.emission,
                    exposure,
                )
            }
            Hit::Block(surface) | Hit::Water(surface) => {
                let exposure = surface.exposure(self.land);
                if surface.at.face == Face::Inside {
                    return (BURIED, exposure);
                }
                let normal = surface.at.face.normal();
                let beam = || {
                    if has_shadows {
                        self.shadows.beam(
                            self.land,
                            surface.at.face.front(surface.at.voxel).to_hex(),
                            surface.point + normal * 0.01,
                        )
                    } else {
                        1.0
                    }
                };
                let normal = surface.rounded_normal(self.land);
                let color =
                    self.surface_color(surface, illumination(daylight, exposure, normal, beam));
                (self.outlined(surface, color), exposure)
            }
        }
    }

    pub fn surface_color(&self, surface: &Surface, light: Vec3) -> Vec3 {
        let material = surface.at.material;
        if material.look == Look::Lamp {
            let edge = surface.edge_distance();
            let heart = material.color * (material.glow * (1.3 + 14.0 * edge));
            return heart.lerp(vec3(0.1, 0.05, 0.02), surface.line(edge, 0.045));
        }
        surface.albedo(self.land) * (light + material.glow * 2.0)
    }

    /// Marks the edges of the highlighted voxel, brightly enough to be found in the dark.
    #[inline]
    fn outlined(&self, surface: &Surface, color: Vec3) -> Vec3 {
        if self.highlight != Some(surface.at.voxel) {
            return color;
        }
        let edge = surface.line(surface.edge_distance(), surface.blur.max(0.015));
        color * 1.15 + (color + 0.06) * (edge * 1.8)
    }

    /// Tints what lies behind a face of glass, and adds its frame.
    fn pass_glass(&self, surface: &Surface, pane: &mut Pane) {
        let at = &surface.at;
        let (front, light) = self.land.voxel(at.face.front(at.voxel));
        if front.look == Look::Glass {
            return;
        }
        let light = illumination(&self.sky.daylight, light.into(), at.face.normal(), || 0.5);
        let cover = 0.06 + 0.6 * surface.line(surface.edge_distance(), 0.025);
        pane.sheen += pane.filter * self.outlined(surface, at.material.color * light * cover);
        pane.filter *= Vec3::ONE.lerp(at.material.color, 0.3) * (1.0 - cover);
    }

    /// Adds haze to something `distance` along a ray, and melts it into the sky near the range.
    #[inline]
    pub fn through_air(
        &self,
        color: Vec3,
        exposure: Exposure,
        ray: &Ray,
        distance: f32,
        out: f32,
    ) -> Vec3 {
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
    filter: Vec3,
    sheen: Vec3,
}

impl Pane {
    const NONE: Self = Self {
        filter: Vec3::ONE,
        sheen: Vec3::ZERO,
    };
}

fn sight(hit: &Hit) -> Sight {
    match hit {
        Hit::Block(surface) if surface.at.face == Face::Top => Sight::Floor(surface.at.voxel),
        Hit::Water(surface) if surface.at.face == Face::Top => Sight::Water(surface.at.voxel),
        Hit::Prop(_, voxel) => Sight::Floor(voxel.below()),
        _ => Sight::Wall,
    }
}
