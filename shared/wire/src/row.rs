//! The rows of every topic.

use hexfall_hex::{HexCoordinates, VoxelCoordinates};
use hexfall_sim::{
    self as sim, Meter, Player, Recipe, Screen, Status, Timestamp, Voice, Walker, Weather,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    ChunkChanges, Cluster, Contents, Cue, Deflated, Figure, Identity, Listing, PackedOverview,
    PackedTerrain, Stand, Topic, Trail, WireError, WorldInfo, codec,
};

/// What one row says. It is sent by its place in this list, so a new kind goes at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Row {
    /// Own: the player, if the identity has one.
    Me(Option<Me>),
    /// Own: the number of the session that moves the player, if one does.
    Seat(Option<u64>),
    /// Own: how many of an item they hold, which may be 0.
    Item(String, u64),
    /// Own: the bars that the game shows them.
    Meters(Vec<Meter>),
    /// Own or lobby: a message from the game, or a line of chat.
    Line(Line),
    /// Lobby: a world's phase.
    Status(Status),
    /// Lobby: what can be crafted.
    Recipes(Vec<Recipe>),
    /// World: its size and catalog.
    World(Deflated<WorldInfo>),
    /// World: its clock and sky.
    Weather(Weather),
    /// Chunk: what never changes.
    Terrain(Deflated<PackedTerrain>),
    /// Chunk: all else, as it was at this row's stamp.
    Contents(Deflated<Contents>),
    /// Changes: those since the area's last such row, by each chunk's place in the area. These
    /// alone add up, where any other row takes the place of the last.
    Changes(Vec<(u8, ChunkChanges)>),
    /// Bodies: where the area's players are.
    Figures(Vec<Figure>),
    /// Bodies: who one of them is, what they are called, and what they hold.
    Name(Identity, String, Option<String>),
    /// Bodies: the entities of the chunk at this place in the area.
    Entities(u8, Vec<Stand>),
    /// Horizon: the tile.
    Overview(Deflated<PackedOverview>),
    /// Horizon: its places with their names, and its cave mouths with none.
    Sights(Vec<(HexCoordinates, Option<String>)>),
    /// Own: the panel, the notes and the outlines that the game shows them.
    Screen(Screen),
    /// Bodies: the sounds and clips of the latest batch that had any.
    Cues(Vec<Cue>),
    /// File: its bytes.
    Part(#[serde(with = "serde_bytes")] Vec<u8>),
    /// Lobby: a world's name, and whether it is offered. One with no such row is.
    Listing(Listing),
    /// Lobby: the game's databases, if it has several.
    Cluster(Cluster),
    /// Own: the way to the player.
    Trail(Trail),
}

/// How many kinds of row this version knows.
const KINDS: u8 = 23;
/// In place of a kind, this says that a whole row follows, deflated.
const DEFLATED: u8 = u8::MAX;
/// A longer batch of changes is deflated. A host would log it as it is, and compress it for each client.
const PLAIN_BATCH_BYTES: usize = 1024;

/// Which of a topic's rows one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot(pub u64);

#[expect(missing_docs, reason = "each is the slot of the `Row` of that name")]
impl Slot {
    pub const ME: Self = Self::new(0, 0);
    pub const SEAT: Self = Self::new(1, 0);
    pub const TERRAIN: Self = Self::new(9, 0);
    pub const CONTENTS: Self = Self::new(10, 0);
    pub const TRAIL: Self = Self::new(22, 0);

    pub const fn line(id: u64) -> Self {
        Self::new(4, id)
    }

    pub const fn status(dimension: u32) -> Self {
        Self::new(5, dimension as u64)
    }

    pub const fn listing(dimension: u32) -> Self {
        Self::new(20, dimension as u64)
    }

    pub fn name(id: Identity) -> Self {
        Self::tagged(id.tag())
    }

    pub(crate) fn tagged(tag: [u8; 4]) -> Self {
        Self::new(13, u32::from_be_bytes(tag).into())
    }

    pub const fn entities(place: u8) -> Self {
        Self::new(14, place as u64)
    }

    const fn new(kind: u64, number: u64) -> Self {
        Self(number << 5 | kind)
    }
}

/// What every row starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The topic that it belongs to.
    pub topic: Topic,
    /// It takes the place of an earlier row with the same slot.
    pub slot: Slot,
    /// When it was written. It is later than that of any row before it in the slot, and in
    /// `world_feed` than that of any row at all.
    pub stamp: Timestamp,
}

impl Header {
    /// The header of a row's bytes, and the rest of them.
    pub fn read(bytes: &[u8]) -> Result<(Self, &[u8]), WireError> {
        let ((key, slot, stamp), rest) = codec::read(bytes)?;
        let topic = Topic::from_key(key);
        Ok((Self { topic, slot, stamp }, rest))
    }
}

impl Row {
    /// Its slot.
    pub fn slot(&self) -> Slot {
        match self {
            Self::Me(_) => Slot::ME,
            Self::Seat(_) => Slot::SEAT,
            Self::Item(item, _) => Slot::new(2, xxh3_64(item.as_bytes())),
            Self::Meters(_) => Slot::new(3, 0),
            Self::Line(line) => Slot::line(line.id),
            Self::Status(status) => Slot::status(status.dimension),
            Self::Recipes(_) => Slot::new(6, 0),
            Self::World(_) => Slot::new(7, 0),
            Self::Weather(_) => Slot::new(8, 0),
            Self::Terrain(_) => Slot::TERRAIN,
            Self::Contents(_) => Slot::CONTENTS,
            Self::Changes(_) => Slot::new(11, 0),
            Self::Figures(_) => Slot::new(12, 0),
            Self::Name(id, ..) => Slot::name(*id),
            Self::Entities(place, _) => Slot::entities(*place),
            Self::Overview(_) => Slot::new(15, 0),
            Self::Sights(_) => Slot::new(16, 0),
            Self::Screen(_) => Slot::new(17, 0),
            Self::Cues(_) => Slot::new(18, 0),
            Self::Part(_) => Slot::new(19, 0),
            Self::Listing(listing) => Slot::listing(listing.dimension),
            Self::Cluster(_) => Slot::new(21, 0),
            Self::Trail(_) => Slot::TRAIL,
        }
    }

    /// Its bytes, with a header.
    pub fn to_bytes(&self, topic: Topic, stamp: Timestamp) -> Vec<u8> {
        let header = (topic.key(), self.slot(), stamp);
        let plain = codec::write(&(header, self));
        match self {
            Self::Changes(_) if plain.len() > PLAIN_BATCH_BYTES => {
                codec::write(&(header, DEFLATED, Deflated::new(self)))
            }
            _ => plain,
        }
    }

    /// Reads what follows a header. A kind of row from a later version is `None`.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, WireError> {
        let damaged = |_| WireError::Damaged;
        match bytes {
            [DEFLATED, rest @ ..] => {
                let row: Deflated<Self> = postcard::from_bytes(rest).map_err(damaged)?;
                row.inflate().map(Some)
            }
            [(KINDS..), ..] => Ok(None),
            _ => postcard::from_bytes(bytes).map(Some).map_err(damaged),
        }
    }
}

/// A player, as their own session knows them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Me {
    /// What they have asked to be called.
    pub name: String,
    /// The world that they are in.
    pub dimension: u32,
    /// The voxel of their feet.
    pub feet: VoxelCoordinates,
    /// Radians clockwise from north. It is 0 until they first look round.
    pub yaw: f32,
    /// Whether they are in no chunk's list, as after a ban.
    pub is_hidden: bool,
    /// The least time, in milliseconds, between the calls that tell of their walking.
    pub pace: u16,
    /// Exactly where they are, and after which of their client's ticks.
    pub walker: Walker,
}

impl Me {
    /// A call costs a host more than the ticks in it, so in a crowd each connection adds a millisecond.
    pub fn pace_among(connections: u64) -> u16 {
        connections.clamp(200, 450) as u16
    }

    /// `player`, with the `walker` that is stored for them, on a server that has so many `connections`.
    pub fn new<Id>(player: &Player<Id>, walker: Option<Walker>, connections: u64) -> Self {
        Self {
            name: player.name.clone(),
            dimension: player.dimension,
            feet: player.feet,
            yaw: player.pose.yaw,
            is_hidden: player.is_hidden,
            pace: Self::pace_among(connections),
            walker: Walker {
                // It is not sent.
                clock: Timestamp::default(),
                ..Walker::of(player, walker)
            },
        }
    }
}

/// A line of chat, or a message from the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Later lines have higher ids.
    pub id: u64,
    /// The [tag](Identity::tag) and the name of whoever said it. The game has neither.
    pub author: Option<([u8; 4], String)>,
    /// What was said.
    pub text: String,
    /// When, by the server's clock.
    pub sent_at: Timestamp,
}

impl Line {
    /// A stored line, whose speaker has the `identity` that this gives.
    pub fn new<Id>(line: sim::Line<Id>, identity: impl FnOnce(Id) -> Identity) -> Self {
        Self {
            id: line.id,
            author: match line.voice {
                Voice::From(author, name) | Voice::Aside(author, name, _) => {
                    Some((identity(author).tag(), name))
                }
                Voice::To(_) => None,
            },
            text: line.text,
            sent_at: line.sent_at,
        }
    }
}
