//! What a player does, and what they see of themselves.

use hexfall_hex::VoxelCoordinates;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::scene::Thing;
use crate::{Caller, Command};

/// How a call went. An error is the text that the player would be shown.
pub type Outcome = Result<(), String>;

/// Something that a player works on or uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The block in this voxel.
    Block(VoxelCoordinates),
    /// The resource or structure with this id.
    Node(u64),
    /// The entity with this id.
    Entity(u64),
}

impl Target {
    fn arguments(self) -> Value {
        match self {
            Self::Block(at) => json!([{ "Block": [at.x, at.y, at.z] }]),
            Self::Node(id) => json!([{ "Node": id }]),
            Self::Entity(id) => json!([{ "Entity": id }]),
        }
    }
}

impl Caller {
    /// Steps to a neighbouring cell.
    pub fn move_to(&self, to: VoxelCoordinates) -> Outcome {
        self.call("move_to", json!([to.x, to.y, to.z]))
    }

    /// Digs a voxel.
    pub fn dig(&self, at: VoxelCoordinates) -> Outcome {
        self.call("dig", json!([at.x, at.y, at.z]))
    }

    /// Places the block of this name.
    pub fn place(&self, at: VoxelCoordinates, block: &str) -> Outcome {
        self.call("place_block", json!([at.x, at.y, at.z, block]))
    }

    /// Takes up to `amount` from a node.
    pub fn harvest(&self, node: u64, amount: u32) -> Outcome {
        self.call("harvest_resource", json!([node, amount]))
    }

    /// Follows the recipe for `item`.
    pub fn craft(&self, item: &str) -> Outcome {
        self.call("craft", json!([item]))
    }

    /// Begins a dig or a harvest that takes time.
    pub fn start_work(&self, target: Target) -> Outcome {
        self.call("start_work", target.arguments())
    }

    /// Uses something.
    pub fn use_target(&self, target: Target) -> Outcome {
        self.call("use_target", target.arguments())
    }

    /// Says a line of chat, or with a `/` gives the game a command.
    pub fn say(&self, text: &str) -> Outcome {
        match Command::Say(text.to_owned()) {
            command if command.is_for_game() => self.run(command),
            _ => self.call("say_in_chat", json!([text])),
        }
    }

    /// Their dimension, and the voxel of their feet.
    #[track_caller]
    pub fn position(&self) -> (u32, VoxelCoordinates) {
        let identity = self.identity();
        let query = format!("SELECT * FROM player WHERE identity = {identity}");
        let row = self.sql(&query).pop().expect("they have joined");
        let dimension = row["dimension"].as_u64().expect("a dimension");
        (dimension as u32, Thing::voxel_of(&row))
    }

    /// The voxel of their feet.
    #[track_caller]
    pub fn feet(&self) -> VoxelCoordinates {
        self.position().1
    }

    /// Their inventory as text, in the order of the alphabet: `2 dirt, 8 torch`.
    #[track_caller]
    pub fn items(&self) -> String {
        #[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
        struct Stack {
            item: String,
            amount: u64,
        }
        let mut stacks: Vec<Stack> = self.select(&self.own("inventory"));
        stacks.sort();
        let text = |Stack { item, amount }| format!("{amount} {item}");
        Vec::from_iter(stacks.into_iter().map(text)).join(", ")
    }

    /// The value of their meter of this name.
    #[track_caller]
    pub fn meter(&self, name: &str) -> Option<u64> {
        let row = self.sql(&self.own("world_meters")).pop()?;
        let meter = (row["meters"].as_array()?.iter()).find(|meter| meter[0] == name)?;
        meter[1].as_u64()
    }

    /// What the game has told them lately, oldest first.
    #[track_caller]
    pub fn messages(&self) -> Vec<String> {
        let mut rows = self.sql(&self.own("world_message"));
        rows.sort_by_key(|row| row["id"].as_u64());
        let texts = rows.iter().filter_map(|row| row["text"].as_str());
        texts.map(str::to_owned).collect()
    }

    fn own(&self, table: &str) -> String {
        format!("SELECT * FROM {table} WHERE owner = {}", self.identity())
    }
}
