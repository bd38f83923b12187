//! The light that spills from flames, lamps and the sun into the pixels round them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use glam::Vec3A;
use hexfall_look::math::floor;

/// The glow is worked out on a grid of about this many rows, whatever the picture's size.
const GLOW_ROWS: usize = 60;

/// The radii of the two blurs that make up the glow, in grid cells, and how strong each is.
const GLOW_BLURS: [(usize, f32); 2] = [(1, 0.22), (3, 0.6)];

/// The farthest that light spreads, in grid cells: each blur is applied twice.
const GLOW_REACH: usize = 2 * (GLOW_BLURS[0].0 + GLOW_BLURS[1].0);
const GLOW_SPAN: usize = 2 * GLOW_REACH + 1;

/// The share of a cell's light that each cell round it gets.
static HALO: LazyLock<[[f32; GLOW_SPAN]; GLOW_SPAN]> = LazyLock::new(|| {
    let mut halo = [[0.0; GLOW_SPAN]; GLOW_SPAN];
    let mut line: [f32; GLOW_SPAN] = std::array::from_fn(|x| f32::from(x == GLOW_REACH));
    for (radius, strength) in GLOW_BLURS {
        // Two box blurs are near enough to a bell curve.
        for _ in 0..2 {
            line = std::array::from_fn(|x| {
                let window = &line[x.saturating_sub(radius)..(x + radius + 1).min(GLOW_SPAN)];
                window.iter().sum::<f32>() / (2 * radius + 1) as f32
            });
        }
        for (row, down) in halo.iter_mut().zip(line) {
            for (share, across) in row.iter_mut().zip(line) {
                *share += across * down * strength;
            }
        }
    }
    halo
});

/// A grid of spilled light, coarser than the picture.
pub(super) struct Glow {
    /// Pixels along each side of a cell.
    scale: usize,
    /// Rows of `stride` cells, with a margin of [`GLOW_REACH`] all round.
    cells: Vec<Vec3A>,
    stride: usize,
    /// The columns and the rows of pixels outside which no light falls.
    lit: [Range<usize>; 2],
}

impl Glow {
    /// Spreads the light that is too bright to show, given by pixel. `None` if there is none.
    pub fn new(excess: &[(usize, Vec3A)], width: usize, height: usize) -> Option<Self> {
        let scale = height.div_ceil(GLOW_ROWS).max(1);
        let mut sources = BTreeMap::new();
        for &(index, light) in excess {
            let cell = [index % width / scale, index / width / scale];
            *sources.entry(cell).or_insert(Vec3A::ZERO) += light / (scale * scale) as f32;
        }
        let lit = |axis: usize, pixels: usize| {
            let places = sources.keys().map(|cell: &[usize; 2]| cell[axis]);
            let first = places.clone().min()?.saturating_sub(GLOW_REACH + 1);
            Some(first * scale..((places.max()? + GLOW_REACH + 2) * scale).min(pixels))
        };
        let lit = [lit(0, width)?, lit(1, height)?];

        let stride = width.div_ceil(scale) + 2 * GLOW_REACH;
        let mut cells = vec![Vec3A::ZERO; stride * (height.div_ceil(scale) + 2 * GLOW_REACH)];
        for ([x, y], light) in sources {
            for (row, shares) in cells.chunks_mut(stride).skip(y).zip(HALO.iter()) {
                for (cell, &share) in row[x..x + GLOW_SPAN].iter_mut().zip(shares) {
                    *cell += light * share;
                }
            }
        }
        Some(Self {
            scale,
            stride,
            cells,
            lit,
        })
    }

    /// Each pixel that may get some light, as its column, its row and that light.
    pub fn pixels(&self) -> impl Iterator<Item = (usize, usize, Vec3A)> {
        let [columns, rows] = &self.lit;
        rows.clone()
            .flat_map(move |y| columns.clone().map(move |x| (x, y, self.at(x, y))))
    }

    #[inline]
    fn at(&self, x: usize, y: usize) -> Vec3A {
        let locate = |pixel: usize| {
            let place = (pixel as i32 as f32 + 0.5) / self.scale as f32 + (GLOW_REACH as f32 - 0.5);
            let cell = floor(place);
            (cell as usize, place - cell as f32)
        };
        let ((left, across), (top, down)) = (locate(x), locate(y));
        let row = |y: usize| {
            let first = y * self.stride + left;
            self.cells[first].lerp(self.cells[first + 1], across)
        };
        row(top).lerp(row(top + 1), down)
    }
}
