//! The warp that hides the lattice: each cell reads the plan a little to one side of itself.

use crate::lattice::{DIAGONAL, Lattice};
use crate::math::{Bounded, Point, ROW_SPACING};
use crate::noise::Octave;
use crate::seed::Key;

/// The scale and the strength of each octave, in steps. Any stronger and the warp would fold.
const OCTAVES: [(f32, f32); 2] = [(2.1, 0.65), (0.8, 0.2)];
/// The farthest that the warp moves a point, in steps.
pub const WARP_REACH: f32 = (OCTAVES[0].1 + OCTAVES[1].1) * DIAGONAL;
/// The warp fades over this many steps to the world's edge, so every node is read by some cell.
const EDGE_FADE: f32 = 2.0;
const INVERSE_ROUNDS: usize = 6;
/// How much of the remaining error each round of the inverse takes. All of it could overshoot.
const INVERSE_DAMPING: f32 = 0.75;

#[derive(Clone, Debug)]
pub struct Warp {
    lattice: Lattice,
    extent: Point,
    /// Each octave's noise along x and z, and its strength in cells.
    octaves: [(Octave, Octave, f32); 2],
}

impl Warp {
    pub fn new(seed: u64, lattice: Lattice) -> Self {
        let octaves = [0, 1].map(|index| {
            let (scale, strength) = OCTAVES[index];
            let key = Key::new(seed, "warp").with(index as u64);
            let noise = |axis| Octave::new(key.named(axis), scale * lattice.spacing());
            (noise("x"), noise("z"), strength * lattice.spacing())
        });
        Self {
            lattice,
            extent: lattice.extent(),
            octaves,
        }
    }

    /// The place in the world that reads the plan at `target`.
    pub fn to_world(&self, target: Point) -> Point {
        let mut point = target;
        for _ in 0..INVERSE_ROUNDS {
            point = point + (target - point - self.shift(point)) * INVERSE_DAMPING;
        }
        self.lattice.keep_inside(point)
    }

    /// From a place in the world to where it reads the plan.
    pub fn shift(&self, point: Point) -> Point {
        let position = point.to_position();
        let mut shift = Point::default();
        for (x, z, strength) in &self.octaves {
            shift = shift + Point::new(x.sample(position), z.sample(position)) * *strength;
        }
        let fade_length = EDGE_FADE * self.lattice.spacing();
        let fade = |at: f32, end: f32| (at.at_most(end - at) / fade_length).clamp(0.0, 1.0);
        Point::new(
            shift.x * fade(point.x, self.extent.x),
            shift.z * fade(point.z, self.extent.z) * ROW_SPACING,
        )
    }
}
