//! What a player of the crowd needs of a connection.

use std::time::Instant;

use anyhow::Result;
use hexfall::bindings;
use hexfall::net::queries;
use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_sim::Command;
use spacetimedb_sdk::Identity;

/// One of the game's subscriptions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feed {
    Basics,
    World,
    Land(ChunkId),
    Figures(ChunkId),
}

impl Feed {
    pub fn queries(self, identity: Identity) -> Vec<String> {
        match self {
            Self::Basics => queries::basics(identity),
            Self::World => queries::world(0),
            Self::Land(chunk) => queries::land(chunk),
            Self::Figures(chunk) => queries::figures(chunk),
        }
    }
}

/// What came of a call.
pub struct Answer {
    pub is_accepted: bool,
    /// Where the server has the player, if it said.
    pub feet: Option<VoxelCoordinates>,
    /// When it came, on a line that reads all the time.
    pub at: Option<Instant>,
}

/// A connection. Nothing on it waits.
pub trait Line {
    fn subscribe(&mut self, feed: Feed) -> Result<()>;
    fn unsubscribe(&mut self, feed: Feed) -> Result<()>;
    fn call(&mut self, command: Command) -> Result<()>;
    /// The answers that have come, in the order of their calls.
    fn receive(&mut self) -> Result<Vec<Answer>>;

    /// Sends what has been held back.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    /// The bytes received since this was last called, if they are counted.
    fn take_bytes(&mut self) -> Option<usize> {
        None
    }
}

pub fn feet(player: &bindings::Player) -> VoxelCoordinates {
    VoxelCoordinates::new(player.hex_x, player.y, player.hex_z)
}

pub fn chunk_id(at: VoxelCoordinates) -> i64 {
    let chunk = ChunkCoordinates::from_hex(at.to_hex(), 0);
    chunk.to_index().map_or(0, ChunkId::get)
}
