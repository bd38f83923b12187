//! A hand, a sword and a bow. An animal's bar is all the state there is.

use hexfall_server::Result;
use hexfall_server::api::{self, Action, Aimed, Meter};
use hexfall_server::hex::HexDirection;
use hexfall_server::spacetimedb::ReducerContext;

use crate::goals::{self, Goal};

const ANIMAL_HEALTH: u32 = 10;
/// A bow's range is its arrows'. As a club it reaches no further than a hand.
const ARMS_LENGTH: u32 = 5;

pub fn strike(ctx: &ReducerContext, action: &Action) -> Result<()> {
    let feet = api::player(ctx, action.by)?.feet;
    match (&action.aimed, action.item) {
        (_, Some("sword")) => wound(ctx, action, 4),
        (Aimed::Entity(far, _), Some("bow")) if far.feet.distance_to(feet) > ARMS_LENGTH => Ok(()),
        _ => wound(ctx, action, 1),
    }
}

pub fn shoot(ctx: &ReducerContext, action: &Action) -> Result<()> {
    api::take_items(ctx, action.by, "arrow", 1)?;
    wound(ctx, action, 5)
}

fn wound(ctx: &ReducerContext, action: &Action, damage: u32) -> Result<()> {
    let Aimed::Entity(animal, kind) = action.aimed else {
        return Ok(());
    };
    let prize = match kind.name.as_str() {
        "deer" => "venison",
        "wolf" => "pelt",
        _ => return Ok(()),
    };
    let unhurt = Meter::full("health", ANIMAL_HEALTH, 0xe0_48_48);
    let mut health = api::entity_meter(ctx, animal.id).unwrap_or(unhurt);
    health.value = health.value.saturating_sub(damage);
    if health.value > 0 {
        let from = api::player(ctx, action.by)?.feet;
        let away = HexDirection::all()
            .into_iter()
            .max_by_key(|&way| animal.feet.neighbor(way).distance_to(from));
        api::push_entity(ctx, animal.id, away.unwrap_or_default(), 1)?;
        return api::set_entity_meter(ctx, animal.id, Some(health));
    }
    api::remove_entity(ctx, animal.id)?;
    if kind.name == "wolf" {
        goals::reach(ctx, action.by, Goal::Wolf)?;
    }
    api::give_items(ctx, action.by, prize, 1)
}
