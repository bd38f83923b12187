//! A player's body, and how far their hands go.

use hexfall_hex::VoxelCoordinates;

use crate::{Catalog, Resource, WorldError};

/// How far a player's eyes are above their feet, in voxels.
pub const EYE_HEIGHT: f64 = 1.75;

/// The voxels that a player with these `feet` takes up.
pub fn body(feet: VoxelCoordinates) -> [VoxelCoordinates; 2] {
    [feet, feet.above()]
}

impl Catalog {
    /// Checks that `target` is within the rules' `reach`: that many cells sideways, and that many
    /// voxels above the head or below the feet.
    pub fn check_reach(
        &self,
        feet: VoxelCoordinates,
        target: VoxelCoordinates,
    ) -> Result<(), WorldError> {
        let reach = self.rules().reach;
        let is_level = |part: VoxelCoordinates| part.y.abs_diff(target.y) <= reach;
        let is_near = feet.to_hex().distance_to(target.to_hex()) <= reach;
        match is_near && body(feet).into_iter().any(is_level) {
            true => Ok(()),
            false => Err(WorldError::OutOfReach { at: target, reach }),
        }
    }

    /// Checks that some part of `resource`'s footprint or shape is within reach.
    pub fn check_harvest_reach(
        &self,
        feet: VoxelCoordinates,
        resource: Resource,
    ) -> Result<(), WorldError> {
        let reachable = resource
            .body(self)
            .find(|&part| self.check_reach(feet, part).is_ok());
        self.check_reach(feet, reachable.unwrap_or(resource.origin))
    }
}
