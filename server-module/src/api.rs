//! What a game's own rules can see and do. `docs/game-rules.md` shows it in use.
//!
//! Return an error, and the host undoes the whole call.

use anyhow::Result;
use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockEdit, BlockRow, ResourceRow, VoxelLight, WorldError};
use spacetimedb::{Identity, ReducerContext};

use crate::player::actor::Actor;
use crate::voxel::{Tables, editing};
use crate::world::LiveWorld;

pub use crate::access::is_admin;
pub use crate::inventory::{count as count_items, give as give_items, take as take_items};
pub use crate::text::Quoted;
pub use crate::world::params::ItemStack;

/// A harvest that the world's rules allow.
#[non_exhaustive]
pub struct Harvest<'a> {
    /// The harvester.
    pub by: Identity,
    /// The node's dimension.
    pub dimension: u32,
    /// The node's id.
    pub resource_id: u64,
    /// The node's origin.
    pub at: VoxelCoordinates,
    /// The kind of node, with its name, item and properties.
    pub resource: &'a ResourceRow,
    /// The units that move to the inventory.
    pub harvested: u32,
    /// The units that stay in the node.
    pub remaining: u32,
}

/// A dig or a placement that the world's rules allow.
#[non_exhaustive]
pub struct Edit<'a> {
    /// The digger or builder.
    pub by: Identity,
    /// Which of the two it is.
    pub kind: EditKind,
    /// The voxel's dimension.
    pub dimension: u32,
    /// The voxel.
    pub at: VoxelCoordinates,
    /// The block that is dug or placed, with its name and properties.
    pub block: &'a BlockRow,
}

/// What an [`Edit`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    /// A call to `dig`.
    Dig,
    /// A call to `place_block`.
    Place,
}

/// Authorises a game's own reducer: refuses a sender who has not joined, and counts the call
/// against their `actions_per_second`. Admins always pass.
pub fn charge_action(ctx: &ReducerContext) -> Result<()> {
    match Actor::sender(ctx)? {
        Actor::Admin => Ok(()),
        player => player.charge(ctx, &*LiveWorld::open(ctx, player.dimension(ctx))?),
    }
}

/// The dimension that a player is in, and the voxel of their feet.
pub fn position(ctx: &ReducerContext, player: Identity) -> Option<(u32, VoxelCoordinates)> {
    crate::player::find(ctx, player).map(|player| (player.dimension, player.feet()))
}

/// The block at a voxel of a generated chunk.
pub fn block_at(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<BlockRow> {
    let world = LiveWorld::open(ctx, dimension)?;
    let id = Tables::new(ctx, &world).voxels().block(at)?;
    let block = world.catalog.block(id).cloned();
    Ok(block.ok_or(WorldError::UnknownBlockId(id))?)
}

/// The sunlight and block light at a voxel of a generated chunk.
pub fn light_at(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<VoxelLight> {
    let world = LiveWorld::open(ctx, dimension)?;
    Ok(Tables::new(ctx, &world).voxels().light(at)?)
}

/// Sets up to 4,096 voxels to the blocks named, and relights. Like `fill_blocks`, it heeds no
/// zone, moves no item and calls no hook.
pub fn set_blocks(
    ctx: &ReducerContext,
    dimension: u32,
    blocks: &[(VoxelCoordinates, &str)],
) -> Result<()> {
    let world = LiveWorld::open(ctx, dimension)?;
    let edit = |&(at, name)| Ok(BlockEdit::set(at, world.catalog.require_block(name)?.id));
    let edits: Vec<BlockEdit> = blocks.iter().map(edit).collect::<Result<_>>()?;
    editing::set_blocks(ctx, &world, &edits)
}
