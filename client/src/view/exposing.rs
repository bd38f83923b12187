//! Which rays are followed for a band of pixels.

use std::ops::Range;

use glam::{Vec2, Vec3A};
use hexfall_look::math::{higher, lower};

use super::figure::Figure;
use super::film::WHITE;
use super::hit::{Sample, Sight};
use super::painter::Painter;

/// A frame is exposed in bands of this many rows. It is odd, so that rays close a band at both ends.
pub(super) const BAND_ROWS: usize = 25;

/// Two pixels are alike if their light and their distances each differ by less than this share.
const ALIKE: f32 = 0.16;

/// How many rays a pixel has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rays {
    One = 1,
    Two = 2,
    Four = 4,
}

/// What a pixel's rays saw.
#[derive(Clone, Copy)]
pub(super) struct Exposed {
    /// The nearest ray's distance and sight, and the mean colour of all, each up to [`WHITE`].
    pub sample: Sample,
    /// The mean of their light above that.
    pub excess: Vec3A,
}

impl Exposed {
    /// What one ray saw.
    #[inline]
    fn new(sample: Sample) -> Self {
        let (color, brightest) = (sample.color, sample.color.max_element());
        Self {
            sample: Sample {
                color: color.min(Vec3A::splat(WHITE)),
                ..sample
            },
            excess: if brightest > WHITE {
                color * (1.0 - WHITE / brightest)
            } else {
                Vec3A::ZERO
            },
        }
    }

    /// Whether nothing is likely to lie between two pixels.
    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.sample, &other.sample);
        a.color
            .abs_diff_eq(b.color, (a.color + b.color).max_element() * (ALIKE / 2.0))
            && higher(a.distance, b.distance) <= lower(a.distance, b.distance) * (1.0 + ALIKE)
    }

    /// The mean light of two pixels, on the nearer one's surface.
    #[inline]
    fn mean(&self, other: &Self) -> Self {
        let (a, b) = (&self.sample, &other.sample);
        Self {
            sample: Sample {
                color: a.color.midpoint(b.color),
                ..*if b.distance < a.distance { b } else { a }
            },
            excess: self.excess.midpoint(other.excess),
        }
    }
}

/// Some whole rows of a frame, while they are being filled.
struct Band<'a> {
    painter: &'a Painter<'a>,
    figures: &'a [Figure],
    rays: Rays,
    /// The frame's row that is the band's first.
    top: usize,
    width: usize,
    pixels: Vec<Exposed>,
}

/// What the pixels in some rows of a frame see.
///
/// A frame with one ray a pixel is a large terminal's, where speed matters most. It follows the
/// rays marked 1, then those marked 2 and 3 only where the pixels round them are not alike.
///
/// ```text
/// 1 3 1
/// 3 2 3
/// 1 3 1
/// ```
pub(super) fn expose(
    painter: &Painter,
    figures: &[Figure],
    rays: Rays,
    width: usize,
    rows: Range<usize>,
) -> Vec<Exposed> {
    let pixels = vec![Exposed::new(Sample::sky(Vec3A::ZERO)); width * rows.len()];
    let mut band = Band {
        painter,
        figures,
        rays,
        top: rows.start,
        width,
        pixels,
    };
    for y in (0..rows.len()).step_by(2) {
        band.fill(y, 0, |_, _, _| None);
    }
    for y in (1..rows.len()).step_by(2) {
        band.fill(y, 1, Band::between_corners);
    }
    for y in 0..rows.len() {
        band.fill(y, 1 - y % 2, Band::between_sides);
    }
    band.pixels
}

impl Band<'_> {
    /// Fills every second pixel of a row from `first` on, with its `guess` or else by its rays.
    fn fill(
        &mut self,
        y: usize,
        first: usize,
        guess: impl Fn(&Self, usize, usize) -> Option<Exposed>,
    ) {
        let row = (self.top + y) as f32;
        let figures = self.figures_in(row);
        for x in (first..self.width).step_by(2) {
            let guess = if self.rays == Rays::One {
                guess(self, x, y)
            } else {
                None
            };
            self.pixels[y * self.width + x] =
                guess.unwrap_or_else(|| self.follow(&figures, Vec2::new(x as i32 as f32, row)));
        }
    }

    #[inline]
    fn between_corners(&self, x: usize, y: usize) -> Option<Exposed> {
        let (index, width) = (y * self.width + x, self.width);
        if x + 1 == width {
            return None;
        }
        let mean = self
            .between(index, width + 1)?
            .mean(&self.between(index, width - 1)?);
        // A star is a single pixel, which only its own ray can find.
        let has_stars = mean.sample.sight == Sight::Sky && self.painter.sky.daylight.darkness > 0.0;
        (!has_stars).then_some(mean)
    }

    #[inline]
    fn between_sides(&self, x: usize, y: usize) -> Option<Exposed> {
        let index = y * self.width + x;
        let is_inside = 0 < x && x + 1 < self.width;
        let across = if is_inside {
            self.between(index, 1)
        } else {
            None
        };
        across.or_else(|| self.between(index, self.width))
    }

    /// The mean of the pixels a `step` before and after `index`, if they are alike.
    #[inline(always)]
    fn between(&self, index: usize, step: usize) -> Option<Exposed> {
        let before = self.pixels.get(index.checked_sub(step)?)?;
        let after = self.pixels.get(index + step)?;
        before.is_like(after).then(|| before.mean(after))
    }

    /// A row's rays lie in one plane, so only the figures that it cuts need testing.
    fn figures_in(&self, row: f32) -> Vec<Figure> {
        let lens = &self.painter.lens;
        let ray = lens.ray(Vec2::new(0.0, row + 0.5));
        let plane = ray.direction.cross(lens.right).normalize();
        let is_cut = |figure: &&Figure| figure.is_near_plane(lens.eye, plane, lens.pixel_angle);
        self.figures.iter().filter(is_cut).cloned().collect()
    }

    /// Follows the rays of the pixel whose top left is at `corner`. No two share a row or a
    /// column, which smooths edges best.
    #[inline]
    fn follow(&self, figures: &[Figure], corner: Vec2) -> Exposed {
        let follow = |x: f32, y: f32| {
            Exposed::new(
                self.painter
                    .sample(&self.painter.lens.ray(corner + Vec2::new(x, y)), figures),
            )
        };
        match self.rays {
            Rays::One => follow(0.5, 0.5),
            Rays::Two => follow(0.25, 0.25).mean(&follow(0.75, 0.75)),
            Rays::Four => {
                let upper = follow(0.375, 0.125).mean(&follow(0.875, 0.375));
                upper.mean(&follow(0.125, 0.625).mean(&follow(0.625, 0.875)))
            }
        }
    }
}
