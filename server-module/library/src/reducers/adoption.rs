//! How a guest's player becomes an account's. The guest offers it under a code, and the account shows that.

use anyhow::{Context, Result, ensure};
use hexfall_sim::{Permission, Store};
use hexfall_wire::Goal;
use spacetimedb::{Identity, ReducerContext, Table};

use crate::game::{hook, sim};
use crate::store::cluster::{self, Whereabouts};
use crate::store::{inventory, players, time};
use crate::tables::{
    WorldHeir, WorldMute, WorldOffer, world_heir, world_mute, world_offer, world_traveller,
};

/// Sixteen random bytes, in hexadecimal.
const CODE_BYTES: usize = 32;
const MOST_GUESTS: usize = 64;

pub(super) fn offer(ctx: &ReducerContext, identity: Identity, code: String) -> Result<()> {
    ensure!(code.len() == CODE_BYTES, "a code has {CODE_BYTES} digits");
    sim(ctx).player(identity)?;
    let offers = ctx.db.world_offer();
    offers.identity().delete(identity);
    ensure!(offers.code().find(&code).is_none(), "that code is taken");
    offers.insert(WorldOffer { identity, code });
    Ok(())
}

/// Adopts the guest at once if they are here, and otherwise goes to them.
pub(super) fn adopt(ctx: &ReducerContext, account: Identity, to: u8, code: String) -> Result<()> {
    ensure!(code.len() == CODE_BYTES, "a code has {CODE_BYTES} digits");
    let crossings = cluster::require_here(ctx, account)?;
    if to == cluster::own(ctx) {
        return inherit(ctx, account, take_over(ctx, account, &code)?);
    }
    let is_linked = cluster::find(ctx).is_some_and(|it| usize::from(to) < it.members.len());
    ensure!(is_linked, "this game has no such database");
    if crossings == 0 {
        sim(ctx).authorize(account, Permission::Newcomer)?;
    }
    Ok(cluster::summon(ctx, account, to, Goal::Guest(code))?)
}

/// Gives `account` the name, the place and the meters of the guest with this `code`. Gives that
/// guest, and any whom they have adopted, for [`inherit`].
pub(super) fn take_over(
    ctx: &ReducerContext,
    account: Identity,
    code: &String,
) -> Result<Vec<Identity>> {
    let (sim, offers) = (sim(ctx), ctx.db.world_offer());
    let offer = offers.code().find(code).filter(|it| it.identity != account);
    let guest = offer.context("that guest has moved on")?.identity;
    ensure!(
        sim.store().ban_reason(guest).is_none(),
        "that guest is banned"
    );
    offers.identity().delete(guest);

    sim.take_out(account)?;
    let body = sim.take_out(guest)?;
    cluster::put_trail(
        ctx,
        guest,
        cluster::require_here(ctx, guest)?,
        &Whereabouts::Adopted,
    );
    sim.store().hold_name(guest, None);
    sim.store().open_account(account, time::now(ctx));
    sim.store().put_meters(account, sim.store().meters(guest));
    sim.store().put_meters(guest, Vec::new());
    if let Some(body) = body {
        sim.store().take_last_place(guest, body.dimension);
        sim.put_back(account, &body)?;
    }
    Ok([cluster::guests(ctx, guest), vec![guest]].concat())
}

/// Gives `account` all that this database still has of each of its `guests`, once.
pub(super) fn inherit(
    ctx: &ReducerContext,
    account: Identity,
    guests: Vec<Identity>,
) -> Result<()> {
    for guest in (guests.into_iter()).filter(|&guest| cluster::heir(ctx, guest) != account) {
        inventory::add_all(ctx, account, inventory::take_all(ctx, guest)?)?;
        ctx.db.world_traveller().identity().delete(guest);
        players::hand_over_places(ctx, guest, account);
        sim(ctx).store().hold_name(guest, None);
        if ctx.db.world_mute().identity().delete(guest) && !sim(ctx).store().is_muted(account) {
            ctx.db.world_mute().insert(WorldMute { identity: account });
        }
        ctx.db.world_heir().guest().delete(guest);
        ctx.db.world_heir().insert(WorldHeir { guest, account });
        hook(|game| game.on_adopt(ctx, guest, account))?;
    }
    let count = cluster::guests(ctx, account).len();
    ensure!(
        count <= MOST_GUESTS,
        "an account adopts at most {MOST_GUESTS} guests"
    );
    Ok(())
}
