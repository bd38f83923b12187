//! Players: who they are and where they stand.

pub mod actor;
pub mod arrival;
pub mod connection;
pub mod movement;

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result};
use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use spacetimedb::{Identity, ReducerContext, Timestamp, table};

use crate::chunk::{self, queue};
use crate::world::LiveWorld;

/// How long a player who is offline still takes up room after their last move. Scripts are
/// offline between calls, and nobody may hold a place for good by logging off in it.
const LINGER: Duration = Duration::from_secs(300);

/// Somebody who has joined and is in a world.
#[table(name = player, public)]
pub struct Player {
    #[primary_key]
    pub identity: Identity,
    pub name: String,
    pub dimension: u32,
    pub hex_x: i32,
    /// The voxel of the feet. The head is in the one above.
    pub y: i32,
    pub hex_z: i32,
    #[index(btree)]
    pub chunk_id: i64,
    /// East and south of the cell's centre, where neighbouring cells are 1 apart.
    pub offset_x: f32,
    pub offset_z: f32,
    /// Radians clockwise from north.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
    pub moved_at: Timestamp,
    pub online: bool,
}

impl Player {
    /// The voxel that the player's feet are in.
    pub fn feet(&self) -> VoxelCoordinates {
        VoxelCoordinates::new(self.hex_x, self.y, self.hex_z)
    }

    /// Puts the player at the centre of a cell, and queues what they see from a new chunk.
    fn stand_at(
        &mut self,
        ctx: &ReducerContext,
        world: &LiveWorld,
        feet: VoxelCoordinates,
    ) -> Result<()> {
        let chunk = chunk::containing(world, feet);
        let chunk_id = world.chunk_id(chunk)?.get();
        if chunk_id != self.chunk_id {
            queue::add_around(ctx, world, chunk);
        }
        (self.dimension, self.chunk_id) = (world.dimension(), chunk_id);
        (self.hex_x, self.y, self.hex_z) = (feet.x, feet.y, feet.z);
        (self.offset_x, self.offset_z) = (0.0, 0.0);
        self.moved_at = ctx.timestamp;
        Ok(())
    }
}

/// The player whom `identity` plays, if they are in a world.
pub fn find(ctx: &ReducerContext, identity: Identity) -> Option<Player> {
    ctx.db.player().identity().find(identity)
}

/// The sender's player. Refuses if there is none.
pub fn of_sender(ctx: &ReducerContext) -> Result<Player> {
    find(ctx, ctx.sender).context("you are not in a world: call join first")
}

/// The dimension that the sender's coordinates refer to: their player's, or else 0.
pub fn dimension_of_sender(ctx: &ReducerContext) -> u32 {
    find(ctx, ctx.sender).map_or(0, |player| player.dimension)
}

/// The players who take up room in any of `cells`.
pub fn in_cells(
    ctx: &ReducerContext,
    dimension: u32,
    cells: &BTreeSet<HexCoordinates>,
) -> Vec<Player> {
    let chunk_of = |&cell| ChunkCoordinates::from_hex(cell, dimension);
    let chunks = cells.iter().map(chunk_of).collect();
    let nearby = in_chunks(ctx, chunks).into_iter();
    nearby
        .filter(|player| cells.contains(&player.feet().to_hex()))
        .collect()
}

/// The players who take up room in any of `chunks`.
pub fn in_chunks(ctx: &ReducerContext, chunks: BTreeSet<ChunkCoordinates>) -> Vec<Player> {
    let is_present = |player: &Player| {
        player.online || ctx.timestamp.duration_since(player.moved_at) < Some(LINGER)
    };
    let by_chunk = ctx.db.player().chunk_id();
    let ids = chunks.into_iter().filter_map(|chunk| chunk.to_index());
    ids.flat_map(|id| by_chunk.filter(id.get()))
        .filter(is_present)
        .collect()
}
