//! Depletion, and the return of depleted nodes.

use std::collections::BTreeSet;
use std::time::Duration;

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

use hexfall_world::{Effort, Resource};

use super::Sim;
use super::changing::Source;
use crate::{Dimension, Node, Refusal, Result, Store};

/// A blocked node is tried again after a part of the time that it has been late, within bounds.
const RETRY_DIVISOR: u32 = 8;
const SHORTEST_RETRY: Duration = Duration::from_millis(400);

/// Seeing whether a node has room.
const LOOKING: Effort = Effort::micros(150);

/// The longest wait between two tries of a blocked respawn.
pub const LONGEST_RESPAWN_RETRY: Duration = Duration::from_secs(30);

impl<S: Store> Sim<'_, S> {
    /// Empties a node, takes its shape away, and sets the time of its return. Once that is allowed,
    /// `write` stores whatever else goes with it.
    pub(super) fn deplete(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        node: Node,
        write: impl FnOnce() -> Result,
    ) -> Result {
        let kind = world.catalog().resource(node.resource.resource_def_id);
        let after = |seconds: u32| self.now + Duration::from_secs(seconds.into());
        let depleted = Node {
            resource: Resource {
                standing: false,
                ..node.resource
            },
            amount: 0,
            respawn_at: kind.and_then(|kind| kind.respawn_seconds).map(after),
            ..node
        };
        self.reshape(world, source, depleted.resource, || {
            self.store.update_node(depleted);
            if let Some(due) = depleted.respawn_at {
                self.store.schedule_respawn(&depleted, due);
            }
            write()
        })
    }

    /// Refills a node that is due, or schedules another try if something is in its way. It fails only if a hook
    /// does after the change.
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
        match self.try_to_regrow(Source::nature(), node, node.max_amount) {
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

    /// Puts up to `units` back in a node, and says whether it did. A depleted one that cannot stand
    /// yet comes back whole as soon as it can, unless it was never to return.
    pub(super) fn refill(&self, source: Source<S::Id>, node: Node, units: u32) -> Result<bool> {
        let amount = node.amount.saturating_add(units).min(node.max_amount);
        if node.resource.standing {
            self.store.update_node(Node { amount, ..node });
        } else if !self.try_to_regrow(source, node, amount)? {
            if node.respawn_at.is_none() {
                return Ok(false);
            }
            let respawn_at = Some(self.now);
            self.store.update_node(Node { respawn_at, ..node });
            self.store.schedule_respawn(&node, self.now);
        }
        Ok(true)
    }

    /// Gives a node its shape and `amount` units if it has ground and room, and says whether it did.
    fn try_to_regrow(&self, source: Source<S::Id>, mut node: Node, amount: u32) -> Result<bool> {
        let world = self.world(node.dimension)?;
        if self.is_blocked(&world, node.resource)? {
            return Ok(false);
        }
        (node.amount, node.respawn_at, node.resource.standing) = (amount, None, true);
        self.reshape(&world, source, node.resource, || {
            self.store.update_node(node);
            Ok(())
        })?;
        Ok(true)
    }

    /// Whether `resource` lacks the ground or the room to stand.
    pub(super) fn is_blocked(&self, world: &S::Dimension, resource: Resource) -> Result<bool> {
        self.spend(LOOKING);
        let (feet, mut voxels) = (self.feet_under(world, resource), world.voxels());
        Ok(voxels.is_obstructed(resource, &feet)? || voxels.is_undermined(resource)?)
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
