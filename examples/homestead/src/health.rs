//! Health: falls and wolves cost some, and food brings it back. The meter is all the state there is.

use hexfall_server::Result;
use hexfall_server::anyhow::{Context, ensure};
use hexfall_server::api::{self, Action, Meter, Move};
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
    let damage = fall.fallen - SAFE_FALL;
    hurt(ctx, fall.player, damage, "You fell too far")
}

pub fn hurt(ctx: &ReducerContext, player: Identity, damage: u32, cause: &str) -> Result<()> {
    let mut health = api::meter(ctx, player, HEALTH).context("you have no health")?;
    health.value = health.value.saturating_sub(damage);
    if health.value > 0 {
        return api::set_meter(ctx, player, health);
    }
    api::tell(ctx, player, &format!("{cause}, and woke at the start."))?;
    api::teleport_to_start(ctx, player, ISLAND)?;
    restore(ctx, player)
}

/// Eats one of what they hold.
pub fn eat(ctx: &ReducerContext, action: &Action, food: &str) -> Result<()> {
    let definition = api::definition(ctx, action.dimension)?;
    let item = definition.item(food).context("that is no food")?;
    let heals = item.properties.get("heals").context("that is no food")?;
    let mut health = api::meter(ctx, action.by, HEALTH).context("you have no health")?;
    ensure!(health.value < FULL, "you are not hurt");
    api::take_items(ctx, action.by, food, 1)?;
    health.value = FULL.min(health.value + heals.parse::<u32>()?);
    api::set_meter(ctx, action.by, health)
}
