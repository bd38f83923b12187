//! What the game needs from whoever runs the world: a database, or this process.

use std::collections::BTreeMap;

use glam::DVec2;
use hexfall_hex::VoxelCoordinates;
use hexfall_world::{ItemStack, Resource};

use crate::loaded::LoadedWorld;
use crate::view::Point;

/// The authority on the world. The game asks, and learns what came of it from the [`State`].
pub(crate) trait Backend {
    /// Catches up after `seconds`, without blocking. An error ends the game.
    fn update(&mut self, seconds: f64) -> anyhow::Result<()>;

    /// Asks for something, without waiting.
    fn request(&mut self, request: Request);

    /// How things stand.
    fn state(&mut self) -> &mut State;
}

/// Something that the player does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Step(VoxelCoordinates),
    Pose(Pose),
    Harvest { resource: Resource, amount: u32 },
    Dig(VoxelCoordinates),
    Place { at: VoxelCoordinates, block: String },
    Craft(String),
}

/// Where in their cell a player stands, and which way they look, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) offset: DVec2,
    pub(crate) yaw: f64,
    pub(crate) pitch: f64,
}

/// The world as its authority last told it.
#[derive(Default)]
pub(crate) struct State {
    pub(crate) world: Option<LoadedWorld>,
    /// Where the player is, once they are in that world.
    pub(crate) feet: Option<VoxelCoordinates>,
    /// The bearing that they had when they last played.
    pub(crate) last_yaw: Option<f64>,
    pub(crate) others: Vec<Other>,
    pub(crate) items: Items,
    pub(crate) recipes: Vec<Recipe>,
    pub(crate) sky: Sky,
    pub(crate) notice: Option<Notice>,
    /// Whether requests would be heard. While they would not, the player can only look round.
    pub(crate) is_live: bool,
    /// Requests that have no answer yet: steps, and harvests, edits and crafts.
    pub(crate) steps_under_way: usize,
    pub(crate) actions_under_way: usize,
    /// Why requests were refused. The game takes these.
    pub(crate) refusals: Vec<String>,
}

/// Amounts by item, none of them 0.
pub(crate) type Items = BTreeMap<String, u64>;

/// Another player who is online and in sight.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Other {
    /// Lasts as long as their identity does.
    pub(crate) id: u64,
    pub(crate) name: String,
    pub(crate) feet: Point,
    pub(crate) yaw: f64,
}

/// A way to make `makes` of the item `name`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub(crate) name: String,
    pub(crate) makes: u32,
    pub(crate) ingredients: Vec<ItemStack>,
}

/// The hour, the rain from 0 to 1, and the wind to the east and south from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sky {
    pub(crate) hour: f32,
    pub(crate) rain: f32,
    pub(crate) wind: [f32; 2],
}

/// Something that the player should know for as long as it lasts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    /// Work or a wait, and how much of it is done if that is known.
    Busy(String, Option<f32>),
    /// A mistake in the definition being previewed.
    Problem(String),
}

/// How many times over `items` can pay `cost`.
pub(super) fn times_affordable(items: &Items, cost: &[ItemStack]) -> u64 {
    let times =
        |stack: &ItemStack| items.get(&stack.item).unwrap_or(&0) / u64::from(stack.amount.max(1));
    cost.iter().map(times).min().unwrap_or(0)
}
