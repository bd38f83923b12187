//! What the HUD says of the crosshair's target, and what each key would do to it.

use hexfall_play::{Aim, LoadedWorld, State, Target};
use hexfall_sim::Command;
use hexfall_world::Resource;

use super::hud::Label;
use super::words::spaced;

/// An aim with its label. Where it has no command to give, the error is advice for the player.
#[derive(Clone, Debug)]
pub(super) struct LabelledAim {
    /// There may be only a body, further off than things are named.
    pub(super) aim: Option<Aim>,
    /// Whether an attack would reach a player or an entity.
    pub(super) is_quarry: bool,
    pub(super) label: Label,
}

impl LabelledAim {
    /// What the player looks at, if they can strike so far as `range`.
    pub(super) fn new(state: &State, range: u32) -> Option<Self> {
        let (aim, quarry) = (state.aim(), state.quarry(range));
        let label = aim.and_then(|aim| Self::label(state, aim));
        let is_quarry = quarry.is_some();
        let label = match quarry {
            Some(quarry) => Label {
                name: quarry.name,
                action: Some(('f', "attack")),
                verb: label
                    .and_then(|label| label.verb)
                    .filter(|_| matches!(aim, Some(Aim::Entity { .. }))),
                ..Label::default()
            },
            None => label?,
        };
        Some(Self {
            aim,
            is_quarry,
            label,
        })
    }

    pub(super) fn aim(&self) -> Result<Aim, String> {
        self.aim
            .ok_or_else(|| format!("{} is out of reach; go closer", self.label.name))
    }

    fn label(state: &State, aim: Aim) -> Option<Label> {
        let (world, herd, items) = (state.world.as_ref()?, &state.herd, &state.items);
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
                    detail: Some(format!("{left} {} left", state.kit.label(&kind.item))),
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
                name: herd.get(id)?.name(),
                ..Label::default()
            },
        };
        let interaction = aim.interaction(world.catalog());
        label.verb = aim.verb(world.catalog(), herd).map(spaced);
        if let Some(tools) = interaction.lacking_tool(|tool| items.contains_key(tool)) {
            label.lack = label
                .action
                .take()
                .map(|_| format!("needs {}", spaced(&tools)));
        }
        Some(label)
    }

    /// Harvests as much as the rules allow.
    pub(super) fn harvest(&self, world: &LoadedWorld) -> Result<Command, String> {
        let Aim::Resource { resource, .. } = self.aim()? else {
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
        match self.aim()? {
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
        let aim = self.aim()?;
        aim.in_reach().ok_or_else(|| match aim {
            Aim::Entity { .. } => format!("the {} is in the way; u uses it", self.label.name),
            _ => format!("the {} is out of reach; go closer", self.label.name),
        })
    }
}
