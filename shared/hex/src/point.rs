//! Places in space.

use crate::{HexCoordinates, VoxelCoordinates, WorldPosition};

/// A place in the world, finer than a voxel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// Eastward, with neighbouring cells 1 apart.
    pub x: f64,
    /// Upward, in voxels.
    pub y: f64,
    /// Southward, with neighbouring cells 1 apart.
    pub z: f64,
}

impl Point {
    /// The middle of a voxel's floor, where the feet of a player in it are.
    pub fn on_floor_of(voxel: VoxelCoordinates) -> Self {
        let WorldPosition { x, z } = voxel.to_hex().to_unit_position();
        Self {
            x,
            y: voxel.y.into(),
            z,
        }
    }

    /// The point so many voxels higher.
    pub fn raised(self, voxels: f64) -> Self {
        Self {
            y: self.y + voxels,
            ..self
        }
    }

    /// The voxel that holds the point.
    pub fn voxel(self) -> VoxelCoordinates {
        let hex = HexCoordinates::from_unit_position(WorldPosition::new(self.x, self.z));
        VoxelCoordinates::from_hex(hex, self.y.floor() as i32)
    }
}
