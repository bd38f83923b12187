//! What players have changed, as it is remembered.

use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_world::{BlockId, ItemStack};

use crate::{EditKind, Timestamp};

/// How much of the history is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HistoryLimit {
    /// For how long.
    pub lasts: Duration,
    /// How many of each identity's latest changes.
    pub changes: u32,
}

impl Default for HistoryLimit {
    /// A week, and 50,000.
    fn default() -> Self {
        Self {
            lasts: Duration::from_secs(7 * 24 * 3600),
            changes: 50_000,
        }
    }
}

/// One thing that a player has done, or that the game has made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change<Id> {
    /// Changes are numbered in order, from 1.
    pub number: u64,
    /// Who made it.
    pub author: Id,
    /// When.
    pub time: Timestamp,
    /// The dimension, and the voxel or a node's origin. A change of items alone has none.
    pub place: Option<(u32, VoxelCoordinates)>,
    /// What changed.
    pub subject: Subject,
    /// What the author paid. Where the game set a block, what the old one would have given.
    pub paid: Vec<ItemStack>,
    /// What they gained.
    pub gained: Vec<ItemStack>,
}

impl<Id> Change<Id> {
    /// The chunk of its place.
    pub fn chunk(&self) -> Option<ChunkCoordinates> {
        let (dimension, at) = self.place?;
        Some(ChunkCoordinates::from_hex(at.to_hex(), dimension))
    }
}

/// What a [`Change`] was made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A voxel.
    Block(BlockSubject),
    /// The node with this id was harvested.
    Harvest(u64),
    /// Some items were made into others.
    Craft,
    /// The game gave items.
    Gift,
    /// The game added the node with this id, and of this kind.
    SpawnedNode(u64, u16),
    /// The game removed a node.
    RemovedNode(RemovedNode),
    /// The game added the entity with this id, and of this kind.
    SpawnedEntity(u64, u16),
    /// Items were put in or taken from the container in that voxel, or the entity with this id.
    Transfer(Option<u64>),
}

/// A change to a voxel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockSubject {
    /// Whether it was dug or placed, or with `None` set by the game.
    pub kind: Option<EditKind>,
    /// The block that was dug, placed or set.
    pub block: BlockId,
    /// The voxel's edit before, if it had one.
    pub before: Option<BlockId>,
    /// Its edit after.
    pub after: Option<BlockId>,
    /// The number of the change to this voxel that came before, if it is remembered.
    pub previous: Option<u64>,
}

/// What it takes to put a node back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the node's own")]
pub struct RemovedNode {
    pub id: u64,
    pub kind: u16,
    pub facing: u8,
    pub amount: u32,
    pub max_amount: u32,
}

/// How far the upkeep of the history has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HistoryMarks {
    /// All changes up to this number are gone.
    pub expired: u64,
    /// All up to this one are counted in their authors' ledgers.
    pub tallied: u64,
    /// A change from before this, when the history had no limit of time, is kept as if made then.
    pub limited_since: Timestamp,
}

/// How much of one identity's history is kept, and how much is gone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// How many changes are kept.
    pub kept: u64,
    /// None of them has a lower number.
    pub oldest: u64,
    /// Those that are gone, in batches from the earliest: the time of the last, and how many.
    pub losses: Vec<(Timestamp, u64)>,
}

/// The putting back of one player's changes, from the latest to the earliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undo<Id> {
    /// Whose changes.
    pub author: Id,
    /// Earlier changes stay.
    pub since: Timestamp,
    /// The number of the next change to look at, or 0 when it is done.
    pub next: u64,
    /// How many have been put back.
    pub restored: u64,
    /// How many have been left, as somebody else has changed the place since, or the game refuses.
    pub skipped: u64,
    /// How many the history no longer has. It may count some from just before `since`.
    pub gone: u64,
}
