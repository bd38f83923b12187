//! Harvesting: units leave a node and enter an inventory.

use hexfall_world::{ResourceRow, WorldError};

use super::Sim;
use super::gate::Actor;
use crate::{Dimension, Harvest, Node, Player, Refusal, Result, Store};

impl<S: Store> Sim<'_, S> {
    pub(super) fn harvest(&self, actor: &Actor<S::Id>, resource_id: u64, amount: u32) -> Result {
        if amount == 0 {
            return Err(Refusal::Zero("the amount to harvest"));
        }
        let node = self.store.node(resource_id);
        let node = node.ok_or(Refusal::UnknownResource(resource_id))?;
        let world = self.world(node.dimension)?;
        let kind_id = node.resource.resource_def_id;
        let kind = world.catalog().resource(kind_id);
        let kind = kind.ok_or(WorldError::UnknownResourceKind(kind_id))?;
        self.require_units(&node, kind)?;
        if let Some(player) = actor.restricted() {
            require_within_limits(&world, player, &node, amount)?;
        }

        let harvested = amount.min(node.amount);
        let harvest = Harvest {
            by: actor.id,
            dimension: node.dimension,
            resource_id,
            at: node.resource.origin,
            resource: kind,
            harvested,
            remaining: node.amount - harvested,
        };
        self.hooks.before_harvest(self, &harvest)?;
        self.give_items(actor.id, &kind.item, harvested.into())?;
        self.store.record_harvest(&harvest, self.now);
        self.remember_harvest(&harvest);
        match harvest.remaining {
            0 => self.deplete(&world, node)?,
            amount => self.store.update_node(Node { amount, ..node }),
        }
        self.hooks.after_harvest(self, &harvest)
    }

    fn require_units(&self, node: &Node, kind: &ResourceRow) -> Result {
        if node.amount > 0 {
            return Ok(());
        }
        let (name, id) = (kind.name.clone(), node.resource.id);
        Err(match node.respawn_at.map(|due| due.since(self.now)) {
            _ if node.resource.standing => Refusal::NothingToHarvest { name, id },
            None => Refusal::GoneForGood { name, id },
            Some(None) => Refusal::RespawnBlocked { name, id },
            Some(Some(wait)) => Refusal::Depleted { name, id, wait },
        })
    }
}

fn require_within_limits<Id>(
    world: &impl Dimension,
    player: &Player<Id>,
    node: &Node,
    amount: u32,
) -> Result {
    let limit = world.rules().harvest_per_call;
    if amount > limit {
        return Err(Refusal::HarvestTooLarge { limit, amount });
    }
    if player.dimension != node.dimension {
        return Err(Refusal::ResourceElsewhere {
            id: node.resource.id,
            its: node.dimension,
            yours: player.dimension,
        });
    }
    Ok(world
        .voxels()
        .check_harvest_access(player.feet, node.resource)?)
}
