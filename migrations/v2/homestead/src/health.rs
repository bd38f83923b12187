//! Health: a long fall costs some, and berries bring it back. The meter is all the state there is.

use hexfall_server::Result;
use hexfall_server::anyhow::{Context, ensure};
use hexfall_server::api::{self, Meter, Move};
use hexfall_server::spacetimedb::{Identity, ReducerContext};

use crate::ISLAND;

const HEALTH: &str = "health";
const FULL: u32 = 20;
/// Each voxel of a fall beyond this costs 1.
const SAFE_FALL: u32 = 5;

pub fn restore(ctx: &ReducerContext, player: Identity) -> Result<()> {
    api::set_meter(ctx, player, Meter::full(HEALTH, FULL, 0xe0_48_48))
}

pub fn take_fall(ctx: &ReducerContext, fall: &Move) -> Result<()> {
    if fall.fallen <= SAFE_FALL || fall.is_in_water {
        return Ok(());
    }
    let mut health = api::meter(ctx, fall.player, HEALTH).context("you have no health")?;
    health.value = health.value.saturating_sub(fall.fallen - SAFE_FALL);
    if health.value > 0 {
        return api::set_meter(ctx, fall.player, health);
    }
    api::tell(ctx, fall.player, "You fell too far, and woke at the start.")?;
    api::teleport_to_start(ctx, fall.player, ISLAND)?;
    restore(ctx, fall.player)
}

/// Eats one of the berries that they have picked.
pub fn eat(ctx: &ReducerContext, player: Identity) -> Result<()> {
    let mut health = api::meter(ctx, player, HEALTH).context("you have no health")?;
    ensure!(health.value < FULL, "you are not hurt");
    api::take_items(ctx, player, "berries", 1)?;
    health.value = FULL.min(health.value + 4);
    api::set_meter(ctx, player, health)
}
