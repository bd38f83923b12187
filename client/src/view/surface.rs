//! A place on a voxel's face.

use glam::{Vec2, Vec3A, Vec3Swizzles};
use hexfall_hex::HexDirection;
use hexfall_look::prism::{VOXEL_RISE, side_normal};

use super::space::{Ray, Space, toward_sides};
use super::trace::{Crossing, Face};

/// Where a ray meets a voxel.
#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub at: Crossing<'a>,
    pub point: Vec3A,
    /// The point less the middle of the voxel's floor.
    pub offset: Vec3A,
    /// The width that a pixel covers here. Detail finer than this is left out.
    pub blur: f32,
}

impl<'a> Surface<'a> {
    #[inline]
    pub fn new(space: &Space, ray: &Ray, at: Crossing<'a>, blur: f32) -> Self {
        let point = ray.at(at.enter);
        Self {
            at,
            point,
            offset: point - space.floor_of(at.voxel),
            blur,
        }
    }

    /// The place on a side, counterclockwise round the voxel and upward, each from -0.5 to 0.5.
    #[inline]
    pub fn on_side(&self, side: HexDirection) -> Vec2 {
        let along = self.offset.xz().perp_dot(side_normal(side));
        Vec2::new(along, self.offset.y - VOXEL_RISE / 2.0) / VOXEL_RISE
    }

    /// The distance to the face's nearest edge.
    #[inline]
    pub fn edge_distance(&self) -> f32 {
        match self.at.face {
            Face::Side(side) => (0.5 - self.on_side(side).abs().max_element()) * VOXEL_RISE,
            _ => 0.5 - toward_sides(self.offset.xz()).abs().max_element(),
        }
    }

    /// The two neighbouring cells that are nearest, each with its weight in a blend of three cells.
    ///
    /// A weight is 0 at the cell's own centre, a half on the side between and a third at a corner.
    #[inline]
    pub fn nearest_neighbors(&self) -> [(HexDirection, f32); 2] {
        use HexDirection::*;
        // The three lines through the neighbours' centres cut the cell into six wedges.
        let toward = toward_sides(self.offset.xz());
        let across = (toward.yzx() * Vec3A::new(1.0, 1.0, -1.0) + toward) * (2.0 / 3.0);
        let (a, b, c) = (across.x, across.y, across.z);
        match (a >= 0.0, b >= 0.0, c >= 0.0) {
            (true, true, false) => [(East, -c), (NorthEast, b)],
            (true, true, true) => [(NorthEast, a), (NorthWest, c)],
            (false, true, _) => [(NorthWest, b), (West, -a)],
            (false, false, true) => [(West, c), (SouthWest, -b)],
            (false, false, false) => [(SouthWest, -a), (SouthEast, -c)],
            (true, false, _) => [(SouthEast, -b), (East, a)],
        }
    }
}
