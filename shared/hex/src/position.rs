//! Points on the ground plane, and the cells that hold them.

use crate::HexCoordinates;

/// World units from a cell's centre to a corner.
pub const HEX_OUTER_RADIUS: f64 = 10.0;

/// World units from a cell's centre to the middle of a side.
pub const HEX_INNER_RADIUS: f64 = HEX_OUTER_RADIUS * ROW_SPACING;

/// World units from a voxel's floor to its top.
pub const VOXEL_HEIGHT: f64 = 10.0;

/// The distance between rows where neighbours are 1 apart: half the square root of 3.
pub const ROW_SPACING: f64 = 0.866_025_403_784_438_6;

/// World units between the centres of neighbours.
const CELL_SPACING: f64 = 2.0 * HEX_INNER_RADIUS;

/// A point on the ground plane. The centre of cell (0, 0) is the origin.
///
/// It comes at two scales. A *world position* is in world units, for drawing. A *unit position*
/// has neighbours 1 apart, for noise and shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WorldPosition {
    /// Distance east.
    pub x: f64,
    /// Distance south.
    pub z: f64,
}

impl WorldPosition {
    /// The point at `(x, z)`.
    #[inline]
    pub const fn new(x: f64, z: f64) -> Self {
        Self { x, z }
    }

    /// The straight distance to `other`.
    #[inline]
    pub fn distance_to(self, other: Self) -> f64 {
        // `hypot` would differ between platforms; `sqrt` is exact everywhere.
        let (dx, dz) = (self.x - other.x, self.z - other.z);
        (dx * dx + dz * dz).sqrt()
    }
}

impl HexCoordinates {
    /// This cell's centre, in world units.
    #[inline]
    pub const fn to_world_position(self) -> WorldPosition {
        let x = self.to_unit_position().x * CELL_SPACING;
        WorldPosition::new(x, self.z as f64 * 1.5 * HEX_OUTER_RADIUS)
    }

    /// The cell whose centre is nearest to a point given in world units.
    #[inline]
    pub fn from_world_position(position: WorldPosition) -> Self {
        let (x, z) = (position.x / CELL_SPACING, position.z / CELL_SPACING);
        Self::from_unit_position(WorldPosition::new(x, z))
    }

    /// This cell's centre, where neighbours are 1 apart.
    #[inline]
    pub const fn to_unit_position(self) -> WorldPosition {
        let z = self.z as f64;
        WorldPosition::new(self.x as f64 + z / 2.0, z * ROW_SPACING)
    }

    /// The cell whose centre is nearest to a point given with neighbours 1 apart.
    #[inline]
    pub fn from_unit_position(position: WorldPosition) -> Self {
        let z = position.z / ROW_SPACING;
        let x = position.x - z / 2.0;
        let [(x, x_error), (y, y_error), (z, z_error)] = [x, -x - z, z].map(|exact: f64| {
            let rounded = exact.round();
            (rounded, (rounded - exact).abs())
        });
        // The three must sum to zero, so the one that moved furthest follows from the others.
        let (x, z) = if x_error > y_error && x_error > z_error {
            (-y - z, z)
        } else if z_error > y_error {
            (x, -x - y)
        } else {
            (x, z)
        };
        Self::new(x as i32, z as i32)
    }
}
