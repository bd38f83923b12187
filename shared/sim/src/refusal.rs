//! Refusals. Each one's text names the cause exactly, for whoever calls a reducer.

mod plain;

use std::ops::RangeInclusive;
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_world::WorldError;

use crate::{MAX_ITEMS, Quoted, Rate};

/// What a rule gives.
pub type Result<T = ()> = std::result::Result<T, Refusal>;

/// Why a command was not carried out. The store undoes all that it had done so far.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Refusal {
    #[error("you are not in a world: call join first")]
    NotJoined,

    #[error("only the owner or an admin may call {call}; the owner can grant_admin to {sender}")]
    NotAdmin { call: &'static str, sender: String },

    #[error("only the owner may call {call}")]
    NotOwner { call: &'static str },

    #[error("you are banned: {0}")]
    Banned(String),

    #[error("this is one of several databases, and your player is in another")]
    Abroad,

    #[error("this guest's player belongs to an account now; sign in to play on")]
    Adopted,

    #[error("dimension {0} is closed")]
    Closed(u32),

    #[error("too fast: you can return to the start again in {} s", .0.as_secs_f64().ceil())]
    ReturnedTooSoon(Duration),

    #[error(
        "the server is busy: callers who are not admins have had their share of chunks for now; \
         try again shortly"
    )]
    StorageSpent,

    #[error("there is no room above you to build at {0}")]
    NoHeadroom(VoxelCoordinates),

    #[error("too fast: the limit is {0}")]
    TooFast(Rate),

    #[error(
        "too fast: your changes have kept the server busy, and you can go on in {} s",
        .0.as_secs_f64().ceil()
    )]
    Overworked(Duration),

    #[error("the water here is still moving; try again shortly")]
    WaterIsMoving,

    #[error("an admin is resetting this land; try again shortly")]
    BeingReset,

    #[error("before_change may change no blocks and make no chunks; do that in after_change")]
    ChangeWhileDeciding,

    #[error("the server is busy: the limit is {0} from all callers together; try again shortly")]
    Busy(Rate),

    #[error(
        "there is no world in dimension {0}; an admin makes one with {call}",
        call = if *.0 == 0 { "generate_world" } else { "generate_dimension" }
    )]
    NoWorld(u32),

    #[error("dimension {dimension} is still being planned ({percent}% done); try again shortly")]
    Planning { dimension: u32, percent: u8 },

    #[error("dimension {dimension} is being deleted ({percent}% done)")]
    Deleting { dimension: u32, percent: u8 },

    #[error("dimension {dimension} failed to generate, and delete_world clears it: {error}")]
    Failed { dimension: u32, error: String },

    #[error(
        "chunk {chunk} is outside the world, whose chunks run from (0, 0) to ({}, {})",
        size.width() - 1,
        size.height() - 1
    )]
    ChunkOutside {
        chunk: ChunkCoordinates,
        size: WorldSize,
    },

    #[error("{what} must be 1 to {most} characters long, not {length}")]
    TextLength {
        what: &'static str,
        most: usize,
        length: usize,
    },

    #[error(
        "{what} must be printable, and {} has a control character",
        Quoted(text)
    )]
    Unprintable { what: &'static str, text: String },

    #[error("{0} must not be blank")]
    Blank(&'static str),

    #[error("{0} must be at least 1")]
    Zero(&'static str),

    #[error("{0} is not a player in any world")]
    NoSuchPlayer(String),

    #[error("you are already in dimension {0}")]
    AlreadyThere(u32),

    #[error("an offset must be from -{most} to {most}; move_to goes to another cell")]
    OffsetTooLarge { most: f32 },

    #[error("yaw and pitch must be finite angles, in radians")]
    AngleNotFinite,

    #[error("you are in the air; try again shortly")]
    InTheAir,

    #[error("you cannot move just now")]
    Held,

    #[error("{} is in the way at {at}", Quoted(name))]
    PlayerInTheWay { name: String, at: VoxelCoordinates },

    #[error("unknown resource {0}; the ids are in the resource_node table")]
    UnknownResource(u64),

    #[error("{name} {id} holds nothing to harvest")]
    NothingToHarvest { name: String, id: u64 },

    #[error("{name} {id} is depleted, and does not respawn")]
    GoneForGood { name: String, id: u64 },

    #[error("{name} {id} is depleted, and respawns in {} s", wait.as_secs_f64().ceil())]
    Depleted {
        name: String,
        id: u64,
        wait: Duration,
    },

    #[error("{name} {id} is depleted, and respawns once nothing is in its way")]
    RespawnBlocked { name: String, id: u64 },

    #[error("a player may harvest at most {limit} in one call, not {amount}")]
    HarvestTooLarge { limit: u32, amount: u32 },

    #[error("resource {id} is out of reach: it is in dimension {its}, and you are in {yours}")]
    ResourceElsewhere { id: u64, its: u32, yours: u32 },

    #[error("you need {needed} of {} and have {held}", Quoted(item))]
    TooFewItems {
        item: String,
        needed: u64,
        held: u64,
    },

    #[error(
        "an inventory holds at most {MAX_ITEMS} of {}, and this one has {held}",
        Quoted(item)
    )]
    TooManyItems { item: String, held: u64 },

    #[error("no recipe makes {}; there are {known}", Quoted(item))]
    UnknownRecipe { item: String, known: String },

    #[error("two recipes make {}; an item has one at most", Quoted(.0))]
    DuplicateRecipe(String),

    #[error("you need a tool for the {thing}: {tools}")]
    NoTool { thing: String, tools: String },

    #[error("the {thing} takes {} s: call start_work first", time.as_secs_f64())]
    NotStarted { thing: String, time: Duration },

    #[error("too fast: the {thing} takes {} s", time.as_secs_f64())]
    Unfinished { thing: String, time: Duration },

    #[error("an entity cannot be dug or harvested")]
    NotWork,

    #[error("there is nothing to use at {0}")]
    NothingToUse(VoxelCoordinates),

    #[error("there is no entity {id} in dimension {dimension}")]
    EntityElsewhere { id: u64, dimension: u32 },

    #[error("there is no entity {0}")]
    UnknownEntity(u64),

    #[error("the {name} is in the way at {at}")]
    EntityInTheWay { name: String, at: VoxelCoordinates },

    #[error("you hold nothing that has a use")]
    NothingInHand,

    #[error("too fast: that is ready again in {} s", .0.as_secs_f64().ceil())]
    CoolingDown(Duration),

    #[error("that player is out of range")]
    NobodyThere,

    #[error("a panel has two buttons or fields named {}", Quoted(.0))]
    DuplicatePart(String),

    #[error("that is not open any more")]
    NotOpen,

    #[error("the {0} is no container; its kind needs `slots`")]
    NoContainer(String),

    #[error("there is no room for that; it holds {0} kinds of item")]
    ContainerFull(u8),

    #[error("there are only {held} of {} in it", Quoted(item))]
    TooFewStored { item: String, held: u64 },

    #[error("that clip cannot be played: {0}")]
    NoClip(String),

    #[error("an admin has muted you")]
    Muted,

    #[error("{what} must be at most {most}, not {given}")]
    TooLarge {
        what: &'static str,
        most: u32,
        given: u32,
    },

    #[error("{what} must be from {least} to {most}, not {given}")]
    OutOfRange {
        what: &'static str,
        least: f32,
        most: f32,
        given: f32,
    },

    /// The voxels do not allow it.
    #[error(transparent)]
    World(#[from] WorldError),

    /// The game's own rules do not allow it.
    #[error("{0}")]
    Game(String),

    /// The game's `before_change` does not allow it. Nothing has been written for it.
    #[error("{0}")]
    Vetoed(String),

    /// The store cannot give a world or a chunk.
    #[error("{0}")]
    Store(String),
}

impl Refusal {
    /// Refuses a number above `most`, and calls it `what`.
    pub(crate) fn unless_at_most(what: &'static str, given: u32, most: u32) -> Result {
        (given <= most)
            .then_some(())
            .ok_or(Self::TooLarge { what, most, given })
    }

    pub(crate) fn unless_within(
        what: &'static str,
        given: f32,
        range: RangeInclusive<f32>,
    ) -> Result {
        let refusal = Self::OutOfRange {
            what,
            least: *range.start(),
            most: *range.end(),
            given,
        };
        range.contains(&given).then_some(()).ok_or(refusal)
    }

    /// Whether the refusal with this text will pass by itself. Text is all that a host sends a
    /// client, so every such refusal starts or ends as this expects, a game's own too.
    pub fn is_temporary(text: &str) -> bool {
        let is_ban = text.starts_with(&Self::Banned(String::new()).to_string());
        !is_ban && (text.starts_with("too fast") || text.ends_with("try again shortly"))
    }
}
