//! The bodies of players and entities, and how far a player's hands go.

use hexfall_hex::VoxelCoordinates;

use hexfall_worldgen::definition::EntityKind;

use crate::{Catalog, Resource, WorldError};

/// How far a player's eyes are above their feet, in voxels.
pub const EYE_HEIGHT: f64 = 1.75;

/// The voxels that a player with these `feet` takes up.
pub fn body(feet: VoxelCoordinates) -> [VoxelCoordinates; 2] {
    [feet, feet.above()]
}

/// The room that a player or an entity needs, and the steps that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// Voxels from its feet up.
    pub height: u8,
    /// The rings of cells round its own.
    pub radius: u8,
    /// How many voxels it climbs in one step.
    pub step_height: u32,
    /// How many voxels it will step down.
    pub max_drop: u32,
    /// Whether it will step into water.
    pub swims: bool,
}

impl Body {
    /// Whether it takes up `voxel` when it stands at `feet`.
    pub fn holds(self, feet: VoxelCoordinates, voxel: VoxelCoordinates) -> bool {
        (feet.y..feet.y.saturating_add(self.height.into())).contains(&voxel.y)
            && feet.to_hex().distance_to(voxel.to_hex()) <= self.radius.into()
    }
}

impl From<&EntityKind> for Body {
    fn from(kind: &EntityKind) -> Self {
        Self {
            height: kind.height,
            radius: kind.radius,
            step_height: kind.step_height.into(),
            max_drop: kind.max_drop.into(),
            swims: kind.swims,
        }
    }
}

impl Catalog {
    /// The body of a player.
    pub fn player_body(&self) -> Body {
        Body {
            height: 2,
            radius: 0,
            step_height: self.rules().step_height,
            max_drop: u32::MAX,
            swims: true,
        }
    }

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
