//! The places and roads of a planned world.

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

use crate::PlacedResource;

/// A place from the definition, or a settlement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landmark {
    /// No other in its world has it.
    pub name: String,
    /// For a settlement, the name of its kind.
    pub settlement: Option<String>,
    /// The voxel above the ground in its middle.
    pub at: VoxelCoordinates,
    /// What stands there.
    pub structures: Vec<PlacedResource>,
}

/// A road, or a lane within one landmark.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The name of the landmark where it starts, or `None` for the start zone.
    pub from: Option<String>,
    /// The name of the landmark where it ends.
    pub to: String,
    /// In cells.
    pub width: u8,
    /// Its middle line. Each cell is a neighbour of the one before.
    pub cells: Vec<HexCoordinates>,
}

impl Route {
    /// Whether it stays within one landmark.
    pub fn is_lane(&self) -> bool {
        self.from.as_ref() == Some(&self.to)
    }
}
