//! From light to pixels: the glow round bright things, and the tone curve.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::math::{floor, to_srgb};

/// Light above this cannot be shown, and spills into the pixels round it.
pub(super) const WHITE: f32 = 1.7;

/// The glow is worked out on a grid of about this many rows, whatever the picture's size.
const GLOW_ROWS: usize = 60;

/// The radii of the two blurs that make up the glow, in grid cells, and how strong each is.
const GLOW_BLURS: [(usize, f32); 2] = [(1, 0.22), (3, 0.6)];

const CURVE_STEPS: usize = 2048;

/// Turns linear light into sRGB, with a shoulder that rolls highlights off instead of clipping.
pub(super) struct ToneCurve([u8; CURVE_STEPS]);

impl ToneCurve {
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<ToneCurve> = LazyLock::new(|| {
            let shoulder = |light: f32| 1.0 - (-light * (1.0 + 0.55 * light)).exp();
            ToneCurve(std::array::from_fn(|step| {
                let light = (step as f32 / (CURVE_STEPS - 1) as f32).powi(2) * WHITE;
                to_srgb(shoulder(light) / shoulder(WHITE))
            }))
        });
        &SHARED
    }

    /// The table is spaced by square root, so that the dark end has enough steps.
    #[inline]
    pub fn apply(&self, color: Vec3) -> [u8; 3] {
        let byte = |light: f32| {
            let step = (light * (1.0 / WHITE)).sqrt() * (CURVE_STEPS - 1) as f32;
            self.0[(floor(step).max(0) as usize).min(CURVE_STEPS - 1)]
        };
        [byte(color.x), byte(color.y), byte(color.z)]
    }
}

/// The light that spills from flames, lamps and the sun.
pub(super) struct Glow {
    /// Pixels along each side of a cell.
    scale: usize,
    width: usize,
    cells: Vec<Vec3>,
}

impl Glow {
    /// Spreads each pixel's light above [`WHITE`]. `None` if there is none.
    pub fn new(excess: impl Iterator<Item = Vec3>, width: usize, height: usize) -> Option<Self> {
        let scale = height.div_ceil(GLOW_ROWS).max(1);
        let mut glow = Self {
            scale,
            width: width.div_ceil(scale),
            cells: Vec::new(),
        };
        for (index, light) in excess.enumerate().filter(|(_, light)| *light != Vec3::ZERO) {
            glow.cells
                .resize(glow.width * height.div_ceil(scale), Vec3::ZERO);
            glow.cells[index / width / scale * glow.width + index % width / scale] +=
                light / (scale * scale) as f32;
        }
        if glow.cells.is_empty() {
            return None;
        }
        let mut sum = vec![Vec3::ZERO; glow.cells.len()];
        for (radius, strength) in GLOW_BLURS {
            // Two box blurs each way are near enough to a bell curve.
            (0..4).for_each(|_| glow.blur_rows_and_transpose(radius));
            sum.iter_mut()
                .zip(&glow.cells)
                .for_each(|(sum, &cell)| *sum += cell * strength);
        }
        Some(Self { cells: sum, ..glow })
    }

    fn blur_rows_and_transpose(&mut self, radius: usize) {
        let height = self.cells.len() / self.width;
        let mut turned = vec![Vec3::ZERO; self.cells.len()];
        for (y, row) in self.cells.chunks(self.width).enumerate() {
            for x in 0..self.width {
                let window = &row[x.saturating_sub(radius)..(x + radius + 1).min(self.width)];
                turned[x * height + y] =
                    window.iter().sum::<Vec3>() * (1.0 / (2 * radius + 1) as f32);
            }
        }
        (self.cells, self.width) = (turned, height);
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Vec3 {
        let place =
            ((Vec2::new(x as f32, y as f32) + 0.5) / self.scale as f32 - 0.5).max(Vec2::ZERO);
        let (left, top) = (place.x as u32 as usize, place.y as u32 as usize);
        let right = (left + 1).min(self.width - 1);
        let upper = top * self.width;
        let lower = (upper + self.width).min(self.cells.len() - self.width);
        let row = |start: usize| {
            self.cells[start + left].lerp(self.cells[start + right], place.x - left as f32)
        };
        row(upper).lerp(row(lower), place.y - top as f32)
    }
}
