//! Each village has a trader, who comes when somebody is first near, and whose wares are a panel.

use hexfall_server::Result;
use hexfall_server::anyhow::Context;
use hexfall_server::api::{self, Panel, Press, Target, Tick};
use hexfall_server::hex::{HexCoordinates, VoxelCoordinates};
use hexfall_server::spacetimedb::{Identity, ReducerContext};

use crate::goals::{self, Goal};

const KIND: u16 = 2;
/// A tick has every entity that is this near to a player.
const CALLING_DISTANCE: u32 = 40;
/// From the well in the middle.
const STALL: HexCoordinates = HexCoordinates::new(3, 0);

/// What is sold and how many, and what that costs.
const WARES: [(&str, u64, &str, u64); 4] = [
    ("arrow", 8, "wood", 2),
    ("venison", 1, "antler", 1),
    ("iron", 2, "pelt", 1),
    ("bow", 1, "gold", 1),
];

pub fn attend(ctx: &ReducerContext, tick: &Tick) -> Result<()> {
    let places = api::places(ctx, tick.dimension);
    for village in places.iter().filter(|it| it.settlement.is_some()) {
        let is_near =
            |feet: VoxelCoordinates| feet.to_hex().distance_to(village.cell) <= CALLING_DISTANCE;
        let mut traders = tick.entities.iter().filter(|it| it.kind == KIND);
        // Its chunk may not be generated yet.
        if tick.players.iter().any(|player| is_near(player.feet))
            && !traders.any(|trader| is_near(trader.feet))
            && let Ok(column) = api::column(ctx, tick.dimension, village.cell + STALL)
        {
            let trader = api::spawn_entity(ctx, tick.dimension, "trader", column.top)?;
            api::set_entity_name(ctx, trader.id, Some("Trader"))?;
        }
    }
    Ok(())
}

pub fn greet(ctx: &ReducerContext, player: Identity, trader: u64) -> Result<()> {
    let mut panel = Panel::new("wares", "Trader").text("Fair prices, and no credit.");
    for (ware, amount, coin, price) in WARES {
        let label = format!("Buy for {price} {coin}");
        panel = panel.item(ware, amount).button(ware, &label);
    }
    api::play_clip(ctx, trader, "wave")?;
    api::show_panel(ctx, player, panel.beside(Target::Entity(trader)))
}

pub fn sell(ctx: &ReducerContext, press: &Press) -> Result<()> {
    let sold = WARES.into_iter().find(|ware| ware.0 == press.button);
    let (ware, amount, coin, price) = sold.context("that is not for sale")?;
    api::take_items(ctx, press.by, coin, price)?;
    api::give_items(ctx, press.by, ware, amount)?;
    goals::reach(ctx, press.by, Goal::Trade)
}
