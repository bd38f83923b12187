//! What the rules tell a game, and where it can refuse.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockRow, ResourceRow};

use crate::{Recipe, Result, Sim, Store};

/// A game's own rules. Each hook runs inside the command, and a refusal undoes all of it.
#[expect(unused_variables, reason = "the defaults name their arguments")]
pub trait Hooks<S: Store> {
    /// Runs after every join. `is_newcomer` is true once for each player.
    fn on_join(&self, sim: &Sim<S>, player: S::Id, is_newcomer: bool) -> Result {
        Ok(())
    }

    /// Runs before a harvest changes anything.
    fn before_harvest(&self, sim: &Sim<S>, harvest: &Harvest<S::Id>) -> Result {
        Ok(())
    }

    /// Runs once a harvest has changed the node, the inventory and the light.
    fn after_harvest(&self, sim: &Sim<S>, harvest: &Harvest<S::Id>) -> Result {
        Ok(())
    }

    /// Runs before a dig or a placement changes anything.
    fn before_edit(&self, sim: &Sim<S>, edit: &Edit<S::Id>) -> Result {
        Ok(())
    }

    /// Runs once a dig or a placement has changed the block, the light and the inventory.
    fn after_edit(&self, sim: &Sim<S>, edit: &Edit<S::Id>) -> Result {
        Ok(())
    }

    /// Runs before a craft takes its ingredients.
    fn before_craft(&self, sim: &Sim<S>, player: S::Id, recipe: &Recipe) -> Result {
        Ok(())
    }
}

/// A game that adds no rules.
pub struct NoHooks;

impl<S: Store> Hooks<S> for NoHooks {}

/// A harvest that the world's rules allow.
#[derive(Debug)]
#[non_exhaustive]
pub struct Harvest<'a, Id> {
    /// The harvester.
    pub by: Id,
    /// The node's dimension.
    pub dimension: u32,
    /// The node's id.
    pub resource_id: u64,
    /// The node's origin.
    pub at: VoxelCoordinates,
    /// The kind of node, with its name, item and properties.
    pub resource: &'a ResourceRow,
    /// The units that move to the inventory.
    pub harvested: u32,
    /// The units that stay in the node.
    pub remaining: u32,
}

/// A dig or a placement that the world's rules allow.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edit<'a, Id> {
    /// The digger or builder.
    pub by: Id,
    /// Which of the two it is.
    pub kind: EditKind,
    /// The voxel's dimension.
    pub dimension: u32,
    /// The voxel.
    pub at: VoxelCoordinates,
    /// The block that is dug or placed, with its name and properties.
    pub block: &'a BlockRow,
}

/// What an [`Edit`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    /// It removes a block.
    Dig,
    /// It adds one.
    Place,
}
