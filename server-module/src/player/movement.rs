//! Walking, looking round, and falling when the ground goes.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::{Result, ensure};
use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use spacetimedb::{ReducerContext, reducer};

use super::{Player, player};
use crate::access;
use crate::rate_limit::{Bucket, Rate};
use crate::voxel::Tables;
use crate::world::LiveWorld;

/// How many steps may come at once after a pause, so that a stalled connection loses none.
const MOVE_BURST: u32 = 8;

const POSES: Rate = Rate::new(Bucket::Poses, 20.0, 20);

/// A cell's corners are 0.577 from its centre.
const MAX_OFFSET: f32 = 0.6;

/// Steps to a neighbouring cell, or swims up or down. The player falls from `y` if nothing holds
/// them there.
#[reducer]
pub fn move_to(ctx: &ReducerContext, x: i32, y: i32, z: i32) -> Result<()> {
    let mut player = super::of_sender(ctx)?;
    let world = LiveWorld::open(ctx, player.dimension)?;
    charge(
        ctx,
        Rate::new(Bucket::Moves, world.rules().speed, MOVE_BURST),
    )?;

    let to = VoxelCoordinates::new(x, y, z);
    let feet = Tables::new(ctx, &world)
        .voxels()
        .check_move(player.feet(), to)?;
    player.stand_at(ctx, &world, feet)?;
    ctx.db.player().identity().update(player);
    Ok(())
}

/// Sets where in their cell the sender's player stands, and which way they look.
#[reducer]
pub fn set_pose(
    ctx: &ReducerContext,
    offset_x: f32,
    offset_z: f32,
    yaw: f32,
    pitch: f32,
) -> Result<()> {
    let player = super::of_sender(ctx)?;
    ensure!(
        offset_x.abs() <= MAX_OFFSET && offset_z.abs() <= MAX_OFFSET,
        "an offset must be from -{MAX_OFFSET} to {MAX_OFFSET}; move_to goes to another cell"
    );
    ensure!(
        yaw.is_finite() && pitch.is_finite(),
        "yaw and pitch must be finite angles, in radians"
    );
    charge(ctx, POSES)?;
    ctx.db.player().identity().update(Player {
        offset_x,
        offset_z,
        yaw: yaw.rem_euclid(TAU),
        pitch: pitch.clamp(-FRAC_PI_2, FRAC_PI_2),
        moved_at: ctx.timestamp,
        ..player
    });
    Ok(())
}

/// After the voxels of `cells` have changed, lets the players there fall, or lifts them clear.
pub fn settle_in_cells(ctx: &ReducerContext, world: &LiveWorld, cells: &BTreeSet<HexCoordinates>) {
    settle(ctx, world, super::in_cells(ctx, world.dimension(), cells));
}

/// The same for the players anywhere in `chunks`.
pub fn settle_in_chunks(
    ctx: &ReducerContext,
    world: &LiveWorld,
    chunks: BTreeSet<ChunkCoordinates>,
) {
    settle(ctx, world, super::in_chunks(ctx, chunks));
}

fn settle(ctx: &ReducerContext, world: &LiveWorld, players: Vec<Player>) {
    let tables = Tables::new(ctx, world);
    let mut voxels = tables.voxels();
    for player in players {
        if let Ok(feet) = voxels.settle(player.feet())
            && feet != player.feet()
        {
            ctx.db.player().identity().update(Player {
                y: feet.y,
                moved_at: ctx.timestamp,
                ..player
            });
        }
    }
}

fn charge(ctx: &ReducerContext, rate: Rate) -> Result<()> {
    if access::is_admin(ctx, ctx.sender) {
        return Ok(());
    }
    rate.charge_sender(ctx, 1)
}
