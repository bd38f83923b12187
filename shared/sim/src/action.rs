//! Attacks, uses of an item, and a game's named actions.

use std::collections::VecDeque;
use std::time::Duration;

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockRow, ResourceRow};
use hexfall_worldgen::definition::EntityKind;

use crate::{Entity, Node, Player, Timestamp};

/// An action reaches a player or an entity in any place where they have been within this long.
pub const LAG_ALLOWANCE: Duration = Duration::from_secs(1);

/// What a player does with what they hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verb {
    /// They strike, with an item or a bare hand.
    Attack,
    /// They use an item that has a `use`.
    UseItem,
    /// They do the action that has this name in the definition.
    Named(String),
}

/// What a player says that they aim at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ActionTarget {
    /// Nothing within range.
    Nothing,
    /// A block, a node or an entity.
    Thing(crate::Target),
    /// The player whose identity has these digits.
    Player(String),
}

/// An action whose range, line and cool-down allow it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Action<'a, Id> {
    /// The player.
    pub by: Id,
    /// Their dimension.
    pub dimension: u32,
    /// What they do.
    pub verb: &'a Verb,
    /// The item or the block in their hand.
    pub item: Option<&'a str>,
    /// What they aim at.
    pub aimed: Aimed<'a, Id>,
}

/// What an [`Action`] is aimed at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Aimed<'a, Id> {
    /// Nothing within range.
    Nothing,
    /// The block in a voxel.
    Block(VoxelCoordinates, &'a BlockRow),
    /// A resource or structure, and its kind.
    Node(Node, &'a ResourceRow),
    /// An entity, and its kind.
    Entity(Entity, &'a EntityKind),
    /// Another player.
    Player(Player<Id>),
}

/// What a player holds, and what they must wait for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hand {
    /// The item or the block that they have chosen. They may have none left.
    pub chosen: Option<String>,
    /// When each item, or with `true` each named action, is ready again.
    pub(crate) cooling: Vec<(bool, String, Timestamp)>,
}

/// A player or an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover<Id> {
    Player(Id),
    Entity(u64),
}

/// The places that bodies have left within the [`LAG_ALLOWANCE`], for lag compensation.
#[derive(Debug)]
pub struct Trails<Id>(VecDeque<(Timestamp, Mover<Id>, u32, VoxelCoordinates)>);

impl<Id> Default for Trails<Id> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<Id: Copy + PartialEq> Trails<Id> {
    pub(crate) fn note(
        &mut self,
        mover: Mover<Id>,
        dimension: u32,
        left: VoxelCoordinates,
        now: Timestamp,
    ) {
        while (self.0.front()).is_some_and(|step| step.0 + LAG_ALLOWANCE < now) {
            self.0.pop_front();
        }
        self.0.push_back((now, mover, dimension, left));
    }

    /// The latest first.
    pub(crate) fn of(
        &self,
        mover: Mover<Id>,
        dimension: u32,
        now: Timestamp,
    ) -> Vec<VoxelCoordinates> {
        let steps = self.0.iter().rev();
        let own = steps
            .filter(|step| (step.1, step.2) == (mover, dimension) && now <= step.0 + LAG_ALLOWANCE);
        own.map(|step| step.3).collect()
    }
}
