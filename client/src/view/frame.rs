//! A rendered picture, and the passes that fill it.

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::Point;
use super::camera::{Camera, Lens, clamped};
use super::exposing::{BAND_ROWS, Rays, expose};
use super::figure::Figure;
use super::film::ToneCurve;
use super::glow::Glow;
use super::hit::{Sample, Sight};
use super::painter::Painter;
use super::rain_scene::RainScene;
use crate::rain::Scene;

/// A terminal's frame is given as many rays a pixel as fit in this many rays.
const TERMINAL_RAYS: usize = 16_000;

/// Up to this many rays are followed on the calling thread, and more on every core.
const MOST_RAYS_ON_ONE_CORE: usize = 60_000;

/// The rows of rain over a picture that is not for a terminal.
const PICTURE_RAIN_ROWS: u32 = 80;

/// A [`Sample`] without its padding, since a frame keeps one for every pixel.
#[derive(Clone, Copy)]
struct PackedSample {
    color: Vec3,
    distance: f32,
    sight: Sight,
}

impl From<Sample> for PackedSample {
    #[inline]
    fn from(sample: Sample) -> Self {
        Self {
            color: sample.color.into(),
            distance: sample.distance,
            sight: sample.sight,
        }
    }
}

/// The colours and depths of one view, and the scene that it gives the rain.
pub struct Frame {
    width: usize,
    height: usize,
    rays: Rays,
    samples: Vec<PackedSample>,
    pixels: Vec<[u8; 3]>,
    pub(super) rain: RainScene,
}

impl Frame {
    /// A frame for a terminal: one pixel wide and two tall for each character.
    pub fn for_terminal(columns: u16, rows: u16) -> Self {
        let (width, height) = (usize::from(columns), usize::from(rows) * 2);
        let fits = |&rays: &Rays| width * height * rays as usize <= TERMINAL_RAYS;
        let rays = [Rays::Four, Rays::Two]
            .into_iter()
            .find(fits)
            .unwrap_or(Rays::One);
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
            Rays::Four,
            RainScene::new(columns as u16, rows as u16),
        )
    }

    fn new(width: usize, height: usize, rays: Rays, rain: RainScene) -> Self {
        Self {
            width,
            height,
            rays,
            samples: vec![Sample::sky(Vec3A::ZERO).into(); width * height],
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
        let point = lens.space.locate(clamped(point));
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
    fn sample(&self, x: usize, y: usize) -> &PackedSample {
        &self.samples[y * self.width + x]
    }

    /// Gives every pixel its colour. Returns the light that is too bright to show, by pixel.
    pub(super) fn expose(&mut self, painter: &Painter, figures: &[Figure]) -> Vec<(usize, Vec3A)> {
        let (rays, width, curve) = (self.rays, self.width, ToneCurve::shared());
        let fill = |(band, (samples, pixels)): (usize, (&mut [PackedSample], &mut [[u8; 3]]))| {
            let top = band * BAND_ROWS;
            let exposed = expose(
                painter,
                figures,
                rays,
                width,
                top..top + pixels.len() / width,
            );
            let mut excess = Vec::new();
            for (index, exposed) in exposed.iter().enumerate() {
                samples[index] = exposed.sample.into();
                pixels[index] = curve.apply(exposed.sample.color);
                if exposed.excess != Vec3A::ZERO {
                    excess.push((top * width + index, exposed.excess));
                }
            }
            excess
        };
        let (samples, pixels, band) = (&mut self.samples, &mut self.pixels, width * BAND_ROWS);
        if pixels.len() * rays as usize <= MOST_RAYS_ON_ONE_CORE {
            let bands = samples.chunks_mut(band).zip(pixels.chunks_mut(band));
            bands.enumerate().flat_map(fill).collect()
        } else {
            let bands = samples
                .par_chunks_mut(band)
                .zip(pixels.par_chunks_mut(band));
            bands.enumerate().flat_map_iter(fill).collect()
        }
    }

    /// Spreads the light that was too bright to show into the pixels round it.
    pub(super) fn add_glow(&mut self, excess: &[(usize, Vec3A)]) {
        let curve = ToneCurve::shared();
        if let Some(glow) = Glow::new(excess, self.width, self.height) {
            glow.pixels().for_each(|(x, y, spilled)| {
                let light = Vec3A::from(self.sample(x, y).color) + spilled;
                self.pixels[y * self.width + x] = curve.apply(light);
            });
        }
    }

    /// Works out the rain's scene from what the pixels saw.
    pub(super) fn survey(&mut self, painter: &Painter) {
        let (samples, width) = (&self.samples, self.width);
        self.rain.survey(painter, (width, self.height), |x, y| {
            let sample = &samples[y * width + x];
            (sample.distance, sample.sight)
        });
    }
}
