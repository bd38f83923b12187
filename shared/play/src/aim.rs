//! What the crosshair is on.

use hexfall_hex::{Ray, VoxelCoordinates};
use hexfall_world::{AIR, BlockId, Resource, Source};

use crate::LoadedWorld;

/// Resources are named from this many cells beyond the player's reach, so that they can be found.
const NAMING_RANGE: f64 = 16.0;

/// The first voxel that a ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The voxel itself, which digging removes.
    pub voxel: VoxelCoordinates,
    /// Its neighbour across the face that is seen, where a new block goes.
    pub before: VoxelCoordinates,
    /// Its block.
    pub block: BlockId,
    /// How far that face is from the eye, in cells.
    pub distance: f64,
}

/// The first block on `ray`, up to `range` cells away and within the chunks that are decoded.
///
/// It looks through water, and out of the voxel that holds the eye.
pub fn pick(world: &LoadedWorld, ray: Ray, range: f64) -> Option<Target> {
    let steps = ray.steps().take_while(|step| step.distance < range);
    let mut voxels = steps.map_while(|step| {
        let cell = step.voxel.to_hex();
        let view = world.view(world.chunk_of(cell))?;
        Some(Target {
            voxel: step.voxel,
            before: step.from,
            block: view.block(cell.cell_index(), step.voxel.y),
            distance: step.distance,
        })
    });
    voxels.find(|target| target.block != AIR && target.block != world.catalog().water())
}

/// Something under the crosshair that is worth naming.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// Part of a resource that is harvested.
    Resource {
        /// The voxel.
        target: Target,
        /// The resource.
        resource: Resource,
        /// Whether the player can reach any part of it.
        is_in_reach: bool,
    },
    /// Any other block, within reach.
    Block {
        /// The voxel.
        target: Target,
        /// The structure that it is part of.
        structure: Option<Resource>,
        /// Whether the world's rules let it be dug.
        can_dig: bool,
    },
}

impl Aim {
    /// What a player at `feet` sees along `ray`. It is in reach by the server's own rule.
    pub fn along(world: &LoadedWorld, ray: Ray, feet: VoxelCoordinates) -> Option<Self> {
        let (catalog, mut voxels) = (world.catalog(), world.memory().world());
        let target = pick(world, ray, f64::from(catalog.rules().reach) + NAMING_RANGE)?;
        let owner = match voxels.voxel(target.voxel).ok()?.source {
            Source::Shape(resource) => Some(resource),
            _ => None,
        };
        if let Some(resource) = owner
            && !catalog.resource(resource.resource_def_id)?.is_structure()
        {
            return Some(Self::Resource {
                target,
                resource,
                is_in_reach: voxels.check_harvest_access(feet, resource).is_ok(),
            });
        }
        voxels.check_access(feet, target.voxel).ok()?;
        Some(Self::Block {
            target,
            structure: owner,
            can_dig: voxels.check_outside_start(target.voxel).is_ok()
                && voxels.check_dig(target.voxel).is_ok(),
        })
    }

    /// The voxel, if the player can act on it.
    pub fn in_reach(self) -> Option<Target> {
        match self {
            Self::Resource {
                is_in_reach: false, ..
            } => None,
            Self::Resource { target, .. } | Self::Block { target, .. } => Some(target),
        }
    }
}
