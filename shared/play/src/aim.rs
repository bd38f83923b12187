//! What the crosshair is on.

use hexfall_hex::{Ray, VoxelCoordinates};
use hexfall_sim as sim;
use hexfall_world::{AIR, BlockId, Catalog, Interaction, Resource, Source};

use crate::{Herd, LoadedWorld};

/// Resources and entities are named from this many cells beyond the player's reach, so that they can be found.
const NAMING_RANGE: f64 = 16.0;

/// The first voxel that a ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The voxel itself, which digging removes.
    pub voxel: VoxelCoordinates,
    /// Where a new block goes: mostly its neighbour across the face that is seen.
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
    along(world, ray, range)
        .find(|target| target.block != AIR && target.block != world.catalog().water())
}

pub(crate) fn along(world: &LoadedWorld, ray: Ray, range: f64) -> impl Iterator<Item = Target> {
    let steps = ray.steps().take_while(move |step| step.distance < range);
    steps.map_while(|step| {
        let cell = step.voxel.to_hex();
        let view = world.view(world.chunk_of(cell))?;
        Some(Target {
            voxel: step.voxel,
            before: step.from,
            block: view.block(cell.cell_index(), step.voxel.y),
            distance: step.distance,
        })
    })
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
    /// An entity.
    Entity {
        /// The voxel of its body, whose block is air.
        target: Target,
        /// Its id in the [`Herd`].
        id: u64,
        /// Whether the player can reach any part of it.
        is_in_reach: bool,
    },
}

impl Aim {
    /// What a player at `feet` sees along `ray`. It is in reach by the server's own rule.
    pub fn along(
        world: &LoadedWorld,
        herd: &Herd,
        ray: Ray,
        feet: VoxelCoordinates,
    ) -> Option<Self> {
        let (catalog, mut voxels) = (world.catalog(), world.memory().world());
        let range = f64::from(catalog.rules().reach) + NAMING_RANGE;
        let block = pick(world, ray, range);
        let clear = block.map_or(range, |block| block.distance);
        let near = herd.iter().map(|shown| (shown, shown.voxel()));
        let near =
            Vec::from_iter(near.filter(|(_, at)| {
                f64::from(at.to_hex().distance_to(feet.to_hex())) <= 2.0 * range
            }));
        for step in ray
            .steps()
            .take_while(|step| !near.is_empty() && step.distance <= clear)
        {
            if let Some((shown, _)) = near
                .iter()
                .find(|(shown, at)| shown.body().holds(*at, step.voxel))
            {
                return Some(Self::Entity {
                    target: Target {
                        voxel: step.voxel,
                        before: step.from,
                        block: AIR,
                        distance: step.distance,
                    },
                    id: shown.entity.id,
                    is_in_reach: voxels
                        .check_body_access(feet, shown.body(), shown.entity.feet)
                        .is_ok(),
                });
            }
        }
        let mut target = block?;
        // A new block goes against what is solid, behind any plants and torches, or else in their place.
        if !catalog.is_solid(target.block) && voxels.door_at(target.voxel).is_none() {
            let behind = along(world, ray, range).find(|behind| catalog.is_solid(behind.block));
            let before = behind.map(|behind| behind.before);
            let before = before.filter(|&at| voxels.check_access(feet, at).is_ok());
            target.before = before.unwrap_or(target.voxel);
        }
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
        // A door or a container is a thing of its own, even in a house.
        let block = catalog.block(target.block)?;
        let owner = owner.filter(|_| block.slots() == 0 && voxels.door_at(target.voxel).is_none());
        Some(Self::Block {
            target,
            structure: owner,
            can_dig: voxels.check_outside_start(target.voxel).is_ok()
                && voxels.check_dig(target.voxel).is_ok(),
        })
    }

    /// The voxel, if the player can dig, harvest or build against it.
    pub fn in_reach(self) -> Option<Target> {
        match self {
            Self::Resource {
                is_in_reach: false, ..
            }
            | Self::Entity { .. } => None,
            Self::Resource { target, .. } | Self::Block { target, .. } => Some(target),
        }
    }

    /// What `Command::Use` takes for it. A part of a structure stands for the whole.
    pub fn to_use(self) -> sim::Target {
        match self {
            Self::Block {
                structure: Some(structure),
                ..
            } => sim::Target::Node(structure.id),
            _ => self.to_work_on(),
        }
    }

    /// What `Command::StartWork` takes for it.
    pub fn to_work_on(self) -> sim::Target {
        match self {
            Self::Resource { resource, .. } => sim::Target::Node(resource.id),
            Self::Block { target, .. } => sim::Target::Block(target.voxel),
            Self::Entity { id, .. } => sim::Target::Entity(id),
        }
    }

    /// What digging or harvesting it takes.
    pub fn interaction(self, catalog: &Catalog) -> Interaction<'_> {
        let interaction = match self {
            Self::Resource { resource, .. } => catalog
                .resource(resource.resource_def_id)
                .map(|kind| kind.interaction()),
            Self::Block { target, .. } => {
                catalog.block(target.block).map(|block| block.interaction())
            }
            Self::Entity { .. } => None,
        };
        interaction.unwrap_or_default()
    }

    /// What using it is called, if the definition says and it is within reach.
    pub fn verb<'a>(self, catalog: &'a Catalog, herd: &'a Herd) -> Option<&'a str> {
        match self {
            Self::Resource {
                is_in_reach: false, ..
            }
            | Self::Entity {
                is_in_reach: false, ..
            } => None,
            Self::Entity { id, .. } => {
                Some(herd.get(id)?.kind.verb.as_str()).filter(|verb| !verb.is_empty())
            }
            Self::Block {
                structure: Some(structure),
                ..
            } => {
                catalog
                    .resource(structure.resource_def_id)?
                    .interaction()
                    .verb
            }
            _ => self.interaction(catalog).verb,
        }
    }
}
