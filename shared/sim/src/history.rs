//! What players have changed, as it is remembered.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockId, ItemStack};

use crate::{EditKind, Timestamp};

/// How many of the latest changes are remembered, in all worlds together.
pub const HISTORY_LENGTH: u64 = 500_000;

/// One dig, placement or harvest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change<Id> {
    /// Changes are numbered in order, from 1.
    pub number: u64,
    /// Who made it.
    pub author: Id,
    /// When.
    pub time: Timestamp,
    /// The world.
    pub dimension: u32,
    /// The voxel, or the origin of the node.
    pub at: VoxelCoordinates,
    /// What the author gained, or for a placement what they paid.
    pub items: Vec<ItemStack>,
    /// What changed.
    pub subject: Subject,
}

/// What a [`Change`] was made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A voxel.
    Block {
        /// Whether it was dug or placed.
        kind: EditKind,
        /// The block that was dug or placed.
        block: BlockId,
        /// The voxel's edit before, if it had one.
        before: Option<BlockId>,
        /// Its edit after.
        after: Option<BlockId>,
        /// The number of the change to this voxel that came before, if it is remembered.
        previous: Option<u64>,
    },
    /// The node with this id.
    Node(u64),
}

/// What is left to do of putting back one player's changes, from the latest to the earliest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undo<Id> {
    /// Whose changes.
    pub author: Id,
    /// Earlier changes stay.
    pub since: Timestamp,
    /// The number of the next change to look at.
    pub next: u64,
    /// Gains that the author no longer held. They come off later refunds.
    pub owed: Vec<ItemStack>,
}
