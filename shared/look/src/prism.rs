//! A voxel's shape, where neighbouring cells are 1 apart and heights are in the same unit.

use glam::{Vec2, Vec3A};
use hexfall_hex::{HEX_INNER_RADIUS, HexDirection, ROW_SPACING, VOXEL_HEIGHT};

/// A voxel's height. Its sides are square, so this is also their width.
pub const VOXEL_RISE: f32 = (VOXEL_HEIGHT / (2.0 * HEX_INNER_RADIUS)) as f32;

/// The distance between rows of cells.
pub const ROW: f32 = ROW_SPACING as f32;

/// How far water's surface lies under the top of its voxel, which gives every shore a lip.
pub const FREEBOARD: f32 = 0.16;

/// The step to the neighbour in each direction, which is also the normal of the side between.
#[inline]
pub fn side_normal(direction: HexDirection) -> Vec2 {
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

/// A level vector.
#[inline]
pub fn level(flat: Vec2) -> Vec3A {
    Vec3A::new(flat.x, 0.0, flat.y)
}

/// The slope that steps add up to, eastward and southward, given how many voxels lower the
/// neighbour on each side is. It points downhill.
#[inline]
pub fn fall(mut drop: impl FnMut(HexDirection) -> i32) -> Vec2 {
    let part = |side| side_normal(side) * (drop(side) as f32 * VOXEL_RISE / 3.0);
    HexDirection::all().map(part).into_iter().sum()
}

/// The way that water runs down such a [`fall`], at most 1 long.
#[inline]
pub fn runoff(fall: Vec2) -> Vec3A {
    /// Ground at least this steep has the full flow.
    const FULL_FLOW_SLOPE: f32 = 0.5;
    let direction = level(fall).with_y(-fall.length_squared());
    direction.normalize_or_zero() * (fall.length() / FULL_FLOW_SLOPE).min(1.0)
}
