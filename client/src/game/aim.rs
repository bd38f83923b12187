//! What the crosshair is on, and what each key would do to it.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{Resource, Source};

use super::backend::Request;
use super::hud::Label;
use super::words::spaced;
use crate::loaded::LoadedWorld;
use crate::view::{self, Camera, Scenery, Target};

/// Resources are named from this many cells beyond the player's reach, so that they can be found.
const NAMING_RANGE: f32 = 16.0;

/// The voxel under the crosshair. Where it has no request to give, the error is advice for the player.
#[derive(Clone, Debug)]
pub(super) struct Aim {
    target: Target,
    /// The harvestable resource that it belongs to.
    resource: Option<Resource>,
    is_in_reach: bool,
    pub(super) label: Label,
}

impl Aim {
    /// What a player at `feet` sees in the middle of the picture, if it is worth naming.
    pub(super) fn take(
        world: &LoadedWorld,
        scenery: &Scenery,
        camera: &Camera,
        feet: VoxelCoordinates,
    ) -> Option<Self> {
        let catalog = world.catalog();
        let target = view::pick(scenery, camera, catalog.rules().reach as f32 + NAMING_RANGE)?;
        let owner = match world.memory.world().voxel(target.voxel).ok()?.source {
            Source::Shape(resource) => {
                Some((resource, catalog.resource(resource.resource_def_id)?))
            }
            _ => None,
        };
        let harvestable = owner.filter(|(_, kind)| !kind.is_structure());
        let (label, is_in_reach) = if let Some((resource, kind)) = harvestable {
            let is_in_reach = catalog.check_harvest_reach(feet, resource).is_ok();
            let label = Label {
                name: spaced(&kind.name),
                detail: Some(format!(
                    "{} {} left",
                    world.amount(resource),
                    spaced(&kind.item)
                )),
                action: is_in_reach.then_some(('e', "harvest")),
            };
            (label, is_in_reach)
        } else {
            catalog.check_reach(feet, target.voxel).ok()?;
            let label = Label {
                name: spaced(&catalog.block(target.block)?.name),
                detail: owner.map(|(_, structure)| spaced(&structure.name)),
                action: world
                    .memory
                    .world()
                    .check_dig(target.voxel)
                    .is_ok()
                    .then_some(('f', "dig")),
            };
            (label, true)
        };
        let resource = harvestable.map(|(resource, _)| resource);
        Some(Self {
            target,
            resource,
            is_in_reach,
            label,
        })
    }

    /// The voxel to outline.
    pub(super) fn highlight(&self) -> Option<VoxelCoordinates> {
        self.is_in_reach.then_some(self.target.voxel)
    }

    /// Harvests as much as the rules allow.
    pub(super) fn harvest(&self, world: &LoadedWorld) -> Result<Request, String> {
        let name = &self.label.name;
        let resource = self
            .resource
            .ok_or_else(|| format!("{name} cannot be harvested; f digs"))?;
        self.require_reach()?;
        Ok(Request::Harvest {
            resource,
            amount: world.catalog().rules().harvest_per_call,
        })
    }

    pub(super) fn dig(&self) -> Result<Request, String> {
        self.require_reach()?;
        match self.resource {
            Some(_) => Err(format!(
                "the {} cannot be dug; e harvests it",
                self.label.name
            )),
            None => Ok(Request::Dig(self.target.voxel)),
        }
    }

    /// Places `block` against the face that the player sees.
    pub(super) fn place(&self, block: &str) -> Result<Request, String> {
        self.require_reach()?;
        Ok(Request::Place {
            at: self.target.before,
            block: block.to_owned(),
        })
    }

    fn require_reach(&self) -> Result<(), String> {
        self.is_in_reach
            .then_some(())
            .ok_or_else(|| format!("the {} is out of reach; go closer", self.label.name))
    }
}
