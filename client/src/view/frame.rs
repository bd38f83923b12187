//! A rendered picture, and the passes that fill it.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::camera::{Camera, Lens, Point};
use super::exposing::{Exposed, FOUR_RAYS, ONE_RAY, TWO_RAYS, expose_row};
use super::figure::Figure;
use super::film::{Glow, ToneCurve};
use super::hit::Sample;
use super::painter::Painter;
use super::rain_scene::RainScene;
use crate::rain::Scene;

/// A terminal's frame is given as many rays a pixel as fit in this many rays.
const TERMINAL_RAYS: usize = 16_000;

/// Up to this many rays are followed on the calling thread, and more on every core.
const MOST_RAYS_ON_ONE_CORE: usize = 60_000;

/// The rows of rain over a picture that is not for a terminal.
const PICTURE_RAIN_ROWS: u32 = 80;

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
        Self {
            width,
            height,
            rays,
            exposed: vec![Exposed::blank(); width * height],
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
