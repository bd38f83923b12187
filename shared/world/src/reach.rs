//! The bodies of players and entities, and how far a player's hands go.

use hexfall_hex::VoxelCoordinates;
#[cfg(feature = "worldgen")]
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
    /// The voxels that it takes up when it stands at `feet`.
    pub fn voxels(self, feet: VoxelCoordinates) -> impl Iterator<Item = VoxelCoordinates> {
        let column = move |cell| {
            (0..self.height)
                .map(move |up| VoxelCoordinates::from_hex(cell, feet.y.saturating_add(up.into())))
        };
        feet.to_hex().within(self.radius.into()).flat_map(column)
    }

    /// Whether it takes up `voxel` when it stands at `feet`.
    pub fn holds(self, feet: VoxelCoordinates, voxel: VoxelCoordinates) -> bool {
        (feet.y..feet.y.saturating_add(self.height.into())).contains(&voxel.y)
            && feet.to_hex().distance_to(voxel.to_hex()) <= self.radius.into()
    }
}

#[cfg(feature = "worldgen")]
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
        check_within(self.rules().reach, feet, [target])
    }

    /// Checks that some part of `resource`'s footprint or shape is within reach.
    pub fn check_harvest_reach(
        &self,
        feet: VoxelCoordinates,
        resource: Resource,
    ) -> Result<(), WorldError> {
        let parts = [resource.origin].into_iter().chain(resource.body(self));
        check_within(self.rules().reach, feet, parts)
    }
}

/// Checks that one of `parts` is within `reach`. The error names the first.
pub(crate) fn check_within(
    reach: u32,
    feet: VoxelCoordinates,
    parts: impl IntoIterator<Item = VoxelCoordinates>,
) -> Result<(), WorldError> {
    let is_within = |target: VoxelCoordinates| {
        let is_level = |part: VoxelCoordinates| part.y.abs_diff(target.y) <= reach;
        feet.to_hex().distance_to(target.to_hex()) <= reach && body(feet).into_iter().any(is_level)
    };
    let mut parts = parts.into_iter().peekable();
    let at = parts.peek().copied().unwrap_or(feet);
    (parts.any(is_within).then_some(())).ok_or(WorldError::OutOfReach { at, reach })
}
