//! Stretches a grid of pixels over the world so that its squares do not show.

use super::budget::{Cost, Job, OCTAVE};
use crate::definition::NoiseSpecs;
use crate::math::{Bounded, Point};
use crate::noise::Fbm;

/// The size of the bends in a border, in pixels.
const BEND_SCALE: f32 = 0.8;
/// The farthest that a border strays, in pixels.
const BEND_REACH: f32 = 0.32;
const BEND_OCTAVES: u8 = 6;
const BEND_PERSISTENCE: f64 = 0.55;

/// A pixel's column and row.
pub type Pixel = (usize, usize);

pub struct Canvas {
    origin: Point,
    /// A pixel's width and height in cells.
    pixel: Point,
    /// Pixels no larger than the lattice's squares need no bending.
    bends: Option<[Fbm; 2]>,
}

impl Canvas {
    pub fn new(job: Job<'_>, purpose: &str, origin: Point, pixel: Point) -> Self {
        let scale = pixel.x.at_most(pixel.z) * BEND_SCALE;
        let specs = NoiseSpecs {
            persistence: BEND_PERSISTENCE,
            ..NoiseSpecs::new(scale.into(), BEND_OCTAVES)
        };
        let bend = |axis| {
            let mut noise = Fbm::new(job.recipe.key(purpose).named(axis), &specs);
            noise.drop_finer_than(job.lattice.spacing());
            noise
        };
        let bends = (scale > job.lattice.spacing()).then(|| ["x", "z"].map(bend));
        Self {
            origin,
            pixel,
            bends,
        }
    }

    /// The work of one look-up.
    pub fn cost(&self) -> Cost {
        self.bends
            .iter()
            .flatten()
            .map(|bend| bend.octave_count() as Cost)
            .sum::<Cost>()
            * OCTAVE
            + OCTAVE
    }

    pub fn middle(&self, (x, z): Pixel) -> Point {
        self.origin
            + Point::new(
                (x as f32 + 0.5) * self.pixel.x,
                (z as f32 + 0.5) * self.pixel.z,
            )
    }

    /// The pixel under a point.
    pub fn pixel_at(&self, point: Point) -> Pixel {
        let (x, z) = self.locate(point);
        (x as usize, z as usize)
    }

    /// The four pixels round a point, with weights that sum to 1.
    pub fn pixels_round(&self, point: Point) -> [(Pixel, f32); 4] {
        let (x, z) = self.locate(point);
        let (x, z) = ((x - 0.5).at_least(0.0), (z - 0.5).at_least(0.0));
        let (col, row) = (x as usize, z as usize);
        let (east, south) = (x - col as f32, z - row as f32);
        [
            ((col, row), (1.0 - east) * (1.0 - south)),
            ((col + 1, row), east * (1.0 - south)),
            ((col, row + 1), (1.0 - east) * south),
            ((col + 1, row + 1), east * south),
        ]
    }

    fn locate(&self, point: Point) -> (f32, f32) {
        let bend = |axis: usize| match &self.bends {
            // Fractal noise seldom nears its ends, so it is doubled before it is held to them.
            Some(bends) => (bends[axis].sample(point.to_position()) * 4.0 - 2.0).clamp(-1.0, 1.0),
            None => 0.0,
        };
        let from_origin = point - self.origin;
        let bent = from_origin
            + Point::new(bend(0), bend(1)) * (BEND_REACH * self.pixel.x.at_most(self.pixel.z));
        (bent.x / self.pixel.x, bent.z / self.pixel.z)
    }
}
