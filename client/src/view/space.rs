//! The space that rays travel in.
//!
//! Neighbouring cells are 1 apart, and heights are in the same unit, so angles are true. The
//! origin is the middle of the floor of the camera's voxel, which keeps `f32` precise in a world
//! of any size.

use glam::{Vec2, Vec3A, Vec3Swizzles};
use hexfall_hex::{HexCoordinates, VoxelCoordinates};
use hexfall_look::math::{floor, floors, higher, third};
use hexfall_look::prism::{ROW, VOXEL_RISE, level};

use super::Point;

/// How far an offset from a cell's centre goes toward its first three sides, which are 0.5 away.
#[inline]
pub(super) fn toward_sides(offset: Vec2) -> Vec3A {
    Vec3A::new(1.0, 0.5, -0.5) * offset.x + Vec3A::new(0.0, -ROW, -ROW) * offset.y
}

/// A half-line whose direction is 1 long.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub origin: Vec3A,
    pub direction: Vec3A,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3A {
        self.origin + self.direction * distance
    }

    /// The level distance that the ray covers in each unit of its length.
    #[inline]
    pub fn run(&self) -> f32 {
        higher(self.direction.xz().length(), 1e-4)
    }

    /// Where the ray enters a box, and the normal there. From inside, a box is not seen.
    #[inline]
    pub fn enter_box(&self, low: Vec3A, high: Vec3A) -> Option<(f32, Vec3A)> {
        let (a, b) = (
            (low - self.origin) / self.direction,
            (high - self.origin) / self.direction,
        );
        let (entries, exit) = (a.min(b), a.max(b).min_element());
        let entry = entries.max_element();
        (entry > 0.0 && entry < exit).then(|| {
            let axis = Vec3A::AXES[entries.max_position()];
            (entry, -axis * self.direction.signum())
        })
    }
}

/// Converts between the world's coordinates and the rays'.
#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    pub origin: VoxelCoordinates,
}

impl Space {
    pub fn around(eye: Point) -> Self {
        Self {
            origin: eye.voxel(),
        }
    }

    pub fn locate(&self, point: Point) -> Vec3A {
        let origin = Point::on_floor_of(self.origin);
        let rise = (point.y - origin.y) as f32 * VOXEL_RISE;
        Vec3A::new(
            (point.x - origin.x) as f32,
            rise,
            (point.z - origin.z) as f32,
        )
    }

    #[inline]
    pub fn centre(&self, hex: HexCoordinates) -> Vec2 {
        let (x, z) = (
            (hex.x - self.origin.x) as f32,
            (hex.z - self.origin.z) as f32,
        );
        Vec2::new(x + z / 2.0, z * ROW)
    }

    /// The height of the floor of layer `y`.
    #[inline]
    pub fn height(&self, y: i32) -> f32 {
        (y - self.origin.y) as f32 * VOXEL_RISE
    }

    /// The middle of a voxel's floor.
    #[inline]
    pub fn floor_of(&self, voxel: VoxelCoordinates) -> Vec3A {
        level(self.centre(voxel.to_hex())).with_y(self.height(voxel.y))
    }

    /// The cell under a place. Three families of lines cut the plane into triangles, six to a cell.
    #[inline]
    pub fn hex_at(&self, place: Vec2) -> HexCoordinates {
        let [east, north_east, north_west] = floors(toward_sides(place) * 2.0);
        HexCoordinates::new(
            self.origin.x + third(east + north_east + 2),
            self.origin.z + third(-north_east - north_west),
        )
    }

    #[inline]
    pub fn layer_at(&self, height: f32) -> i32 {
        self.origin.y + floor(height * (1.0 / VOXEL_RISE))
    }

    #[inline]
    pub fn voxel_at(&self, point: Vec3A) -> VoxelCoordinates {
        VoxelCoordinates::from_hex(self.hex_at(point.xz()), self.layer_at(point.y))
    }
}
