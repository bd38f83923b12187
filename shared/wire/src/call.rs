//! What a session asks of the server. All of it goes through one reducer, `call_world`.

use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Command, Pose, Refusal};
use serde::{Deserialize, Serialize};

use crate::{Me, WireError, codec};

/// One call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Tells it from the session's other calls, so that answers may come in any order.
    pub serial: u32,
    /// What it asks.
    pub request: Request,
}

/// What a call asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Has the caller's own rows published for as long as they are connected.
    Attend(Option<Seat>),
    /// Has the chunks with these ids made.
    Chunks(Vec<i64>),
    /// Does something as a player.
    Command(Command),
    /// Walks. Unless the session [foresees](Walk::foresees) how that ends, it is sent its player.
    Walk(Walk),
}

/// What [`hexfall_sim::Sim::walk`] takes. An empty one only asks where the player is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    /// Where each step ends.
    pub steps: Vec<VoxelCoordinates>,
    /// The pose after them, if it has changed.
    pub pose: Option<Pose>,
    /// The [pace](Me::pace) that the session keeps.
    pub pace: u16,
}

impl Walk {
    /// A pace that is off by fewer milliseconds than this is not worth a row.
    const PACE_SLACK: u16 = 20;

    /// Whether `me`, after this walk, is where the session expects, at about the pace that it keeps.
    pub fn foresees(&self, me: &Me) -> bool {
        self.steps.last() == Some(&me.feet) && self.pace.abs_diff(me.pace) < Self::PACE_SLACK
    }
}

/// A session's claim to be the one that moves its identity's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// The session's number, which it keeps from one connection to the next.
    pub session: u64,
    /// Whether it takes the seat from another session that has it.
    pub insists: bool,
}

impl Call {
    /// Its bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::write(self)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn read(bytes: &[u8]) -> Result<Self, WireError> {
        Ok(codec::read(bytes)?.0)
    }
}

/// A host gives a refusal as text alone, so this marks those that are no fault of the player's.
const CORRECTION: &str = "the step is taken back: ";

impl Request {
    /// Whether these words refuse a step that the land or the rate does not allow.
    pub fn is_correction(words: &str) -> bool {
        words.starts_with(CORRECTION)
    }

    /// The words with which a walk is refused.
    pub fn words_for_walk(refusal: Refusal) -> String {
        match refusal {
            Refusal::World(_) | Refusal::TooFast(_) => format!("{CORRECTION}{refusal}"),
            _ => refusal.to_string(),
        }
    }
}
