//! What containers hold, and whose it is.

use hexfall_hex::VoxelCoordinates;

use crate::Target;

/// A block or an entity that holds items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// The block in this dimension and voxel.
    Block(u32, VoxelCoordinates),
    /// The entity with this id.
    Entity(u64),
}

impl Holder {
    /// The one that `target` stands for in `dimension`. No node is one.
    pub fn of(dimension: u32, target: Target) -> Option<Self> {
        match target {
            Target::Block(at) => Some(Self::Block(dimension, at)),
            Target::Entity(id) => Some(Self::Entity(id)),
            Target::Node(_) => None,
        }
    }
}

/// Some of one item in a container. Whoever may open that can take it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share<Id> {
    /// The item's name.
    pub item: String,
    /// How many, at least 1.
    pub amount: u64,
    /// Who put it in, and gets it back if the container goes. The game's own stock has nobody.
    pub owner: Option<Id>,
}
