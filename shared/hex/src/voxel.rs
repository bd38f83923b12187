//! Voxels: cells with a height.

use std::fmt;

use crate::{HexCoordinates, HexDirection};

/// One hex prism: the axial cell `(x, z)` at height `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VoxelCoordinates {
    /// The cell's axial x.
    pub x: i32,
    /// The height, in units of elevation.
    pub y: i32,
    /// The cell's axial z.
    pub z: i32,
}

impl VoxelCoordinates {
    /// The voxel at `(x, y, z)`.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The voxel at height `y` in the column of `hex`.
    #[inline]
    pub const fn from_hex(hex: HexCoordinates, y: i32) -> Self {
        Self::new(hex.x, y, hex.z)
    }

    /// The cell whose column holds this voxel.
    #[inline]
    pub const fn to_hex(self) -> HexCoordinates {
        HexCoordinates::new(self.x, self.z)
    }

    /// The voxel on top of this one.
    #[inline]
    pub const fn above(self) -> Self {
        Self::new(self.x, self.y.wrapping_add(1), self.z)
    }

    /// The voxel under this one.
    #[inline]
    pub const fn below(self) -> Self {
        Self::new(self.x, self.y.wrapping_sub(1), self.z)
    }

    /// The voxel one step sideways.
    #[inline]
    pub fn neighbor(self, direction: HexDirection) -> Self {
        Self::from_hex(self.to_hex().neighbor(direction), self.y)
    }

    /// The eight voxels that share a face: six sideways, then the ones above and below.
    pub fn neighbors(self) -> [Self; 8] {
        let [a, b, c, d, e, f] = HexDirection::all().map(|direction| self.neighbor(direction));
        [a, b, c, d, e, f, self.above(), self.below()]
    }

    /// The fewest steps through faces from here to `other`, saturating at `u32::MAX`.
    pub const fn distance_to(self, other: Self) -> u32 {
        let sideways = self.to_hex().distance_to(other.to_hex());
        sideways.saturating_add(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for VoxelCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}
