//! The game as the server last told it.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_sim::{Entity, Meter, Recipe, Timestamp, Weather};
use hexfall_world::ItemStack;

use crate::{Authority, EntityKind, LoadedWorld};

/// All that one player's client knows.
#[derive(Default)]
pub struct State {
    /// The world that they are in.
    pub world: Option<LoadedWorld>,
    /// Where they are, once they are in that world.
    pub feet: Option<VoxelCoordinates>,
    /// The bearing that they had when they last played.
    pub last_yaw: Option<f64>,
    /// The other players who are online and near.
    pub others: Vec<RemotePlayer>,
    /// The kinds of entity in their world.
    pub entity_kinds: Vec<Arc<EntityKind>>,
    /// The entities that are near.
    pub entities: Vec<Entity>,
    /// The chat and the game's messages to them, oldest first.
    pub lines: Vec<HeardLine>,
    /// The bars that the game shows them.
    pub meters: Vec<Meter>,
    /// What they hold.
    pub items: Items,
    /// What they can craft, in order of name.
    pub recipes: Vec<Recipe>,
    /// The hour and the weather.
    pub sky: Sky,
    /// Something that they should know.
    pub notice: Option<Notice>,
    /// Whether commands would be heard. While they would not, the player can only look round.
    pub is_live: bool,
    /// Steps that have no answer yet.
    pub steps_under_way: usize,
    /// Harvests, edits and crafts that have no answer yet.
    pub actions_under_way: usize,
    /// Why commands were refused. The client takes these each frame, after the prediction.
    pub refusals: Vec<String>,
}

impl State {
    /// The part that a [`Prediction`](crate::Prediction) goes by.
    pub fn authority(&self) -> Authority<'_> {
        Authority {
            world: self.world.as_ref(),
            feet: self.feet,
            is_live: self.is_live,
            steps_under_way: self.steps_under_way,
            was_refused: !self.refusals.is_empty(),
        }
    }
}

/// Amounts by item, none of them 0.
pub type Items = BTreeMap<String, u64>;

/// A line of chat, or a message from the game.
#[derive(Clone, Debug, PartialEq)]
pub struct HeardLine {
    /// Who said it. The game has no name.
    pub name: Option<String>,
    /// What was said.
    pub text: String,
    /// How many seconds ago.
    pub age: f64,
}

/// Another player.
#[derive(Clone, Debug, PartialEq)]
pub struct RemotePlayer {
    /// Lasts as long as their identity does.
    pub id: u64,
    /// What they are called.
    pub name: String,
    /// Exactly where they stand.
    pub feet: Point,
    /// Radians clockwise from north.
    pub yaw: f64,
}

/// The sky at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sky {
    /// From 0 up to 24.
    pub hour: f32,
    /// From 0, dry, to 1.
    pub rain: f32,
    /// To the east and the south, from -1 to 1.
    pub wind: [f32; 2],
}

impl Sky {
    /// The sky of `weather` at the moment `now`.
    pub fn new(weather: Weather, now: Timestamp) -> Self {
        Self {
            hour: weather.day.hour(now.0),
            rain: weather.rain,
            wind: weather.wind,
        }
    }
}

/// Something that the player should know for as long as it lasts.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Work or a wait, and how much of it is done if that is known.
    Busy(String, Option<f32>),
    /// A mistake in the definition being previewed.
    Problem(String),
}

/// How many times over `items` can pay `cost`.
pub fn times_affordable(items: &Items, cost: &[ItemStack]) -> u64 {
    let times =
        |stack: &ItemStack| items.get(&stack.item).unwrap_or(&0) / u64::from(stack.amount.max(1));
    cost.iter().map(times).min().unwrap_or(0)
}
