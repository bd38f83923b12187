//! What admins do in a running game, and how the owner appoints them.

use anyhow::{Result, ensure};
use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{AdminCommand, Permission, Role, Store};
use hexfall_world::VoxelBox;
use spacetimedb::{Identity, ReducerContext, Table, reducer};

use crate::compat::sender;
use crate::game::sim;
use crate::tables::{Admin, account, admin};

fn administer(ctx: &ReducerContext, command: AdminCommand<Identity>) -> Result<()> {
    Ok(sim(ctx).administer(sender(ctx), command)?)
}

#[reducer]
pub fn teleport(
    ctx: &ReducerContext,
    identity: Identity,
    dimension: u32,
    x: i32,
    y: i32,
    z: i32,
) -> Result<()> {
    let teleport = AdminCommand::Teleport {
        player: identity,
        dimension,
        to: VoxelCoordinates::new(x, y, z),
    };
    administer(ctx, teleport)
}

#[reducer]
pub fn give_item(
    ctx: &ReducerContext,
    identity: Identity,
    item: String,
    amount: u64,
) -> Result<()> {
    let give = AdminCommand::GiveItem {
        owner: identity,
        item,
        amount,
    };
    administer(ctx, give)
}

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
    let region = VoxelBox::new(
        VoxelCoordinates::new(x0, y0, z0),
        VoxelCoordinates::new(x1, y1, z1),
    );
    let fill = AdminCommand::Fill {
        dimension,
        region,
        block,
    };
    administer(ctx, fill)
}

/// Removes a resource or a structure for good.
#[reducer]
pub fn remove_world_node(ctx: &ReducerContext, resource_id: u64) -> Result<()> {
    administer(ctx, AdminCommand::RemoveNode(resource_id))
}

/// Sets a world's clock, which runs on from there.
#[reducer]
pub fn set_world_hour(ctx: &ReducerContext, dimension: u32, hour: f32) -> Result<()> {
    let sim = sim(ctx);
    sim.authorize(sender(ctx), Permission::Admin("set_world_hour"))?;
    Ok(sim.set_hour(dimension, hour)?)
}

/// Makes `identity` an admin.
#[reducer]
pub fn grant_admin(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    let sim = sim(ctx);
    sim.authorize(sender(ctx), Permission::Owner("grant_admin"))?;
    require_not_banned(ctx, identity)?;
    if sim.store().role(identity) == Role::User {
        ctx.db.admin().insert(Admin {
            identity,
            is_owner: false,
        });
    }
    Ok(())
}

/// Takes admin rights away from `identity`.
#[reducer]
pub fn revoke_admin(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    let sim = sim(ctx);
    sim.authorize(sender(ctx), Permission::Owner("revoke_admin"))?;
    let role = sim.store().role(identity);
    ensure!(role != Role::Owner, "the owner is always an admin");
    ensure!(role == Role::Admin, "{identity} is not an admin");
    ctx.db.admin().identity().delete(identity);
    Ok(())
}

/// Makes `identity` the owner, who appoints admins. The sender stays an admin.
#[reducer]
pub fn transfer_ownership(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    let sim = sim(ctx);
    sim.authorize(sender(ctx), Permission::Owner("transfer_ownership"))?;
    require_not_banned(ctx, identity)?;
    // A slip here could never be taken back.
    ensure!(
        sim.store().role(identity) == Role::Admin
            || ctx.db.account().identity().find(identity).is_some(),
        "{identity} is neither an admin nor has ever joined; grant_admin to them first"
    );
    for (identity, is_owner) in [(sender(ctx), false), (identity, true)] {
        ctx.db.admin().identity().delete(identity);
        ctx.db.admin().insert(Admin { identity, is_owner });
    }
    Ok(())
}

fn require_not_banned(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    let reason = sim(ctx).store().ban_reason(identity);
    ensure!(reason.is_none(), "{identity} is banned; unban them first");
    Ok(())
}
