//! The cells that a ray passes over, in order.

use glam::{Vec3, Vec3A, Vec3Swizzles};
use hexfall_hex::{HexCoordinates, HexDirection};

use super::space::{Ray, Space, side_normal, toward_sides};

/// Keeps a ray that runs along a side from dividing by zero.
const SLOWEST_APPROACH: f32 = 1e-5;

/// Of each pair of opposite sides a ray can leave by only one, so a step picks among three.
pub(super) struct Walk {
    pub hex: HexCoordinates,
    /// For each of those three: the step to the next cell, and that cell's side which faces back.
    sides: [(HexCoordinates, HexDirection); 3],
    /// The distance along the ray to the plane of each of those sides.
    exits: Vec3A,
    /// What a step through each side adds to `exits`.
    strides: [Vec3A; 3],
    /// The length of ray that approaches each of the first three sides by 1. Negative if it recedes.
    pace: Vec3A,
}

impl Walk {
    /// Starts in the cell that the ray is over at `distance`.
    #[inline]
    pub fn new(space: &Space, ray: &Ray, distance: f32) -> Self {
        use HexDirection::*;
        let approach = toward_sides(ray.direction.xz());
        let approach = Vec3A::from(approach);
        let pace = approach
            .abs()
            .max(Vec3A::splat(SLOWEST_APPROACH))
            .copysign(approach)
            .recip();
        let exit = |pace: f32, near: HexDirection, far: HexDirection| {
            if pace > 0.0 {
                (near.to_vector(), far)
            } else {
                (far.to_vector(), near)
            }
        };
        let sides = [
            exit(pace.x, East, West),
            exit(pace.y, NorthEast, SouthWest),
            exit(pace.z, NorthWest, SouthEast),
        ];
        let stride = |side, sign: f32| {
            Vec3A::from(toward_sides(side_normal(side))) * pace * 1.0_f32.copysign(sign)
        };
        let strides = [
            stride(East, pace.x),
            stride(NorthEast, pace.y),
            stride(NorthWest, pace.z),
        ];
        let mut walk = Self {
            hex: HexCoordinates::ORIGIN,
            sides,
            exits: Vec3A::ZERO,
            strides,
            pace,
        };
        walk.jump(space, ray, distance);
        walk
    }

    /// Goes straight to the cell that the ray is over at `distance`.
    #[inline]
    pub fn jump(&mut self, space: &Space, ray: &Ray, distance: f32) {
        let place = ray.at(distance).xz();
        self.hex = space.hex_at(place);
        let inside: Vec3 = toward_sides(place - space.centre(self.hex));
        self.exits = self.pace.abs() * 0.5 - Vec3A::from(inside) * self.pace + distance;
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
        self.exits += self.strides[axis];
        let (step, entry) = self.sides[axis];
        self.hex = self.hex + step;
        entry
    }
}
