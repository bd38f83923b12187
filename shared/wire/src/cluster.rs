//! The databases of one game, and where a player is among them.

use std::ops::RangeInclusive;
use std::time::Duration;

use hexfall_sim::Timestamp;
use serde::{Deserialize, Serialize};

/// A database shows a pass this long after it has taken the player out. A 1.2 host writes its log
/// every half second, so by then no crash brings them back.
pub const DURABLE_AFTER: Duration = Duration::from_millis(800);

/// The databases that an owner has linked. Each is known by its place in the list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cluster {
    /// The database that says so.
    pub own: u8,
    /// The first takes in newcomers, and has every dimension that no other has.
    pub members: Vec<Member>,
}

/// One database of a [`Cluster`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Its host's URL.
    pub server: String,
    /// Its name there.
    pub database: String,
    /// The dimensions that it has.
    pub dimensions: Vec<RangeInclusive<u32>>,
    /// The worlds that it offered to travellers when it was linked.
    pub worlds: Vec<Listing>,
}

impl Cluster {
    /// The most databases that one game has.
    pub const MOST_MEMBERS: usize = 250;

    /// The database that has `dimension`.
    pub fn holder(&self, dimension: u32) -> u8 {
        let has_it = |member: &Member| member.dimensions.iter().any(|it| it.contains(&dimension));
        self.members.iter().position(has_it).unwrap_or(0) as u8
    }
}

/// What players are told of a world beside its phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The world.
    pub dimension: u32,
    /// It is empty if the world has none.
    pub name: String,
    /// Whether it is both listed and open.
    pub is_offered: bool,
}

impl Listing {
    /// That of a world which has no row.
    pub fn plain(dimension: u32) -> Self {
        Self {
            dimension,
            name: String::new(),
            is_offered: true,
        }
    }
}

/// What one database knows of where a player is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// How often they had gone from one database to another when this one last saw them.
    pub crossings: u64,
    /// Whether they have ever been a player here.
    pub has_joined: bool,
    /// The way to them.
    pub lead: Lead,
}

/// The next step toward a player. Each leads to a later part of their trail, so none leads in a circle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Lead {
    /// They are here, or would be if they joined.
    #[default]
    Here,
    /// They are here, and until this time may [depart](Crossing::Depart) for that database.
    Summons(u8, Timestamp),
    /// They have left for that database, and their pass is not [durable](DURABLE_AFTER) yet.
    Leaving(u8),
    /// They have left for that database with this pass, which may be used up.
    Pass(u8, #[serde(with = "serde_bytes")] Vec<u8>),
    /// They have never been here, so the first database knows.
    Unknown,
    /// An account has adopted this guest's player.
    Adopted,
}

/// A step that takes a player to another database, or to another identity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Crossing {
    /// Follows the summons, and takes the player out.
    Depart,
    /// Declines it.
    Stay,
    /// Has the caller's [`Trail`] written again.
    Collect,
    /// Shows a pass, and changes no row, as [`Request::Confide`](crate::Request::Confide) does.
    Show(#[serde(with = "serde_bytes")] Vec<u8>),
    /// Brings in the player of the pass that was shown.
    Arrive,
    /// Uses that pass up, for one back to where they left.
    TurnBack,
    /// Lets whoever has this code adopt the caller's player.
    Offer(String),
    /// Adopts the player who is offered under this code in that database.
    Adopt(u8, String),
}
