//! What the HUD says of the crosshair's target, and what each key would do to it.

use hexfall_play::{Aim, Herd, Items, LoadedWorld, Target};
use hexfall_sim::Command;
use hexfall_world::Resource;

use super::hud::Label;
use super::words::spaced;

/// An aim with its label. Where it has no command to give, the error is advice for the player.
#[derive(Clone, Debug)]
pub(super) struct LabelledAim {
    pub(super) aim: Aim,
    pub(super) label: Label,
}

impl LabelledAim {
    pub(super) fn new(world: &LoadedWorld, herd: &Herd, items: &Items, aim: Aim) -> Option<Self> {
        let kind = |resource: Resource| world.catalog().resource(resource.resource_def_id);
        let mut label = match aim {
            Aim::Resource {
                resource,
                is_in_reach,
                ..
            } => {
                let (kind, left) = (kind(resource)?, world.amount(resource));
                Label {
                    name: spaced(&kind.name),
                    detail: Some(format!("{left} {} left", spaced(&kind.item))),
                    action: is_in_reach.then_some(('e', "harvest")),
                    ..Label::default()
                }
            }
            Aim::Block {
                target,
                structure,
                can_dig,
            } => Label {
                name: spaced(&world.catalog().block(target.block)?.name),
                detail: structure.and_then(kind).map(|kind| spaced(&kind.name)),
                action: can_dig.then_some(('f', "dig")),
                ..Label::default()
            },
            Aim::Entity { id, .. } => Label {
                name: spaced(&herd.get(id)?.kind.name),
                ..Label::default()
            },
        };
        let handling = aim.handling(world.catalog());
        label.verb = aim.verb(world.catalog(), herd).map(spaced);
        if let Some(tools) = handling.lacking_tool(|tool| items.contains_key(tool)) {
            label.lack = label
                .action
                .take()
                .map(|_| format!("needs {}", spaced(&tools)));
        }
        Some(Self { aim, label })
    }

    /// Harvests as much as the rules allow.
    pub(super) fn harvest(&self, world: &LoadedWorld) -> Result<Command, String> {
        let Aim::Resource { resource, .. } = self.aim else {
            self.require_reach()?;
            return Err(format!("{} cannot be harvested; f digs", self.label.name));
        };
        self.require_reach()?;
        Ok(Command::Harvest {
            resource_id: resource.id,
            amount: world.catalog().rules().harvest_per_call,
        })
    }

    pub(super) fn dig(&self) -> Result<Command, String> {
        let (target, name) = (self.require_reach()?, &self.label.name);
        match self.aim {
            Aim::Block { .. } => Ok(Command::Dig(target.voxel)),
            _ => Err(format!("the {name} cannot be dug; e harvests it")),
        }
    }

    /// Places `block` against the face that the player sees.
    pub(super) fn place(&self, block: &str) -> Result<Command, String> {
        Ok(Command::Place {
            at: self.require_reach()?.before,
            block: block.to_owned(),
        })
    }

    fn require_reach(&self) -> Result<Target, String> {
        self.aim.in_reach().ok_or_else(|| match self.aim {
            Aim::Entity { .. } => format!("the {} is in the way; u uses it", self.label.name),
            _ => format!("the {} is out of reach; go closer", self.label.name),
        })
    }
}
