//! Depletion, and the return of depleted nodes.

use std::time::Duration;

use hexfall_world::Resource;

use super::Sim;
use super::editing::store;
use crate::{Dimension, Node, Player, Result, Store};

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

    /// Refills a node that is due, or schedules another try if something is in its way.
    pub fn respawn(&self, node: Node) {
        match node.respawn_at {
            // An undo may have brought it back sooner, and it may have been felled again since.
            None => return,
            Some(due) if due > self.now => return self.store.schedule_respawn(&node, due),
            Some(_) => {}
        }
        // A world that is being deleted refuses too. Its sweep ends the waiting.
        if self.try_to_regrow(node, node.max_amount) != Ok(true) {
            let late = node.respawn_at.and_then(|due| self.now.since(due));
            let delay = late.unwrap_or_default() / RETRY_DIVISOR;
            let due = self.now + delay.clamp(SHORTEST_RETRY, LONGEST_RESPAWN_RETRY);
            self.store.schedule_respawn(&node, due);
        }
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
        let players = self.players_under(&world, node.resource);
        let feet: Vec<_> = players.iter().map(|player| player.feet).collect();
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

    /// Stores a node that gains or loses its shape, with the light that this changes.
    fn set_standing(&self, world: &S::Dimension, mut node: Node, standing: bool) -> Result {
        let drained = store(world, world.voxels().set_standing(node.resource, standing)?);
        node.resource.standing = standing;
        self.store.update_node(node);
        self.settle(world, self.players_under(world, node.resource));
        self.settle(world, self.players_on(world, drained));
        Ok(())
    }

    /// The players in the columns of a resource's shape and footprint.
    fn players_under(&self, world: &S::Dimension, resource: Resource) -> Vec<Player<S::Id>> {
        let under_shape = resource.shape(world.catalog()).map(|(at, _)| at.to_hex());
        let cells = under_shape.chain(resource.footprint(world.catalog()));
        self.players_on(world, cells)
    }
}
