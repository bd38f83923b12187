//! What the rules tell a game's hooks.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockId, BlockRow, Catalog, ChangedVoxel, ResourceRow};
use hexfall_worldgen::definition::EntityKind;

use crate::{Entity, Node, Player};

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

/// A change to blocks by any path, with the water that it moves.
#[derive(Debug)]
#[non_exhaustive]
pub struct BlockChange<'a, Id> {
    /// What makes it.
    pub cause: Cause,
    /// Who acts, whose act the game answers, or whose change is undone.
    pub author: Option<Id>,
    /// The world.
    pub dimension: u32,
    /// Every voxel that changes. There is at least one.
    pub voxels: &'a [ChangedVoxel],
    /// Whether it is more of the water that an earlier change has set moving.
    pub is_continued: bool,
    pub(crate) catalog: &'a Catalog,
}

impl<Id> BlockChange<'_, Id> {
    /// The name of a voxel's block `before` or `after`.
    pub fn name(&self, block: BlockId) -> &str {
        self.catalog.block(block).map_or("", |block| &block.name)
    }
}

/// What makes a [`BlockChange`]. The numbers are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A dig, a placement or a harvest by somebody who is no admin.
    Player = 0,
    /// One by an admin, `fill_blocks` or `remove_world_node`.
    Admin = 1,
    /// The game's code.
    Game = 2,
    /// An undo.
    Undo = 3,
    /// A reset.
    Reset = 4,
    /// A respawn, or water that a new chunk or a change of the rules sets moving.
    Nature = 5,
}

impl Cause {
    /// The one with this number.
    pub fn from_number(number: u8) -> Self {
        let mut causes = [
            Self::Player,
            Self::Admin,
            Self::Game,
            Self::Undo,
            Self::Reset,
        ]
        .into_iter();
        (causes.find(|&cause| cause as u8 == number)).unwrap_or(Self::Nature)
    }
}

/// A player's change of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move<Id> {
    /// The player.
    pub player: Id,
    /// What moves them.
    pub cause: MoveCause,
    /// The dimension that they were in.
    pub from_dimension: u32,
    /// Where their feet were.
    pub from: VoxelCoordinates,
    /// The dimension that they end up in.
    pub dimension: u32,
    /// Where their feet are now. For one who runs, that may be in the air.
    pub to: VoxelCoordinates,
    /// If they land, the voxels of air that they have fallen through.
    pub fallen: u32,
    /// Whether they end up in water.
    pub is_in_water: bool,
}

/// Why a player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveCause {
    /// They walk, swim or fly.
    Step,
    /// They land, after a jump, an edge, or the loss of what held them.
    Fall,
    /// A block has come where they were.
    Lift,
    /// They go to another dimension, or their own is deleted.
    Travel,
    /// They go back to the start.
    Return,
    /// An admin or the game's code puts them there.
    Teleport,
}

/// A player's use of something within reach.
#[derive(Debug)]
#[non_exhaustive]
pub struct Use<'a, Id> {
    /// The player.
    pub by: Id,
    /// The thing's dimension.
    pub dimension: u32,
    /// The block's voxel, the node's origin or the entity's feet.
    pub at: VoxelCoordinates,
    /// What they use.
    pub thing: Thing<'a>,
}

/// What a [`Use`] is of.
#[derive(Clone, Copy, Debug)]
pub enum Thing<'a> {
    /// A block.
    Block(&'a BlockRow),
    /// A resource or structure, and its kind.
    Node(Node, &'a ResourceRow),
    /// An entity, and its kind.
    Entity(Entity, &'a EntityKind),
}

impl Thing<'_> {
    /// Its name in the definition.
    pub fn name(&self) -> &str {
        match self {
            Self::Block(block) => &block.name,
            Self::Node(_, kind) => &kind.name,
            Self::Entity(_, kind) => &kind.name,
        }
    }
}

/// What is awake in one world.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tick<Id> {
    /// The world.
    pub dimension: u32,
    /// Its players who are online. There is at least one.
    pub players: Vec<Player<Id>>,
    /// The entities within [`WAKING_RADIUS`](crate::WAKING_RADIUS) chunks of any of them.
    pub entities: Vec<Entity>,
}
