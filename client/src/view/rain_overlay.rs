//! Rain over a picture, where each mark is a fine stroke instead of a glyph.

use glam::Vec2;
use hexfall_look::math::ramp;
use image::{Rgb, RgbImage};

use super::cells::wetted;
use super::frame::Frame;
use crate::rain::{MarkKind, Rain, Stroke, TICKS_PER_SECOND, Weather};

/// A stroke covers far less than a glyph does, so a picture takes several screens of rain.
const LAYERS: u64 = 4;

/// Long enough for the slowest drop to land and its stream to run.
const WARM_UP_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// Steady rain over one frame.
pub struct RainOverlay<'a> {
    frame: &'a Frame,
    weather: Weather,
    layers: Vec<Rain>,
}

impl<'a> RainOverlay<'a> {
    /// Rain that has been falling for a while.
    pub fn new(frame: &'a Frame, weather: Weather, seed: u64) -> Self {
        let (columns, rows) = frame.rain.screen;
        let layer = |layer| Rain::new(seed.wrapping_mul(LAYERS).wrapping_add(layer), columns, rows);
        let mut overlay = Self {
            frame,
            weather,
            layers: (0..LAYERS).map(layer).collect(),
        };
        overlay.advance((WARM_UP_TICKS as f32 / weather.pace()) as u32);
        overlay
    }

    /// Lets it fall for so many ticks more.
    pub fn advance(&mut self, ticks: u32) {
        for rain in &mut self.layers {
            (0..ticks).for_each(|_| rain.tick(self.frame.scene(), self.weather));
        }
    }

    /// The frame with the rain as it is now.
    pub fn picture(&self) -> RgbImage {
        let (width, height) = self.frame.size();
        let pixel = |x: u32, y: u32| Rgb(self.frame.pixels()[y as usize * width + x as usize]);
        let mut picture = RgbImage::from_fn(width as u32, height as u32, pixel);
        for rain in &self.layers {
            rain.strokes(self.frame.scene(), |stroke| {
                self.draw(&mut picture, stroke, rain.slant());
            });
        }
        picture
    }

    fn draw(&self, picture: &mut RgbImage, stroke: Stroke, slant: f32) {
        let (columns, rows) = self.frame.rain.screen;
        let cell = Vec2::new(
            picture.width() as f32 / f32::from(columns),
            picture.height() as f32 / f32::from(rows),
        );
        let line = stroke.line(slant);
        let tint = self
            .frame
            .rain
            .tint(stroke.x as usize, stroke.y as usize, stroke.mark.bucket());
        let (start, reach) = (
            Vec2::new(stroke.x, stroke.y) * cell,
            Vec2::from(line.reach) * cell,
        );
        let half_width = cell.x * line.half_width;
        // A stroke thinner than a pixel is drawn a pixel wide, and fainter.
        let strength = line.opacity * (half_width * 2.0).sqrt().min(1.0);
        let radius = half_width.max(0.5) + 0.5;

        let low = start.min(start + reach) - radius;
        let high = start.max(start + reach) + radius;
        for y in low.y as u32..(high.y as u32 + 1).min(picture.height()) {
            for x in low.x as u32..(high.x as u32 + 1).min(picture.width()) {
                let offset = Vec2::new(x as f32, y as f32) + 0.5 - start;
                let along = offset.dot(reach) / reach.length_squared();
                // A trail's cells abut, so their ends are square: round ones would overlap as beads.
                if stroke.mark.kind() != MarkKind::Drop || (0.0..1.0).contains(&along) {
                    let cover = ramp(
                        radius,
                        radius - 1.0,
                        offset.distance(reach * along.clamp(0.0, 1.0)),
                    );
                    let Rgb(pixel) = picture.get_pixel_mut(x, y);
                    *pixel = wetted(*pixel, tint, cover * strength);
                }
            }
        }
    }
}
