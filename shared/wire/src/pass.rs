//! The signed pass on which a player travels. A session carries its bytes, and never reads them.

use std::collections::BTreeMap;
use std::time::Duration;

use hexfall_sim::{Body, Landing, Meter, Timestamp};
use serde::{Deserialize, Serialize};

use crate::{Identity, codec};

/// It leaves room for clocks that differ. A database signs a pass afresh whenever it is asked.
const LASTS: Duration = Duration::from_secs(300);

/// The secret that linked databases share.
pub type Secret = [u8; blake3::KEY_LEN];

/// A player between two databases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    /// Whose it is.
    pub holder: Identity,
    /// The database that they have left.
    pub from: u8,
    /// The one that may take it.
    pub to: u8,
    /// Their [crossings](crate::Trail::crossings), with this one.
    pub crossings: u64,
    /// When they left, by the clock of the database that they were in.
    pub left_at: Timestamp,
    /// What they go for.
    pub goal: Goal,
    /// All that goes with them.
    pub cargo: Cargo,
}

/// Why a player crosses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// To enter this dimension.
    World(u32, Landing),
    /// To adopt the guest who is offered under this code.
    Guest(String),
    /// To be where they were, after the other database has refused them.
    Back,
}

/// What is a player's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cargo {
    /// Their name and their place, if they were in a world.
    pub body: Option<Body>,
    /// What they hold.
    pub items: BTreeMap<String, u64>,
    /// What they owe since an undo.
    pub debts: BTreeMap<String, u64>,
    /// Their bars.
    pub meters: Vec<Meter>,
    /// Whether they may not chat.
    pub is_muted: bool,
    /// The guests whom they have adopted.
    pub guests: Vec<Identity>,
    /// What the game has packed. There is none for one who has never joined.
    pub luggage: Option<Vec<u8>>,
}

/// Why a pass is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum BadPass {
    #[error("this pass is altered, or signed with another secret")]
    Forged,
    #[error("this pass is out of date, or the hosts' clocks differ")]
    Expired,
    #[error("this pass is somebody else's")]
    Stolen,
    #[error("this pass is for another database")]
    Astray,
    #[error("this pass has been used")]
    Used,
}

impl Pass {
    /// The most bytes that a signed pass has.
    pub const MOST_BYTES: usize = 256 << 10;

    /// Its bytes, which are good for five minutes from `now`.
    pub fn sign(&self, secret: &Secret, now: Timestamp) -> Vec<u8> {
        let text = codec::write(&(now + LASTS, self));
        [blake3::keyed_hash(secret, &text).as_bytes(), &text[..]].concat()
    }

    /// Reads what [`Self::sign`] wrote.
    pub fn verify(bytes: &[u8], secret: &Secret, now: Timestamp) -> Result<Self, BadPass> {
        let (signature, text) = bytes.split_first_chunk().ok_or(BadPass::Forged)?;
        // Hashes are compared in constant time.
        if blake3::keyed_hash(secret, text) != blake3::Hash::from_bytes(*signature) {
            return Err(BadPass::Forged);
        }
        let ((until, pass), _) =
            codec::read::<(Timestamp, Self)>(text).map_err(|_| BadPass::Forged)?;
        (now <= until).then_some(pass).ok_or(BadPass::Expired)
    }

    /// Refuses unless `bearer` may use it in `database`, which last saw them after so many `crossings`.
    pub fn admits(&self, bearer: Identity, database: u8, crossings: u64) -> Result<(), BadPass> {
        match self {
            _ if self.holder != bearer => Err(BadPass::Stolen),
            _ if self.to != database => Err(BadPass::Astray),
            _ if self.crossings <= crossings => Err(BadPass::Used),
            _ => Ok(()),
        }
    }
}
