//! What a game's own rules can see and do. `docs/game-rules.md` shows it in use.
//!
//! Return an error, and the host undoes the whole call.

use anyhow::Result;
use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Dimension, Permission, Role, Store};
use hexfall_world::{BlockRow, VoxelLight};
use spacetimedb::{Identity, ReducerContext};

pub use hexfall_sim::{EditKind, Quoted};

use crate::compat::sender;
pub use crate::game::{Edit, Harvest, sim};
pub use crate::tables::ItemStack;

/// Whether `identity` is the owner or an admin whom the owner appointed.
pub fn is_admin(ctx: &ReducerContext, identity: Identity) -> bool {
    sim(ctx).store().role(identity) >= Role::Admin
}

/// Whether an admin has banned `identity`, for a reducer that does not call [`charge_action`].
pub fn is_banned(ctx: &ReducerContext, identity: Identity) -> bool {
    sim(ctx).store().ban_reason(identity).is_some()
}

/// Authorises a game's own reducer: refuses a sender who is banned or has not joined, and counts the call
/// against their `actions_per_second`. Admins always pass.
pub fn charge_action(ctx: &ReducerContext) -> Result<()> {
    Ok(sim(ctx).authorize(sender(ctx), Permission::Act)?)
}

/// How many of `item` the identity `owner` holds.
pub fn count_items(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    sim(ctx).store().item_count(owner, item)
}

/// Adds items to an inventory. Refuses if it would hold more than 2^53 - 1 of them.
pub fn give_items(ctx: &ReducerContext, owner: Identity, item: &str, amount: u64) -> Result<()> {
    Ok(sim(ctx).give_items(owner, item, amount)?)
}

/// Removes items from an inventory. Refuses if it holds too few.
pub fn take_items(ctx: &ReducerContext, owner: Identity, item: &str, amount: u64) -> Result<()> {
    Ok(sim(ctx).take_items(owner, item, amount)?)
}

/// The dimension that a player is in, and the voxel of their feet.
pub fn position(ctx: &ReducerContext, player: Identity) -> Option<(u32, VoxelCoordinates)> {
    let player = sim(ctx).store().player(player)?;
    Some((player.dimension, player.feet))
}

/// The block at a voxel of a generated chunk.
pub fn block_at(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<BlockRow> {
    Ok(sim(ctx).block_at(dimension, at)?)
}

/// The sunlight and block light at a voxel of a generated chunk.
pub fn light_at(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<VoxelLight> {
    Ok(sim(ctx).world(dimension)?.voxels().light(at)?)
}

/// Sets up to 4,096 voxels to the blocks named, and relights. Like `fill_blocks`, it heeds no
/// zone, moves no item and calls no hook.
pub fn set_blocks(
    ctx: &ReducerContext,
    dimension: u32,
    blocks: &[(VoxelCoordinates, &str)],
) -> Result<()> {
    Ok(sim(ctx).set_blocks(dimension, blocks)?)
}
