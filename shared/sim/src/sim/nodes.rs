//! Resource nodes that a game's code adds and removes.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_world::{Resource, WorldError};
use hexfall_worldgen::seed::Key;

use super::Sim;
use super::changing::Source;
use crate::{Dimension, Node, RemovedNode, Result, Store, Subject};

/// Nodes from this id up were spawned by a game. The others have the ids of their cells.
pub const FIRST_SPAWNED_ID: u64 = 1 << 48;

impl<S: Store> Sim<'_, S> {
    /// Adds a full node of the kind named, and gives its id. It needs solid ground under `origin`,
    /// and no player, solid placed block or other node in its way, but takes the place of a plant
    /// or a torch at `origin`, and is then undone with whoever put that there. It writes nothing if it refuses for want of room.
    pub fn spawn_node(
        &self,
        dimension: u32,
        kind: &str,
        origin: VoxelCoordinates,
        facing: HexDirection,
    ) -> Result<u64> {
        let world = self.world(dimension)?;
        let kind_id = world.catalog().require_resource(kind)?.id;
        let kind = world.definition().resource(kind_id);
        let kind = kind.ok_or(WorldError::UnknownResourceKind(kind_id))?;
        let mut resource = Resource {
            id: 0,
            origin,
            resource_def_id: kind_id,
            facing: facing.to_index(),
            standing: true,
        };
        let mut voxels = world.voxels();
        voxels.block(origin)?;
        let cleared = voxels.check_spawn(resource, &self.feet_under(&world, resource))?;

        resource.id = FIRST_SPAWNED_ID + self.store.next_id();
        let amount = kind.amount.min
            + Key::new(resource.id, "amount").below(kind.amount.max - kind.amount.min + 1);
        let node = Node {
            resource,
            dimension,
            clump_id: kind.clump_id,
            amount,
            max_amount: amount,
            respawn_at: None,
        };
        let grow = || {
            cleared.map_or(Ok(()), |cleared| self.shape(&world, &[cleared], false))?;
            self.remember_effect(
                dimension,
                origin,
                Subject::SpawnedNode(resource.id, kind_id),
            );
            self.add_node(&world, self.game(), node)
        };
        match cleared.and_then(|_| self.last_author(dimension, origin)) {
            Some(planter) if self.author().is_none() => self.on_behalf_of(Some(planter), grow)?,
            _ => grow()?,
        }
        Ok(resource.id)
    }

    /// Removes a node for good, whether a game spawned it or the generator did.
    pub fn remove_node(&self, id: u64) -> Result {
        let node = self.node(id)?;
        self.take_node_away(self.game(), id)?;
        if node.resource.standing {
            let removed = Subject::RemovedNode(RemovedNode {
                id,
                kind: node.resource.resource_def_id,
                facing: node.resource.facing,
                amount: node.amount,
                max_amount: node.max_amount,
            });
            self.remember_effect(node.dimension, node.resource.origin, removed);
        }
        Ok(())
    }

    pub(super) fn add_node(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        node: Node,
    ) -> Result {
        self.reshape(world, source, node.resource, || {
            self.store.insert_node(node);
            Ok(())
        })
    }

    pub(super) fn take_node_away(&self, source: Source<S::Id>, id: u64) -> Result {
        let node = self.node(id)?;
        let gone = Resource {
            standing: false,
            ..node.resource
        };
        self.reshape(&self.world(node.dimension)?, source, gone, || {
            self.store.remove_node(&node);
            Ok(())
        })
    }
}
