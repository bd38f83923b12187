//! What a session asks of the server. All of it goes through one reducer, `call_world`.

use hexfall_sim::{Command, Refusal, Steering};
use hexfall_world::Stance;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Crossing, Me, WireError, codec};

/// One call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Tells it from the session's other calls, so that answers may come in any order.
    pub serial: u32,
    /// How the player has moved first. A refusal of either undoes both.
    pub walk: Option<Walk>,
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
    /// Nothing but its walk.
    Walk,
    /// Hands in a command that [is secret](Command::is_secret), and changes no row. A host sends a
    /// call's bytes to all who watch any row that it changes.
    Confide(Command),
    /// Does what the call with this serial has confided.
    Confided(u32),
    /// Takes a step toward another database, or another identity.
    Cross(Crossing),
}

/// A batch of inputs. Unless the session [foresees](Walk::foresees) how it ends, it is sent its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    /// The inputs.
    pub steering: Steering,
    /// A hash of the stance that the session has after them.
    expected: [u8; 4],
    /// The [pace](Me::pace) that the session keeps.
    pub pace: u16,
}

/// A host gives a refusal as text alone, so this marks that of a walk.
const TAKEN_BACK: &str = "the walk is taken back: ";

impl Walk {
    /// A pace that is off by fewer milliseconds than this is not worth a row.
    const PACE_SLACK: u16 = 20;

    /// One that should end in this `stance`.
    pub fn new(steering: Steering, stance: Stance, pace: u16) -> Self {
        Self {
            steering,
            expected: hash(stance),
            pace,
        }
    }

    /// Whether the session knows all that has changed of its player in this call.
    pub fn foresees(&self, before: &Me, after: &Me) -> bool {
        let lasting = |me: &Me| (me.dimension, me.is_hidden, me.walker.powers);
        (lasting(before), &before.name) == (lasting(after), &after.name)
            && self.expected == hash(after.walker.stance)
            && self.pace.abs_diff(after.pace) < Self::PACE_SLACK
    }

    /// The words with which a walk is refused. What the land or the rate refuses has no cause to tell.
    pub fn words_for(refusal: &Refusal) -> String {
        match refusal {
            Refusal::World(_) | Refusal::TooFast(_) => TAKEN_BACK.to_owned(),
            _ => format!("{TAKEN_BACK}{}", refusal.in_plain_words()),
        }
    }

    /// The cause in such words, or `None` if they refuse something else.
    pub fn cause_in(words: &str) -> Option<&str> {
        words
            .strip_prefix(TAKEN_BACK.trim_end())
            .map(str::trim_start)
    }
}

fn hash(stance: Stance) -> [u8; 4] {
    (xxh3_64(&codec::write(&stance)) as u32).to_le_bytes()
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
