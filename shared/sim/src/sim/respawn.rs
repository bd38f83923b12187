//! Depletion, and the return of depleted nodes.

use std::time::Duration;

use hexfall_world::{Resource, ResourceRow};

use super::Sim;
use crate::{Dimension, Node, Player, Result, Store};

/// A blocked node is tried again after a part of the time that it has been late, within bounds.
const RETRY_DIVISOR: u32 = 8;
const SHORTEST_RETRY: Duration = Duration::from_millis(400);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

impl<S: Store> Sim<'_, S> {
    /// Empties a node, takes its shape away, and sets the time of its return.
    pub(super) fn deplete(&self, world: &S::Dimension, node: Node, kind: &ResourceRow) -> Result {
        let after = |seconds: u32| self.now + Duration::from_secs(seconds.into());
        let depleted = Node {
            amount: 0,
            respawn_at: kind.respawn_seconds.map(after),
            ..node
        };
        if let Some(due) = depleted.respawn_at {
            self.store.schedule_respawn(&depleted, due);
        }
        self.set_standing(world, depleted, false)
    }

    /// Refills a node that is due, or schedules another try if something is in its way.
    pub fn respawn(&self, node: Node) {
        // A world that is being deleted refuses too. Its sweep ends the waiting.
        if self.try_to_regrow(node) != Ok(true) {
            let late = node.respawn_at.and_then(|due| self.now.since(due));
            let delay = late.unwrap_or_default() / RETRY_DIVISOR;
            let due = self.now + delay.clamp(SHORTEST_RETRY, LONGEST_RETRY);
            self.store.schedule_respawn(&node, due);
        }
    }

    /// Refills a node unless a player or a placed block is in its way, and says whether it did.
    fn try_to_regrow(&self, node: Node) -> Result<bool> {
        let world = self.world(node.dimension)?;
        let players = self.players_under(&world, node.resource);
        let feet: Vec<_> = players.iter().map(|player| player.feet).collect();
        if world.voxels().is_obstructed(node.resource, &feet)? {
            return Ok(false);
        }
        let regrown = Node {
            amount: node.max_amount,
            respawn_at: None,
            ..node
        };
        self.set_standing(&world, regrown, true).map(|()| true)
    }

    /// Stores a node that gains or loses its shape, with the light that this changes.
    fn set_standing(&self, world: &S::Dimension, mut node: Node, standing: bool) -> Result {
        world.apply(world.voxels().set_standing(node.resource, standing)?);
        node.resource.standing = standing;
        self.store.update_node(node);
        self.settle(world, self.players_under(world, node.resource));
        Ok(())
    }

    /// The players in the columns of a resource's shape and footprint.
    fn players_under(&self, world: &S::Dimension, resource: Resource) -> Vec<Player<S::Id>> {
        let under_shape = resource.shape(world.catalog()).map(|(at, _)| at.to_hex());
        let cells = under_shape.chain(resource.footprint(world.catalog()));
        self.players_on(world, cells)
    }
}
