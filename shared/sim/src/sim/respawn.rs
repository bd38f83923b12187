//! Depletion, and the return of depleted nodes.

use std::collections::BTreeSet;
use std::time::Duration;

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

use hexfall_world::Resource;

use super::Sim;
use super::editing::store;
use crate::{Dimension, Node, Refusal, Result, Store};

/// A blocked node is tried again after a part of the time that it has been late, within bounds.
const RETRY_DIVISOR: u32 = 8;
const SHORTEST_RETRY: Duration = Duration::from_millis(400);

/// The longest wait between two tries of a blocked respawn.
pub const LONGEST_RESPAWN_RETRY: Duration = Duration::from_secs(30);

impl<S: Store> Sim<'_, S> {
    /// Empties a node, takes its shape away, and sets the time of its return.
    pub(super) fn deplete(&self, world: &S::Dimension, node: Node) -> Result {
        let kind = world.catalog().resource(node.resource.resource_def_id);
        let after = |seconds: u32| self.now + Duration::from_secs(seconds.into());
        let depleted = Node {
            amount: 0,
            respawn_at: kind.and_then(|kind| kind.respawn_seconds).map(after),
            ..node
        };
        if let Some(due) = depleted.respawn_at {
            self.store.schedule_respawn(&depleted, due);
        }
        self.set_standing(world, depleted, false)
    }

    /// Refills a node that is due, or schedules another try if something is in its way. Only a hook
    /// can refuse it.
    pub fn respawn(&self, node: Node) -> Result {
        match node.respawn_at {
            // An undo may have brought it back sooner, and it may have been felled again since.
            None => return Ok(()),
            Some(due) if due > self.now => {
                self.store.schedule_respawn(&node, due);
                return Ok(());
            }
            Some(_) => {}
        }
        // A world that is being deleted refuses too. Its sweep ends the waiting.
        match self.try_to_regrow(node, node.max_amount) {
            Ok(true) => {}
            Err(refusal @ Refusal::Game(_)) => return Err(refusal),
            Ok(false) | Err(_) => {
                let late = node.respawn_at.and_then(|due| self.now.since(due));
                let delay = late.unwrap_or_default() / RETRY_DIVISOR;
                let due = self.now + delay.clamp(SHORTEST_RETRY, LONGEST_RESPAWN_RETRY);
                self.store.schedule_respawn(&node, due);
            }
        }
        Ok(())
    }

    /// Puts up to `units` back in a node, and gives how many it had room for. A depleted one that
    /// cannot stand yet comes back whole as soon as it can.
    pub(super) fn refill(&self, node: Node, units: u32) -> Result<u32> {
        let amount = node.amount.saturating_add(units).min(node.max_amount);
        if node.resource.standing {
            self.store.update_node(Node { amount, ..node });
        } else if !self.try_to_regrow(node, amount)? {
            let respawn_at = Some(self.now);
            self.store.update_node(Node { respawn_at, ..node });
            self.store.schedule_respawn(&node, self.now);
        }
        Ok(amount.saturating_sub(node.amount))
    }

    /// Gives a node its shape and `amount` units if it has ground and room, and says whether it did.
    fn try_to_regrow(&self, node: Node, amount: u32) -> Result<bool> {
        let world = self.world(node.dimension)?;
        let feet = self.feet_under(&world, node.resource);
        let mut voxels = world.voxels();
        if voxels.is_obstructed(node.resource, &feet)? || voxels.is_undermined(node.resource)? {
            return Ok(false);
        }
        let regrown = Node {
            amount,
            respawn_at: None,
            ..node
        };
        self.set_standing(&world, regrown, true).map(|()| true)
    }

    fn set_standing(&self, world: &S::Dimension, mut node: Node, standing: bool) -> Result {
        node.resource.standing = standing;
        self.reshape(world, node.resource, || self.store.update_node(node))
    }

    /// Gives `resource` its shape or takes it away, as it now says, and has `write` store its row.
    pub(super) fn reshape(
        &self,
        world: &S::Dimension,
        resource: Resource,
        write: impl FnOnce(),
    ) -> Result {
        let mut cells = store(
            world,
            world.voxels().set_standing(resource, resource.standing)?,
        );
        write();
        cells.extend(cells_under(world, resource));
        self.settle_on(world, cells)
    }

    /// The feet of the players in the columns of a resource.
    pub(super) fn feet_under(
        &self,
        world: &S::Dimension,
        resource: Resource,
    ) -> Vec<VoxelCoordinates> {
        let players = self.players_on(world, cells_under(world, resource));
        players.iter().map(|player| player.feet).collect()
    }
}

/// The columns of a resource's shape and footprint.
fn cells_under(world: &impl Dimension, resource: Resource) -> BTreeSet<HexCoordinates> {
    let under_shape = resource.shape(world.catalog()).map(|(at, _)| at.to_hex());
    under_shape
        .chain(resource.footprint(world.catalog()))
        .collect()
}
