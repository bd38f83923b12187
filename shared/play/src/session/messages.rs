//! What a session trades with its transport, and tells its front end.

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_wire::{Cue, Deflated, PackedOverview, Tile, Topic};
use serde::{Deserialize, Serialize};

/// Something for a transport to send.
#[derive(Clone, Debug, PartialEq)]
pub enum Outgoing {
    /// Makes one subscription, with this id and the [query](Topic::query) of each topic.
    Subscribe(u32, Vec<Topic>),
    /// Ends one, whether or not its rows have come.
    Unsubscribe(u32),
    /// Calls `call_world` with these bytes.
    Call(Vec<u8>),
}

/// Something for a transport to do about another of the game's databases.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum Errand {
    /// Opens a second connection, in place of any other, and [says how that went](crate::Session::dialled).
    Dial {
        /// The host's URL.
        server: String,
        /// The database's name.
        database: String,
        /// Whether the player is unknown so far. A transport that keeps identities then uses the one
        /// that it has for that database, and otherwise the first connection's.
        is_entrance: bool,
    },
    /// Closes the second connection.
    HangUp,
    /// Closes the first, and [connects](crate::Session::connect) the session over the second. Later ones go there too.
    Switch,
}

impl Errand {
    /// The words for a database that cannot be reached.
    pub const NO_ANSWER: &str = "that world's server does not answer";
}

/// Something that a transport has received. One message of the server's may overtake another, but
/// all of a message is handed over before the next [tick](crate::Session::tick).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Incoming {
    /// The `data` of a row that has come. It may be handed over more than once.
    Row(#[serde(with = "serde_bytes")] Vec<u8>),
    /// That of one that has gone.
    Gone(#[serde(with = "serde_bytes")] Vec<u8>),
    /// All the rows that the subscription with this id began with have been handed over.
    Subscribed(u32),
    /// The call with these bytes has been carried out, or else refused in these words.
    Answer(#[serde(with = "serde_bytes")] Vec<u8>, Option<String>),
}

/// Stands for one thing that a player has asked, until it is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u32);

/// Something that has happened, for a front end that does not read all of the state in each frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// What the player asked has been done, or else refused in these words. Work that they give up
    /// counts as done.
    Answer(Ticket, Option<String>),
    /// A step or a way to another database has been refused, in these words.
    StepRefused(String),
    /// The player has a body. If they are new, they face something worth walking to.
    Arrived {
        /// Whether they have never looked round before.
        is_new: bool,
    },
    /// Their player, items, meters, screen or lines have changed.
    Own,
    /// The worlds, the recipes or the lines have changed.
    Lobby,
    /// There is another world, or none.
    World,
    /// The same world has new colours, blocks or rules.
    Revised,
    /// A chunk has come, changed or gone, or has begun or ceased to be seen.
    Chunk(ChunkCoordinates),
    /// A tile of the overview has come or gone.
    Tile(Tile, Option<Deflated<PackedOverview>>),
    /// The file with this hash has come, or else the server lacks it or has it damaged.
    File(String, Option<Vec<u8>>),
    /// The sound of this name is made at a place.
    Sound(String, VoxelCoordinates),
    /// The entity with this id plays the clip with this number.
    EntityClip(u64, u16),
    /// So does the player with this [tag](crate::Identity::tag).
    PlayerClip([u8; 4], u16),
    /// A row cannot be read, for this reason.
    Fault(String),
}

impl From<Cue> for Event {
    fn from(cue: Cue) -> Self {
        match cue {
            Cue::Sound(name, at) => Self::Sound(name, at),
            Cue::EntityClip(id, clip) => Self::EntityClip(id, clip),
            Cue::PlayerClip(tag, clip) => Self::PlayerClip(tag, clip),
        }
    }
}
