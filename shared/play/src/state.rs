//! What a front end draws.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hexfall_sim::{Meter, Phase, Recipe, Screen, Status, Timestamp, Weather};
use hexfall_wire::{Cluster, Listing};
use hexfall_world::ItemStack;
use serde::Serialize;

use crate::{Aim, Art, Herd, Kit, Line, LoadedWorld, Me, Prediction, RemotePlayers};

/// All that one player's client knows. What it has stays while the connection is down.
#[derive(Default)]
#[non_exhaustive]
pub struct State {
    /// How the connection is.
    pub link: Link,
    /// Whether they are playing, or else why not.
    pub standing: Standing,
    /// Every world's status, in order of dimension.
    pub worlds: Vec<Status>,
    /// The names of worlds, and whether they are offered, for those that say.
    pub listings: BTreeMap<u32, Listing>,
    /// The game's databases, if it has several.
    pub cluster: Option<Cluster>,
    /// Their player, as the server last had it.
    pub me: Option<Me>,
    /// The world that they are in or watch, with their own latest changes predicted.
    pub world: Option<LoadedWorld>,
    /// Their body, as predicted. They have one once the land round them is here.
    pub body: Option<Prediction>,
    /// The other players who are online and near.
    pub others: RemotePlayers,
    /// The entities that are near.
    pub herd: Herd,
    /// The chat and the game's messages to them, oldest first.
    pub lines: Vec<Line>,
    /// The bars that the game shows them.
    pub meters: Vec<Meter>,
    /// What they have.
    pub items: Items,
    /// The one in their hand, which may be a block that they can pay for.
    pub held: Option<String>,
    /// How much of its cool-down has passed, from 0 to 1, until all has.
    pub cooling: Option<f32>,
    /// The world's listed items and named actions.
    pub kit: Kit,
    /// Its textures, models, icons and sounds.
    pub art: Art,
    /// The panel, the notes and the outlines that the game shows them.
    pub screen: Screen,
    /// What they can craft, in order of name.
    pub recipes: Vec<Recipe>,
    /// The hour and the weather.
    pub sky: Sky,
    /// The time by the server's clock.
    pub now: Timestamp,
    /// How much of their dig or harvest is done, from 0 to 1, if it takes time.
    pub work: Option<f32>,
}

impl State {
    /// Whether commands would be heard. While they would not, the player can only look round.
    pub fn is_live(&self) -> bool {
        self.link != Link::Down && self.standing == Standing::Playing
    }

    /// What the player looks at.
    pub fn aim(&self) -> Option<Aim> {
        let body = self.body.as_ref()?;
        Aim::along(
            self.world.as_ref()?,
            &self.herd,
            body.crosshair(),
            body.feet(),
        )
    }

    /// The colour of an item or a block, as `0xRRGGBB`.
    pub fn color_of(&self, name: &str) -> u32 {
        const GREY: u32 = 0x9a_9a_9a;
        let block = self
            .world
            .as_ref()
            .and_then(|it| it.catalog().block_named(name));
        let placed = block
            .filter(|block| !block.cost.is_empty())
            .map(|block| block.color);
        let listed = self.kit.item(name).map(|item| item.color);
        (placed.or(listed).or(block.map(|block| block.color))).unwrap_or(GREY)
    }

    /// All that the player can take in hand, with how many of each they have. Lights come first, so
    /// that a new player holds a torch, and listed items next.
    pub fn holdable(&self) -> Vec<(&str, u64)> {
        let blocks = self.world.iter().flat_map(|it| it.catalog().placeable());
        let mut all = Vec::from_iter(blocks.map(|block| {
            let rank = (Reverse(block.light), block.cost.len());
            (
                rank,
                &*block.name,
                times_affordable(&self.items, &block.cost),
            )
        }));
        for item in &self.kit.items {
            if all.iter().all(|block| block.1 != item.name) {
                all.push((
                    (Reverse(0), 0),
                    &item.name,
                    *self.items.get(&item.name).unwrap_or(&0),
                ));
            }
        }
        all.sort_by_key(|it| it.0);
        let held = all.into_iter().filter(|it| it.2 > 0);
        held.map(|(_, name, count)| (name, count)).collect()
    }

    /// The world that a new player would be put in: the lowest that has not failed and is not going.
    /// If there is none, the lowest of all.
    pub fn home(&self) -> Option<&Status> {
        let is_lost = |status: &&Status| matches!(status.phase, Phase::Failed | Phase::Deleting);
        let is_hidden = |status: &&Status| !self.listing(status.dimension).is_offered;
        (self.worlds.iter()).min_by_key(|status| (is_lost(status), is_hidden(status)))
    }

    /// The world that they are in and all that they may go to, in any database, in order of dimension.
    pub fn destinations(&self) -> Vec<Listing> {
        let here = self.me.as_ref().map(|me| me.dimension);
        let standing = self.worlds.iter().filter(|it| it.phase.is_open());
        let mut all = Vec::from_iter(standing.map(|it| self.listing(it.dimension)));
        all.retain(|it| it.is_offered || Some(it.dimension) == here);
        if let Some(cluster) = &self.cluster {
            let others = cluster.members.iter().flat_map(|member| &member.worlds);
            let is_abroad = |it: &&Listing| cluster.holder(it.dimension) != cluster.own;
            all.extend(others.filter(is_abroad).cloned());
        }
        all.sort_by_key(|it| it.dimension);
        all.dedup_by_key(|it| it.dimension);
        all
    }

    fn listing(&self, dimension: u32) -> Listing {
        let stated = self.listings.get(&dimension).cloned();
        let mut listing = stated.unwrap_or_else(|| Listing::plain(dimension));
        listing.is_offered &=
            (self.cluster.as_ref()).is_none_or(|it| it.holder(dimension) == it.own);
        listing
    }

    /// How many seconds ago a line was said.
    pub fn age_of(&self, line: &Line) -> f64 {
        self.now
            .since(line.sent_at)
            .unwrap_or_default()
            .as_secs_f64()
    }
}

/// How a connection is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Link {
    /// There is none.
    #[default]
    Down,
    /// The server answers.
    Up,
    /// It has owed an answer for two seconds, which the player should know.
    Slow,
    /// It has for ten. The transport should give this connection up, and make another.
    Dead,
}

/// Whether a player is in the game, or else what stands in the way.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(tag = "kind", content = "detail")]
pub enum Standing {
    /// The server has yet to say.
    #[default]
    Connecting,
    /// The session has no player, and has not been asked to join.
    Watching,
    /// No world can be entered yet. [`State::home`] says why.
    Waiting,
    /// They are joining, perhaps after a refusal that will pass.
    Joining(Option<String>),
    /// The server refuses them, for this reason. The session goes on trying.
    Refused(String),
    /// Another session of the same identity moves their player. See [`Session::play_here`](crate::Session::play_here).
    Elsewhere,
    /// They are on their way to another database, perhaps held up for this reason.
    Crossing(Option<String>),
    /// They were a guest, whose player an account has now.
    Adopted,
    /// They are in a world.
    Playing,
}

/// Amounts by item, none of them 0.
pub type Items = BTreeMap<String, u64>;

/// The sky at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sky {
    /// From 0 up to 24.
    pub hour: f32,
    /// From 0, dry, to 1.
    pub rain: f32,
    /// To the east and the south, from -1 to 1.
    pub wind: [f32; 2],
}

impl Default for Sky {
    /// A dry morning.
    fn default() -> Self {
        Self {
            hour: 9.0,
            rain: 0.0,
            wind: [0.0; 2],
        }
    }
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

/// How many times over `items` can pay `cost`.
pub fn times_affordable(items: &Items, cost: &[ItemStack]) -> u64 {
    let times =
        |stack: &ItemStack| items.get(&stack.item).unwrap_or(&0) / u64::from(stack.amount.max(1));
    cost.iter().map(times).min().unwrap_or(0)
}
