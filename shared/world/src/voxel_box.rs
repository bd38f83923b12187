//! Boxes of voxels.

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

/// An axial box with both ends included. Seen from above it is a parallelogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoxelBox {
    min: VoxelCoordinates,
    max: VoxelCoordinates,
}

impl VoxelBox {
    /// The box between two opposite corners, in either order.
    pub fn new(a: VoxelCoordinates, b: VoxelCoordinates) -> Self {
        Self {
            min: VoxelCoordinates::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            max: VoxelCoordinates::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        }
    }

    /// Its length along x, y and z.
    pub fn sides(self) -> [u64; 3] {
        let Self { min, max } = self;
        [(min.x, max.x), (min.y, max.y), (min.z, max.z)]
            .map(|(low, high)| u64::from(low.abs_diff(high)) + 1)
    }

    /// How many voxels it has, or `u64::MAX` if they are more.
    pub fn volume(self) -> u64 {
        self.sides().into_iter().fold(1, u64::saturating_mul)
    }

    /// The cells that it stands on, in order of z and then x.
    pub fn cells(self) -> impl Iterator<Item = HexCoordinates> {
        let Self { min, max } = self;
        (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| HexCoordinates::new(x, z)))
    }

    /// Its voxels, in order of y, then z, then x.
    pub fn voxels(self) -> impl Iterator<Item = VoxelCoordinates> {
        let layer = move |y| {
            self.cells()
                .map(move |cell| VoxelCoordinates::from_hex(cell, y))
        };
        (self.min.y..=self.max.y).flat_map(layer)
    }
}
