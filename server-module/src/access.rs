//! Who may do what: the owner, the admins, and the module itself.

use anyhow::{Result, ensure};
use spacetimedb::{Identity, ReducerContext, Table, reducer, table};

/// An identity that may run the admin reducers.
#[table(name = admin)]
pub struct Admin {
    #[primary_key]
    identity: Identity,
    /// Set for the publisher, who appoints the other admins.
    is_owner: bool,
}

/// Makes `identity` an admin.
#[reducer]
pub fn grant_admin(ctx: &ReducerContext, identity: Identity) -> Result<()> {
    require_owner(ctx, "grant_admin")?;
    if !is_admin(ctx, identity) {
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
    require_owner(ctx, "revoke_admin")?;
    ensure!(!is_owner(ctx, identity), "the owner is always an admin");
    let was_admin = ctx.db.admin().identity().delete(identity);
    ensure!(was_admin, "{identity} is not an admin");
    Ok(())
}

/// Records the sender as the owner. Only `init` knows who published the module.
pub fn record_owner(ctx: &ReducerContext) {
    ctx.db.admin().insert(Admin {
        identity: ctx.sender,
        is_owner: true,
    });
}

/// Whether `identity` is the owner or an admin whom the owner appointed.
pub fn is_admin(ctx: &ReducerContext, identity: Identity) -> bool {
    ctx.db.admin().identity().find(identity).is_some()
}

/// Refuses a call to `reducer` unless an admin made it.
pub fn require_admin(ctx: &ReducerContext, reducer: &str) -> Result<()> {
    ensure!(
        is_admin(ctx, ctx.sender),
        "only the owner or an admin may call {reducer}; the owner can grant_admin to {}",
        ctx.sender
    );
    Ok(())
}

/// Refuses a call to the scheduled `reducer` unless the schedule made it. The host lets anyone
/// call any reducer.
pub fn require_schedule(ctx: &ReducerContext, reducer: &str) -> Result<()> {
    ensure!(
        ctx.sender == ctx.identity(),
        "only the module's own schedule may call {reducer}"
    );
    Ok(())
}

fn is_owner(ctx: &ReducerContext, identity: Identity) -> bool {
    let admin = ctx.db.admin().identity().find(identity);
    admin.is_some_and(|admin| admin.is_owner)
}

fn require_owner(ctx: &ReducerContext, reducer: &str) -> Result<()> {
    ensure!(
        is_owner(ctx, ctx.sender),
        "only the owner, who published the module, may call {reducer}"
    );
    Ok(())
}
