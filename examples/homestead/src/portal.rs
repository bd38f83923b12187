//! A portal in each world's start zone, where nobody can dig it, is the only way into the caverns.

use hexfall_server::Result;
use hexfall_server::anyhow::ensure;
use hexfall_server::api::{self, Use};
use hexfall_server::hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_server::spacetimedb::ReducerContext;

use crate::{CAVERNS, ISLAND};

pub fn raise(ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<()> {
    let start = api::start_of(ctx, chunk.dimension)?;
    let origin = VoxelCoordinates::new(start.x + 3, start.y, start.z);
    if ChunkCoordinates::from_hex(origin.to_hex(), chunk.dimension) == chunk {
        // Somebody may be standing there when the chunk is reset.
        for player in api::players_near(ctx, chunk.dimension, origin, 1)? {
            api::teleport(ctx, player.id, chunk.dimension, start)?;
        }
        api::spawn_node(ctx, chunk.dimension, "portal", origin, HexDirection::East)?;
    }
    Ok(())
}

/// A teleport does not ask this.
pub fn guard(dimension: u32) -> Result<()> {
    ensure!(dimension != CAVERNS, "only the portal leads to the caverns");
    Ok(())
}

pub fn enter(ctx: &ReducerContext, used: &Use) -> Result<()> {
    match used.dimension {
        ISLAND => api::teleport_to_start(ctx, used.by, CAVERNS),
        _ => api::teleport_to_start(ctx, used.by, ISLAND),
    }
}
