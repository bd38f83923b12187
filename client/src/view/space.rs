//! The space that rays travel in.
//!
//! Neighbouring cells are 1 apart, and heights are in the same unit, so angles are true. The
//! origin is the middle of the floor of the camera's voxel, which keeps `f32` precise in a world
//! of any size.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hexfall_hex::{
    HEX_INNER_RADIUS, HexCoordinates, HexDirection, ROW_SPACING, VOXEL_HEIGHT, VoxelCoordinates,
};

use super::camera::Point;
use super::math::{floor, higher};

/// A voxel's height. Its sides are square, so this is also their width.
pub(super) const VOXEL_RISE: f32 = (VOXEL_HEIGHT / (2.0 * HEX_INNER_RADIUS)) as f32;

const ROW: f32 = ROW_SPACING as f32;

/// The step to the neighbour in each direction, which is also the normal of the side between.
#[inline]
pub(super) fn side_normal(direction: HexDirection) -> Vec2 {
    const NORMALS: [Vec2; 6] = [
        Vec2::new(1.0, 0.0),
        Vec2::new(0.5, -ROW),
        Vec2::new(-0.5, -ROW),
        Vec2::new(-1.0, 0.0),
        Vec2::new(-0.5, ROW),
        Vec2::new(0.5, ROW),
    ];
    NORMALS[direction as usize]
}

/// How far an offset from a cell's centre goes toward its first three sides, which are 0.5 away.
#[inline]
pub(super) fn toward_sides(offset: Vec2) -> Vec3 {
    let (half, down) = (offset.x / 2.0, offset.y * ROW);
    Vec3::new(offset.x, half - down, -half - down)
}

/// A level vector.
#[inline]
pub(super) fn level(flat: Vec2) -> Vec3 {
    Vec3::new(flat.x, 0.0, flat.y)
}

/// A half-line whose direction is 1 long.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The level distance that the ray covers in each unit of its length.
    #[inline]
    pub fn run(&self) -> f32 {
        higher(self.direction.xz().length(), 1e-4)
    }

    /// Where the ray enters a box, and the normal there. From inside, a box is not seen.
    #[inline]
    pub fn enter_box(&self, low: Vec3, high: Vec3) -> Option<(f32, Vec3)> {
        let (a, b) = (
            (low - self.origin) / self.direction,
            (high - self.origin) / self.direction,
        );
        let (entries, exit) = (a.min(b), a.max(b).min_element());
        let entry = entries.max_element();
        (entry > 0.0 && entry < exit).then(|| {
            let axis = Vec3::AXES[entries.max_position()];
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

    pub fn locate(&self, point: Point) -> Vec3 {
        let origin = Point::on_floor_of(self.origin);
        let rise = (point.y - origin.y) as f32 * VOXEL_RISE;
        Vec3::new(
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
    pub fn floor_of(&self, voxel: VoxelCoordinates) -> Vec3 {
        level(self.centre(voxel.to_hex())).with_y(self.height(voxel.y))
    }

    /// The cell under a place. Three families of lines cut the plane into triangles, six to a cell.
    #[inline]
    pub fn hex_at(&self, place: Vec2) -> HexCoordinates {
        let across = toward_sides(place) * 2.0;
        let [east, north_east, north_west] = [floor(across.x), floor(across.y), floor(across.z)];
        HexCoordinates::new(
            self.origin.x + (east + north_east + 2).div_euclid(3),
            self.origin.z + (-north_east - north_west).div_euclid(3),
        )
    }

    #[inline]
    pub fn layer_at(&self, height: f32) -> i32 {
        self.origin.y + floor(height * (1.0 / VOXEL_RISE))
    }

    #[inline]
    pub fn voxel_at(&self, point: Vec3) -> VoxelCoordinates {
        VoxelCoordinates::from_hex(self.hex_at(point.xz()), self.layer_at(point.y))
    }
}
