//! What the rules keep about players, resources, entities and recipes.

use hexfall_hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_world::{BlockId, ItemStack, Resource};

use crate::{Cause, Target, Timestamp};

/// Somebody who has joined and is in a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Player<Id> {
    /// Who plays them.
    pub id: Id,
    /// What others see them called.
    pub name: String,
    /// The world that they are in.
    pub dimension: u32,
    /// The voxel of their feet. Their head is in the one above.
    pub feet: VoxelCoordinates,
    /// Where in that cell they stand, and which way they look.
    pub pose: Pose,
    /// When their feet or their pose last changed.
    pub moved_at: Timestamp,
    /// Whether they have a connection open.
    pub online: bool,
    /// Whether they are left out of the players of their chunk, as most past visitors are.
    pub is_hidden: bool,
}

impl<Id> Player<Id> {
    /// The chunk that they stand in.
    pub fn chunk(&self) -> ChunkCoordinates {
        ChunkCoordinates::from_hex(self.feet.to_hex(), self.dimension)
    }
}

/// Where in their cell a player stands, and which way they look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// East of the cell's centre, where neighbouring cells are 1 apart.
    pub offset_x: f32,
    /// South of the cell's centre.
    pub offset_z: f32,
    /// Radians clockwise from north.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
}

/// One placed resource or structure, whatever its footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// Its id, kind and place. It is depleted when it is not standing.
    pub resource: Resource,
    /// The world that it is in.
    pub dimension: u32,
    /// The clump that its kind belongs to.
    pub clump_id: u16,
    /// The units that it holds.
    pub amount: u32,
    /// The units that it holds when it is whole.
    pub max_amount: u32,
    /// When a depleted node is due back. It waits longer while something is in its way.
    pub respawn_at: Option<Timestamp>,
}

impl Node {
    /// The chunk of its origin, which it belongs to.
    pub fn chunk(&self) -> ChunkCoordinates {
        ChunkCoordinates::from_hex(self.resource.origin.to_hex(), self.dimension)
    }
}

/// An animal, or anything else that a game's code moves about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Entity {
    /// No other has had it.
    pub id: u64,
    /// The id of its kind in the definition.
    pub kind: u16,
    /// The world that it is in.
    pub dimension: u32,
    /// The voxel of its feet.
    pub feet: VoxelCoordinates,
    /// The way of its last step.
    pub facing: HexDirection,
}

impl Entity {
    /// The chunk that it stands in.
    pub fn chunk(&self) -> ChunkCoordinates {
        ChunkCoordinates::from_hex(self.feet.to_hex(), self.dimension)
    }
}

/// A dig or a harvest that a player has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    /// The chunk that it is in.
    pub chunk: ChunkCoordinates,
    /// The block or the node.
    pub target: Target,
    /// When they began.
    pub since: Timestamp,
}

/// Water that one call could not bring to rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flood<Id> {
    /// Later floods have higher ids.
    pub id: u64,
    /// The world.
    pub dimension: u32,
    /// A voxel of the change that set it moving.
    pub origin: VoxelCoordinates,
    /// That change's cause.
    pub cause: Cause,
    /// Its author.
    pub author: Option<Id>,
    /// Who is charged for it.
    pub payer: Option<Id>,
    /// The first number that it has in the history, or 0 if it has none, as a door's swing has not.
    pub change: u64,
    /// Where it goes on.
    pub unsettled: Vec<VoxelCoordinates>,
}

/// A line of chat, or a message from the game to one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<Id> {
    /// Later lines have higher ids.
    pub id: u64,
    /// Who says it, and to whom.
    pub voice: Voice<Id>,
    /// What is said.
    pub text: String,
    /// When.
    pub sent_at: Timestamp,
}

/// Whose a [`Line`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Voice<Id> {
    /// A player says it to everybody, under the name that they had.
    From(Id, String),
    /// The game says it to this player.
    To(Id),
    /// A player says it under that name to a few, of whom the other is one.
    Aside(Id, String, Id),
}

impl<Id: Copy> Voice<Id> {
    /// The one player who gets the line, unless everybody does.
    pub fn hearer(&self) -> Option<Id> {
        match *self {
            Self::From(..) => None,
            Self::To(id) | Self::Aside(.., id) => Some(id),
        }
    }
}

/// A number that clients show as a bar, such as a player's health.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Meter {
    /// What it is called.
    pub name: String,
    /// How full it is, up to `max`.
    pub value: u32,
    /// The value of a full bar.
    pub max: u32,
    /// The bar's colour, as `0xRRGGBB`.
    pub color: u32,
}

impl Meter {
    /// A full one.
    pub fn full(name: &str, max: u32, color: u32) -> Self {
        Self {
            name: name.to_owned(),
            value: max,
            max,
            color,
        }
    }
}

/// What digging up an edited block gives, where that is not its first cost in the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// The block.
    pub block: BlockId,
    /// What digging it up gives back.
    pub paid: Vec<ItemStack>,
}

/// A way to turn some items into others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Recipe {
    /// The item that it makes. No two recipes make the same.
    pub name: String,
    /// How many of them.
    pub makes: u32,
    /// What it uses up.
    pub ingredients: Vec<ItemStack>,
}

impl Recipe {
    /// The recipe that makes so many of `name` from `ingredients`, each an item and an amount.
    pub fn new(name: &str, makes: u32, ingredients: &[(&str, u32)]) -> Self {
        let stack = |&(item, amount): &(&str, u32)| ItemStack {
            item: item.to_owned(),
            amount,
        };
        Self {
            name: name.to_owned(),
            makes,
            ingredients: ingredients.iter().map(stack).collect(),
        }
    }
}
