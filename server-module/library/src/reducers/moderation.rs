//! Keeping troublemakers out, finding who did what, and putting it right.

use anyhow::{Result, ensure};
use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{Dimension, Permission, Role, Store, Timestamp, require_printable};
use spacetimedb::{Identity, ReducerContext, Table, reducer};

use crate::api;
use crate::compat::sender;
use crate::game::sim;
use crate::jobs::publishing::follow_sanction;
use crate::jobs::{searching, undoing};
use crate::store::tasks::{self, RegionTask};
use crate::store::{cluster, format, listings, time};
use crate::tables::*;

/// A banned player is told the reason at every call.
const MAX_REASON_CHARS: usize = 120;

fn authorize(ctx: &ReducerContext, reducer: &'static str) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Admin(reducer))?;
    format::require_current(ctx)
}

/// Refuses every call by `identity` from now on, and takes their player out of everybody's way.
#[reducer]
pub fn ban(ctx: &ReducerContext, identity: Identity, reason: String) -> Result<()> {
    authorize(ctx, "ban")?;
    let identity = cluster::heir(ctx, identity);
    require_printable("a reason", &reason, MAX_REASON_CHARS)?;
    let sim = sim(ctx);
    ensure!(
        sim.store().role(identity) == Role::User,
        "an admin cannot be banned; the owner can revoke_admin first"
    );
    ctx.db.world_ban().identity().delete(identity);
    ctx.db.world_ban().insert(WorldBan {
        identity,
        reason,
        banned_at: ctx.timestamp,
    });
    follow_sanction(ctx, identity);
    Ok(())
}

#[reducer]
pub fn unban(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    authorize(ctx, "unban")?;
    let identity = cluster::heir(ctx, identity);
    let was_banned = ctx.db.world_ban().identity().delete(identity);
    ensure!(was_banned, "{identity} is not banned");
    follow_sanction(ctx, identity);
    Ok(())
}

/// Keeps `identity` from chatting, and takes their lines out of the chat.
#[reducer]
pub fn mute(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    authorize(ctx, "mute")?;
    let identity = cluster::heir(ctx, identity);
    ctx.db.world_mute().identity().delete(identity);
    ctx.db.world_mute().insert(WorldMute { identity });
    follow_sanction(ctx, identity);
    Ok(())
}

#[reducer]
pub fn unmute(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    authorize(ctx, "unmute")?;
    let identity = cluster::heir(ctx, identity);
    let was_muted = ctx.db.world_mute().identity().delete(identity);
    ensure!(was_muted, "{identity} is not muted");
    Ok(())
}

/// Says whether players may go to `dimension` by themselves.
#[reducer]
pub fn set_dimension_open(ctx: &ReducerContext, dimension: u32, open: bool) -> Result<()> {
    authorize(ctx, "set_dimension_open")?;
    Ok(listings::set_open(ctx, dimension, open)?)
}

/// Names a world for players, or with an empty name does not, and says whether it is listed.
#[reducer]
pub fn list_world(ctx: &ReducerContext, dimension: u32, name: String, listed: bool) -> Result<()> {
    authorize(ctx, "list_world")?;
    api::set_world_name(ctx, dimension, &name)?;
    api::set_world_listed(ctx, dimension, listed)
}

/// Puts the latest changes within `radius` of a voxel in the sender's `world_history_report`.
#[reducer]
pub fn report_world_history(
    ctx: &ReducerContext,
    dimension: u32,
    x: i32,
    y: i32,
    z: i32,
    radius: u32,
) -> Result<()> {
    authorize(ctx, "report_world_history")?;
    ensure!(
        radius <= CHUNK_SIZE as u32,
        "a radius is 0 to {CHUNK_SIZE}, not {radius}"
    );
    let (sim, centre) = (sim(ctx), VoxelCoordinates::new(x, y, z));
    let world = sim.world(dimension)?;
    world.chunk_id(world.chunk_of(centre))?;
    searching::begin(&world, sender(ctx), centre, radius);
    Ok(())
}

/// Puts back what `identity` has changed in the last so many seconds, and says how that went in the
/// sender's `world_undo`.
#[reducer]
pub fn undo_edits(ctx: &ReducerContext, identity: Identity, seconds: u32) -> Result<()> {
    authorize(ctx, "undo_edits")?;
    let since = Timestamp(time::now(ctx).0 - i64::from(seconds) * 1_000_000);
    for author in [identity].into_iter().chain(cluster::guests(ctx, identity)) {
        undoing::begin(ctx, sender(ctx), author, since);
    }
    Ok(())
}

/// Returns the stored chunks of a rectangle, both corners included, to how they were generated.
#[reducer]
pub fn reset_region(
    ctx: &ReducerContext,
    dimension: u32,
    chunk_x0: i32,
    chunk_z0: i32,
    chunk_x1: i32,
    chunk_z1: i32,
) -> Result<()> {
    authorize(ctx, "reset_region")?;
    begin(
        ctx,
        RegionTask::Reset,
        dimension,
        [chunk_x0, chunk_x1],
        [chunk_z0, chunk_z1],
    )
}

/// Makes the light of those chunks again, from their blocks.
#[reducer]
pub fn relight_region(
    ctx: &ReducerContext,
    dimension: u32,
    chunk_x0: i32,
    chunk_z0: i32,
    chunk_x1: i32,
    chunk_z1: i32,
) -> Result<()> {
    authorize(ctx, "relight_region")?;
    begin(
        ctx,
        RegionTask::Relight,
        dimension,
        [chunk_x0, chunk_x1],
        [chunk_z0, chunk_z1],
    )
}

fn begin(
    ctx: &ReducerContext,
    task: RegionTask,
    dimension: u32,
    mut xs: [i32; 2],
    mut zs: [i32; 2],
) -> Result<()> {
    let world = sim(ctx).world(dimension)?;
    for (x, z) in xs.into_iter().zip(zs) {
        world.chunk_id(ChunkCoordinates::new(x, z, dimension))?;
    }
    xs.sort_unstable();
    zs.sort_unstable();
    tasks::begin_region(
        ctx,
        task,
        (dimension, sender(ctx)),
        [xs[0], zs[0]],
        [xs[1], zs[1]],
    );
    Ok(())
}
