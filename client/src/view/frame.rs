//! A rendered picture, and the passes that fill it.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::camera::{Camera, Lens, Point};
use super::figure::Figure;
use super::film::{Glow, ToneCurve, WHITE};
use super::hit::Sample;
use super::painter::Painter;
use super::rain_scene::RainScene;
use crate::rain::Scene;

/// A terminal's frame is given as many rays a pixel as fit in this many rays.
const TERMINAL_RAYS: usize = 20_000;

/// Up to this many rays are followed on the calling thread, and more on every core.
const MOST_RAYS_ON_ONE_CORE: usize = 60_000;

/// The rows of rain over a picture that is not for a terminal.
const PICTURE_RAIN_ROWS: u32 = 80;

/// Where in a pixel its rays go. No two share a row or a column, which smooths edges best.
const ONE_RAY: &[Vec2] = &[Vec2::splat(0.5)];
const TWO_RAYS: &[Vec2] = &[Vec2::splat(0.25), Vec2::splat(0.75)];
const FOUR_RAYS: &[Vec2] = &[
    Vec2::new(0.375, 0.125),
    Vec2::new(0.875, 0.375),
    Vec2::new(0.125, 0.625),
    Vec2::new(0.625, 0.875),
];

/// What a pixel's rays saw.
#[derive(Clone, Copy)]
pub(super) struct Exposed {
    /// The nearest ray's distance and sight, and the mean colour of all, each up to [`WHITE`].
    pub sample: Sample,
    /// The mean of their light above that.
    excess: Vec3,
}

/// The colours and depths of one view, and the scene that it gives the rain.
pub struct Frame {
    width: usize,
    height: usize,
    rays: &'static [Vec2],
    exposed: Vec<Exposed>,
    pixels: Vec<[u8; 3]>,
    pub(super) rain: RainScene,
}

impl Frame {
    /// A frame for a terminal: one pixel wide and two tall for each character.
    pub fn for_terminal(columns: u16, rows: u16) -> Self {
        let (width, height) = (usize::from(columns), usize::from(rows) * 2);
        let fits = |rays: &&[Vec2]| width * height * rays.len() <= TERMINAL_RAYS;
        let rays = [FOUR_RAYS, TWO_RAYS]
            .into_iter()
            .find(fits)
            .unwrap_or(ONE_RAY);
        Self::new(width, height, rays, RainScene::new(columns, rows))
    }

    /// A frame for a picture of so many square pixels, with smoothed edges.
    pub fn for_picture(width: u16, height: u16) -> Self {
        let rows = PICTURE_RAIN_ROWS.min(u32::from(height).div_ceil(2));
        let columns = (2 * rows * u32::from(width))
            .div_ceil(u32::from(height).max(1))
            .min(width.into());
        Self::new(
            width.into(),
            height.into(),
            FOUR_RAYS,
            RainScene::new(columns as u16, rows as u16),
        )
    }

    fn new(width: usize, height: usize, rays: &'static [Vec2], rain: RainScene) -> Self {
        let blank = Exposed {
            sample: Sample::sky(Vec3::ZERO),
            excess: Vec3::ZERO,
        };
        Self {
            width,
            height,
            rays,
            exposed: vec![blank; width * height],
            pixels: vec![[0; 3]; width * height],
            rain,
        }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The sRGB colours, row by row.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// How far away a pixel's surface is, in cells. `None` for the sky, and outside the frame.
    pub fn distance(&self, x: usize, y: usize) -> Option<f32> {
        let distance = (x < self.width && y < self.height).then(|| self.sample(x, y).distance);
        distance.filter(|distance| distance.is_finite())
    }

    /// What the rain falls on. In a terminal's frame it has a point for every two characters.
    pub fn scene(&self) -> &Scene {
        &self.rain.scene
    }

    /// The column and row of the character at which a point appears, unless it is out of sight.
    ///
    /// `camera` is the one that the frame was rendered with.
    pub fn project(&self, camera: &Camera, point: Point) -> Option<(u16, u16)> {
        /// A figure's own body does not hide a point above or within it.
        const SLACK: f32 = 0.5;
        let lens = self.lens(camera);
        let point = lens.space.locate(point.tamed());
        let place = lens
            .project(point)
            .filter(|place| place.min_element() >= 0.0)?;
        let (x, y) = (place.x as usize, place.y as usize);
        let is_seen = x < self.width
            && y < self.height
            && point.distance(lens.eye) < self.sample(x, y).distance + SLACK;
        is_seen.then_some((x as u16, (y / 2) as u16))
    }

    pub(super) fn lens(&self, camera: &Camera) -> Lens {
        Lens::new(camera, Vec2::new(self.width as f32, self.height as f32))
    }

    #[inline]
    fn sample(&self, x: usize, y: usize) -> &Sample {
        &self.exposed[y * self.width + x].sample
    }

    /// Follows every pixel's rays.
    pub(super) fn expose(&mut self, painter: &Painter, figures: &[Figure]) {
        let rays = self.rays;
        let expose = |(y, row)| expose_row(painter, figures, rays, y, row);
        if self.exposed.len() * rays.len() <= MOST_RAYS_ON_ONE_CORE {
            self.exposed
                .chunks_mut(self.width)
                .enumerate()
                .for_each(expose);
        } else {
            self.exposed
                .par_chunks_mut(self.width)
                .enumerate()
                .for_each(expose);
        }
    }

    /// Turns the light that was gathered into colours.
    pub(super) fn develop(&mut self) {
        let curve = ToneCurve::shared();
        let glow = Glow::new(
            self.exposed.iter().map(|pixel| pixel.excess),
            self.width,
            self.height,
        );
        let rows = self
            .pixels
            .chunks_mut(self.width)
            .zip(self.exposed.chunks(self.width));
        for (y, (pixels, exposed)) in rows.enumerate() {
            for (x, (pixel, exposed)) in pixels.iter_mut().zip(exposed).enumerate() {
                let spilled = glow.as_ref().map_or(Vec3::ZERO, |glow| glow.at(x, y));
                *pixel = curve.apply(exposed.sample.color + spilled);
            }
        }
    }

    /// Works out the rain's scene from what the pixels saw.
    pub(super) fn survey(&mut self, painter: &Painter) {
        let (exposed, width) = (&self.exposed, self.width);
        self.rain.survey(painter, (width, self.height), |x, y| {
            &exposed[y * width + x].sample
        });
    }
}

fn expose_row(painter: &Painter, figures: &[Figure], rays: &[Vec2], y: usize, row: &mut [Exposed]) {
    let lens = &painter.lens;
    // A row's rays lie in one plane, so only the figures that it cuts need testing.
    let plane = lens
        .ray(Vec2::new(0.0, y as f32 + 0.5))
        .direction
        .cross(lens.right)
        .normalize();
    let is_cut = |figure: &Figure| figure.is_near_plane(lens.eye, plane, lens.pixel_angle());
    let figures: Vec<Figure> = figures.iter().copied().filter(is_cut).collect();
    let share = 1.0 / rays.len() as f32;
    for (x, pixel) in row.iter_mut().enumerate() {
        let (mut nearest, mut shown, mut excess) =
            (Sample::sky(Vec3::ZERO), Vec3::ZERO, Vec3::ZERO);
        for &offset in rays {
            let sample =
                painter.sample(&lens.ray(Vec2::new(x as f32, y as f32) + offset), &figures);
            shown += sample.color.min(Vec3::splat(WHITE)) * share;
            if sample.color.max_element() > WHITE {
                excess += sample.color * ((1.0 - WHITE / sample.color.max_element()) * share);
            }
            if sample.distance < nearest.distance {
                nearest = sample;
            }
        }
        *pixel = Exposed {
            sample: Sample {
                color: shown,
                ..nearest
            },
            excess,
        };
    }
}
