//! What callers ask for.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{ItemStack, VoxelBox};

use crate::sim::talk::command_in;
use crate::{ActionTarget, Permission, Pose, Verb};

/// The most times that one [`Command::CraftMany`] follows a recipe.
pub const MAX_CRAFTS: u32 = 64;

/// Something that a player does. Voxels are in the player's own dimension.
///
/// A session sends a command by its place in this list, so a new one goes at the end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Command {
    /// Plays under this name: from where they were, or else in the lowest dimension.
    Join(String),
    /// Goes to another dimension: where they left it, or else its start zone.
    EnterDimension(u32),
    /// Goes to the start zone of their dimension, from wherever they are stuck.
    ReturnToStart,
    /// Steps to a neighbouring cell, or swims up or down, and falls if nothing holds them there.
    Move(VoxelCoordinates),
    /// Moves within their cell, and looks round.
    SetPose(Pose),
    /// Moves units from a node to their inventory, one item each.
    Harvest {
        /// The node's id.
        resource_id: u64,
        /// The most units to take.
        amount: u32,
    },
    /// Digs a voxel. A natural one gives its block's drops, and a placed one exactly its cost.
    Dig(VoxelCoordinates),
    /// Places a block in air or water, and pays its cost.
    Place {
        /// The voxel.
        at: VoxelCoordinates,
        /// The block's name.
        block: String,
    },
    /// Follows the recipe for this item.
    Craft(String),
    /// Begins a dig or a harvest that takes time, in place of any other.
    StartWork(Target),
    /// Uses something, which does what the game says.
    Use(Target),
    /// Says a line. One that starts with `/` goes to the game alone.
    Say(String),
    /// Calls one of the game's own reducers, which does the rest.
    Own,
    /// Follows a recipe again and again, each time as a [`Craft`](Self::Craft), or else not at all.
    CraftMany {
        /// What it makes.
        item: String,
        /// Up to [`MAX_CRAFTS`].
        times: u32,
    },
    /// Takes an item or a block in hand, or empties that.
    Hold(Option<String>),
    /// Attacks, uses what they hold, or does one of the game's named actions.
    Perform(Verb, ActionTarget),
    /// Presses a button of the panel that they have open.
    Press {
        /// The panel's name.
        panel: String,
        /// The button's.
        button: String,
        /// The name and the text of each of its fields.
        fields: Vec<(String, String)>,
    },
    /// Closes the panel of this name, if it is still the one that is open.
    Close(String),
    /// Moves items into the container whose window they have open.
    Store(ItemStack),
    /// Moves items out of it.
    Take(ItemStack),
}

/// Something that a player works on or uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Target {
    /// The block in this voxel.
    Block(VoxelCoordinates),
    /// The resource or structure with this id.
    Node(u64),
    /// The entity with this id.
    Entity(u64),
}

/// Something that only an admin does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AdminCommand<Id> {
    /// Puts a player's feet at a voxel, lifted out of any blocks and dropped to the ground.
    Teleport {
        /// The player.
        player: Id,
        /// The voxel's dimension.
        dimension: u32,
        /// The voxel.
        to: VoxelCoordinates,
    },
    /// Adds to an inventory.
    GiveItem {
        /// Its owner, who need not have joined.
        owner: Id,
        /// The item's name.
        item: String,
        /// How many.
        amount: u64,
    },
    /// Sets every voxel of a box, whatever its zones and perimeters.
    Fill {
        /// The box's dimension.
        dimension: u32,
        /// The box.
        region: VoxelBox,
        /// The block's name.
        block: String,
    },
    /// Removes the node with this id for good.
    RemoveNode(u64),
}

impl Command {
    /// Whether it is a line for the game, which starts with `/`.
    pub fn is_for_game(&self) -> bool {
        matches!(self, Self::Say(text) if command_in(text).is_some())
    }

    /// Whether it has text that may not be for everybody's eyes.
    pub fn is_secret(&self) -> bool {
        match self {
            Self::Say(_) => true,
            Self::Press { fields, .. } => !fields.is_empty(),
            _ => false,
        }
    }

    pub(crate) fn permission(&self) -> Permission {
        match self {
            Self::Join(_) => Permission::Join,
            Self::EnterDimension(_) => Permission::Travel,
            Self::ReturnToStart => Permission::Return,
            Self::Move(_) => Permission::Move,
            Self::SetPose(_) => Permission::Pose,
            Self::StartWork(_) => Permission::StartWork,
            Self::Say(_) if self.is_for_game() => Permission::Act,
            Self::Say(_) => Permission::Say,
            Self::Hold(_) | Self::Close(_) => Permission::Gesture,
            Self::Harvest { .. }
            | Self::Dig(_)
            | Self::Place { .. }
            | Self::Craft(_)
            | Self::CraftMany { .. }
            | Self::Use(_)
            | Self::Perform(..)
            | Self::Press { .. }
            | Self::Store(_)
            | Self::Take(_)
            | Self::Own => Permission::Act,
        }
    }
}

impl<Id> AdminCommand<Id> {
    pub(crate) fn permission(&self) -> Permission {
        Permission::Admin(match self {
            Self::Teleport { .. } => "teleport",
            Self::GiveItem { .. } => "give_item",
            Self::Fill { .. } => "fill_blocks",
            Self::RemoveNode(_) => "remove_world_node",
        })
    }
}
