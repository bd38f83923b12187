//! Which rays are followed for a row of pixels.

use glam::{Vec2, Vec3};

use super::figure::Figure;
use super::film::WHITE;
use super::hit::Sample;
use super::painter::Painter;

/// Two pixels are alike if their light and their distances each differ by less than this share.
const ALIKE: f32 = 0.16;

/// Where in a pixel its rays go. No two share a row or a column, which smooths edges best.
pub(super) const ONE_RAY: &[Vec2] = &[Vec2::splat(0.5)];
pub(super) const TWO_RAYS: &[Vec2] = &[Vec2::splat(0.25), Vec2::splat(0.75)];
pub(super) const FOUR_RAYS: &[Vec2] = &[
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
    pub excess: Vec3,
}

impl Exposed {
    pub fn blank() -> Self {
        Self {
            sample: Sample::sky(Vec3::ZERO),
            excess: Vec3::ZERO,
        }
    }

    /// The mean of two pixels, if they are so alike that nothing is likely to lie between them.
    #[inline]
    fn between(left: &Self, right: &Self) -> Option<Self> {
        let (a, b) = (left.sample, right.sample);
        let color = a.color.midpoint(b.color);
        let is_alike = a.color.abs_diff_eq(b.color, color.max_element() * ALIKE)
            && a.distance.max(b.distance) <= a.distance.min(b.distance) * (1.0 + ALIKE);
        is_alike.then(|| Self {
            sample: Sample { color, ..a },
            excess: left.excess.midpoint(right.excess),
        })
    }
}

/// Fills row `y` of a frame.
///
/// A frame with one ray a pixel is a large terminal's, where speed matters most. It follows every
/// second ray, in a chequer, and those between only where the picture changes.
pub(super) fn expose_row(
    painter: &Painter,
    figures: &[Figure],
    rays: &[Vec2],
    y: usize,
    row: &mut [Exposed],
) {
    let lens = &painter.lens;
    // A row's rays lie in one plane, so only the figures that it cuts need testing.
    let plane = lens
        .ray(Vec2::new(0.0, y as f32 + 0.5))
        .direction
        .cross(lens.right)
        .normalize();
    let is_cut = |figure: &Figure| figure.is_near_plane(lens.eye, plane, lens.pixel_angle());
    let figures: Vec<Figure> = figures.iter().copied().filter(is_cut).collect();
    let expose = |x: usize| expose_pixel(painter, &figures, rays, Vec2::new(x as f32, y as f32));

    for x in (y % 2..row.len()).step_by(2) {
        row[x] = expose(x);
    }
    for x in (1 - y % 2..row.len()).step_by(2) {
        let neighbors = row
            .get(x.wrapping_sub(1))
            .zip(row.get(x + 1))
            .filter(|_| rays.len() == 1);
        row[x] = neighbors
            .and_then(|(left, right)| Exposed::between(left, right))
            .unwrap_or_else(|| expose(x));
    }
}

fn expose_pixel(painter: &Painter, figures: &[Figure], rays: &[Vec2], corner: Vec2) -> Exposed {
    let share = 1.0 / rays.len() as f32;
    let (mut nearest, mut shown, mut excess) = (Sample::sky(Vec3::ZERO), Vec3::ZERO, Vec3::ZERO);
    for &offset in rays {
        let sample = painter.sample(&painter.lens.ray(corner + offset), figures);
        shown += sample.color.min(Vec3::splat(WHITE)) * share;
        if sample.color.max_element() > WHITE {
            excess += sample.color * ((1.0 - WHITE / sample.color.max_element()) * share);
        }
        if sample.distance < nearest.distance {
            nearest = sample;
        }
    }
    Exposed {
        sample: Sample {
            color: shown,
            ..nearest
        },
        excess,
    }
}
