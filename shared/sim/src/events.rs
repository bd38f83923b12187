//! What the rules tell a game's hooks.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockRow, ResourceRow};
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
    /// Where their feet come to rest.
    pub to: VoxelCoordinates,
    /// The voxels of air that they fall through on the way.
    pub fallen: u32,
    /// Whether they end up in water.
    pub is_in_water: bool,
}

/// Why a player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveCause {
    /// They walk or swim, perhaps over an edge.
    Step,
    /// What held them has gone.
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
