//! The cells that a ray passes over, in order.

use glam::{Vec3A, Vec3Swizzles};
use hexfall_hex::{HexCoordinates, HexDirection};

use super::space::{Ray, Space, toward_sides};

/// Keeps a ray that runs along a side from dividing by zero.
const SLOWEST_APPROACH: f32 = 1e-5;

/// What a step through one side of a cell does.
struct Step {
    offset: HexCoordinates,
    /// The next cell's side which faces back.
    entry: HexDirection,
    /// How far the centre moves toward each of the first three sides.
    shift: Vec3A,
}

impl Step {
    const fn new(side: HexDirection, shift: Vec3A) -> Self {
        Self {
            offset: side.to_vector(),
            entry: side.opposite(),
            shift,
        }
    }
}

/// The steps through each of the first three sides, and through its opposite.
const STEPS: [[Step; 2]; 3] = {
    const fn pair(side: HexDirection, [x, y, z]: [f32; 3]) -> [Step; 2] {
        [
            Step::new(side, Vec3A::new(x, y, z)),
            Step::new(side.opposite(), Vec3A::new(-x, -y, -z)),
        ]
    }
    [
        pair(HexDirection::East, [1.0, 0.5, -0.5]),
        pair(HexDirection::NorthEast, [0.5, 1.0, 0.5]),
        pair(HexDirection::NorthWest, [-0.5, 0.5, 1.0]),
    ]
};

/// Of each pair of opposite sides a ray can leave by only one, so a step picks among three.
pub(super) struct Walk {
    pub hex: HexCoordinates,
    /// The distance along the ray to the plane of each of those sides.
    exits: Vec3A,
    /// The length of ray that approaches each of the first three sides by 1. Negative if it recedes.
    pace: Vec3A,
}

impl Walk {
    /// Starts in the cell that the ray is over at `distance`.
    #[inline]
    pub fn new(space: &Space, ray: &Ray, distance: f32) -> Self {
        let approach = toward_sides(ray.direction.xz());
        let speed = approach.abs().max(Vec3A::splat(SLOWEST_APPROACH));
        let mut walk = Self {
            hex: HexCoordinates::ORIGIN,
            exits: Vec3A::ZERO,
            pace: speed.copysign(approach).recip(),
        };
        walk.jump(space, ray, distance);
        walk
    }

    /// Goes straight to the cell that the ray is over at `distance`.
    #[inline]
    pub fn jump(&mut self, space: &Space, ray: &Ray, distance: f32) {
        let place = ray.at(distance).xz();
        self.hex = space.hex_at(place);
        let inside = toward_sides(place - space.centre(self.hex));
        self.exits = self.pace.abs() * 0.5 - inside * self.pace + distance;
    }

    /// The distance at which the ray leaves the current cell.
    #[inline]
    pub fn exit(&self) -> f32 {
        self.exits.min_element()
    }

    /// Moves to the next cell, and gives the side by which the ray enters it.
    #[inline]
    pub fn step(&mut self) -> HexDirection {
        let first = self.exits.cmpeq(Vec3A::splat(self.exit())).bitmask();
        let axis = (first | 0b100).trailing_zeros() as usize;
        let recedes = self.pace.is_negative_bitmask() >> axis & 1;
        let step = &STEPS[axis][recedes as usize];
        self.exits += step.shift * self.pace;
        self.hex = self.hex + step.offset;
        step.entry
    }
}
