//! The noise that varies a cell. It is smooth enough to sample at every other row and column and
//! to interpolate between, which saves three samples in four.

use hexfall_hex::OffsetCoordinates;

use super::window::{SIDE, Window, centre};
use crate::math::{Point, lerp};
use crate::recipe::Recipe;

/// Samples on each side of the grid, which reaches past the window all round.
const GRID: i32 = SIDE / 2 + 2;

/// The noise at one cell.
#[derive(Clone, Copy)]
pub struct Texture {
    /// From the cell to where it reads the plan.
    pub warp: Point,
    /// The coarser octave of the ground's grain, from -1 to 1.
    pub grain: f32,
    /// From -1 to 1.
    pub vegetation: f32,
}

impl Texture {
    /// Sampled at the cell itself.
    #[inline]
    pub fn at(recipe: &Recipe, cell: OffsetCoordinates) -> Self {
        let point = centre(cell);
        Self {
            warp: recipe.warp.shift(point),
            grain: recipe.grain[0].sample(point.to_position()),
            vegetation: recipe.vegetation.sample(point.to_position()),
        }
    }
}

/// The noise of one window.
pub struct Textures {
    /// The cell of the first sample. Its row and column are even, whatever the window.
    first: OffsetCoordinates,
    samples: Vec<[f32; 4]>,
}

impl Textures {
    pub fn new(recipe: &Recipe, window: Window) -> Self {
        let first = OffsetCoordinates::new(window.first.row & !1, window.first.col & !1);
        let samples = (0..GRID * GRID).map(|index| {
            let (row, col) = (first.row + index / GRID * 2, first.col + index % GRID * 2);
            let Texture {
                warp,
                grain,
                vegetation,
            } = Texture::at(recipe, OffsetCoordinates::new(row, col));
            [warp.x, warp.z, grain, vegetation]
        });
        Self {
            first,
            samples: samples.collect(),
        }
    }

    #[inline]
    pub fn at(&self, cell: OffsetCoordinates) -> Texture {
        let (row, col) = (cell.row - self.first.row, cell.col - self.first.col);
        // An odd row lies halfway to the next samples, and half a cell to the east.
        let south = (row & 1) as f32 * 0.5;
        let east = ((col & 1) as f32 + south) * 0.5;
        let north_west = (row / 2 * GRID + col / 2) as usize;
        let along = |west: usize| mix(self.samples[west], self.samples[west + 1], east);
        let [x, z, grain, vegetation] =
            mix(along(north_west), along(north_west + GRID as usize), south);
        Texture {
            warp: Point::new(x, z),
            grain,
            vegetation,
        }
    }
}

#[inline]
fn mix(from: [f32; 4], to: [f32; 4], amount: f32) -> [f32; 4] {
    std::array::from_fn(|part| lerp(from[part], to[part], amount))
}
