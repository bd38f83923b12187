//! Digging, building and filling. Each stores its blocks and all the light that they change.

use std::rc::Rc;

use anyhow::{Result, bail};
use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockEdit, BlockId, VoxelBox, WorldError, body};
use spacetimedb::{ReducerContext, reducer};

use super::Tables;
use crate::api::{Edit, EditKind};
use crate::player::actor::Actor;
use crate::player::{self, movement};
use crate::text::Quoted;
use crate::world::LiveWorld;
use crate::{access, game, inventory};

/// Digs one voxel. A natural one gives its block's drops, and a placed one exactly its cost.
#[reducer]
pub fn dig(ctx: &ReducerContext, x: i32, y: i32, z: i32) -> Result<()> {
    let at = VoxelCoordinates::new(x, y, z);
    let world = authorise(ctx, at)?;
    let dig = Tables::new(ctx, &world).voxels().check_dig(at)?;

    let edit = describe(ctx, &world, EditKind::Dig, at, dig.block)?;
    game::before_edit(ctx, &edit)?;
    for stack in &dig.gives {
        inventory::give(ctx, ctx.sender, &stack.item, stack.amount.into())?;
    }
    set_blocks(ctx, &world, &[dig.edit])?;
    game::after_edit(ctx, &edit)
}

/// Places one block in air or water, and takes its cost from the sender's inventory.
#[reducer]
pub fn place_block(ctx: &ReducerContext, x: i32, y: i32, z: i32, block: String) -> Result<()> {
    let at = VoxelCoordinates::new(x, y, z);
    let world = authorise(ctx, at)?;
    let block = world.catalog.require_block(&block)?.id;
    let place = Tables::new(ctx, &world).voxels().check_place(at, block)?;
    if world.catalog.is_solid(block) {
        require_no_player(ctx, &world, at)?;
    }

    let edit = describe(ctx, &world, EditKind::Place, at, block)?;
    game::before_edit(ctx, &edit)?;
    for stack in &place.cost {
        inventory::take(ctx, ctx.sender, &stack.item, stack.amount.into())?;
    }
    set_blocks(ctx, &world, &[place.edit])?;
    game::after_edit(ctx, &edit)
}

/// Sets every voxel of an axial box, both ends included, whatever its zones and perimeters.
#[reducer]
#[expect(
    clippy::too_many_arguments,
    reason = "plain numbers are easy to give in a shell"
)]
pub fn fill_blocks(
    ctx: &ReducerContext,
    dimension: u32,
    x0: i32,
    y0: i32,
    z0: i32,
    x1: i32,
    y1: i32,
    z1: i32,
    block: String,
) -> Result<()> {
    access::require_admin(ctx, "fill_blocks")?;
    let world = LiveWorld::open(ctx, dimension)?;
    let block = world.catalog.require_block(&block)?.id;
    let region = VoxelBox::new(
        VoxelCoordinates::new(x0, y0, z0),
        VoxelCoordinates::new(x1, y1, z1),
    );

    let tables = Tables::new(ctx, &world);
    tables.store(tables.voxels().fill(region, block)?);
    movement::settle_in_cells(ctx, &world, &region.cells().collect());
    Ok(())
}

/// Makes `edits`, and lets the players whom they bury or undermine come to rest.
pub fn set_blocks(ctx: &ReducerContext, world: &LiveWorld, edits: &[BlockEdit]) -> Result<()> {
    let tables = Tables::new(ctx, world);
    tables.store(tables.voxels().set_blocks(edits)?);
    let cells = edits.iter().map(|edit| edit.at.to_hex());
    movement::settle_in_cells(ctx, world, &cells.collect());
    Ok(())
}

/// Gives the world in which the sender may edit `at` now.
fn authorise(ctx: &ReducerContext, at: VoxelCoordinates) -> Result<Rc<LiveWorld>> {
    let actor = Actor::sender(ctx)?;
    let world = LiveWorld::open(ctx, actor.dimension(ctx))?;
    if let Actor::Player(player) = &actor {
        world.catalog.check_reach(player.feet(), at)?;
    }
    actor.charge(ctx, &world)?;
    Ok(world)
}

fn require_no_player(ctx: &ReducerContext, world: &LiveWorld, at: VoxelCoordinates) -> Result<()> {
    let players = player::in_cells(ctx, world.dimension(), &[at.to_hex()].into());
    match players
        .iter()
        .find(|player| body(player.feet()).contains(&at))
    {
        Some(player) => bail!("{} is in the way at {at}", Quoted(&player.name)),
        None => Ok(()),
    }
}

fn describe<'a>(
    ctx: &ReducerContext,
    world: &'a LiveWorld,
    kind: EditKind,
    at: VoxelCoordinates,
    block: BlockId,
) -> Result<Edit<'a>> {
    Ok(Edit {
        by: ctx.sender,
        kind,
        dimension: world.dimension(),
        at,
        block: world
            .catalog
            .block(block)
            .ok_or(WorldError::UnknownBlockId(block))?,
    })
}
