//! Harvesting: units leave a node and enter an inventory.

use hexfall_world::{ItemStack, ResourceRow, World, WorldError};

use super::Sim;
use super::gate::Actor;
use crate::{Dimension, Harvest, Node, Player, Refusal, Result, Store, Subject, Target};

impl<S: Store> Sim<'_, S> {
    pub(super) fn harvest(&self, actor: &Actor<S::Id>, resource_id: u64, amount: u32) -> Result {
        if amount == 0 {
            return Err(Refusal::Zero("the amount to harvest"));
        }
        let node = self.node(resource_id)?;
        let world = self.world(node.dimension)?;
        let kind = kind_of(&world, &node)?;
        self.require_units(&node, kind)?;
        if let Some(player) = actor.restricted() {
            let limit = world.rules().harvest_per_call;
            if amount > limit {
                return Err(Refusal::HarvestTooLarge { limit, amount });
            }
            require_access(&mut world.voxels(), player, &node)?;
            self.finish_work(
                actor.id,
                Target::Node(resource_id),
                &kind.name,
                &kind.interaction(),
            )?;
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
        // The hook may have removed it, or taken its ground.
        self.require_units(&self.node(resource_id)?, kind)?;
        let gained = ItemStack {
            item: kind.item.clone(),
            amount: harvested,
        };
        let write = || {
            self.credit(actor.id, &gained.item, harvested.into())?;
            self.store.record_harvest(&harvest, self.now);
            let (place, subject) = (
                Some((node.dimension, harvest.at)),
                Subject::Harvest(resource_id),
            );
            self.remember(actor.id, place, subject, Vec::new(), vec![gained]);
            Ok(())
        };
        match harvest.remaining {
            0 => {
                self.deplete(&world, actor.source(), node, write)?;
                let shape = node.resource.shape(world.catalog());
                let solid = shape.filter(|&(_, block)| world.catalog().is_solid(block));
                self.take_down_hanging(actor, &world, &Vec::from_iter(solid.map(|(at, _)| at)))?;
            }
            amount => {
                self.store.update_node(Node { amount, ..node });
                write()?;
            }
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

pub(super) fn kind_of<'a>(world: &'a impl Dimension, node: &Node) -> Result<&'a ResourceRow> {
    let id = node.resource.resource_def_id;
    Ok((world.catalog().resource(id)).ok_or(WorldError::UnknownResourceKind(id))?)
}

pub(super) fn require_access<Id>(voxels: &mut World, player: &Player<Id>, node: &Node) -> Result {
    if player.dimension != node.dimension {
        return Err(Refusal::ResourceElsewhere {
            id: node.resource.id,
            its: node.dimension,
            yours: player.dimension,
        });
    }
    Ok(voxels.check_harvest_access(player.feet, node.resource)?)
}
