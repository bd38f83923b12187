//! Wolves come to those who are in the dark, nose open any door that is on no claim, and go with the light.

use hexfall_server::Result;
use hexfall_server::api::{self, Entity, Player, Tick};
use hexfall_server::hex::{HexDirection, VoxelCoordinates};
use hexfall_server::spacetimedb::ReducerContext;
use hexfall_server::world::BlockRow;

use crate::{TICK, chunk_id, claims, health, seconds};

const KIND: u16 = 1;
/// A wolf appears so many cells away, and hunts whoever is within the second.
const DISTANCES: [u32; 2] = [14, 24];
const MOST_FOR_ONE_PLAYER: usize = 2;
/// The share of ticks in which one bites, or gets a door open.
const ZEAL: f32 = 0.25;

pub fn prowl(ctx: &ReducerContext, tick: &Tick) -> Result<()> {
    let wolves = Vec::from_iter(tick.entities.iter().filter(|entity| entity.kind == KIND));
    let is_near =
        |wolf: &Entity, player: &Player| wolf.feet.distance_to(player.feet) <= DISTANCES[1];
    let mut steps = Vec::new();
    for wolf in &wolves {
        let near = tick.players.iter().filter(|player| is_near(wolf, player));
        match near.min_by_key(|player| player.feet.distance_to(wolf.feet)) {
            Some(prey) if !is_sunny(ctx, tick.dimension, wolf.feet)? => {
                steps.extend(hunt(ctx, wolf, prey)?.map(|way| (wolf.id, way)));
            }
            _ => api::remove_entity(ctx, wolf.id)?,
        }
    }
    api::step_entities(ctx, tick.dimension, &steps)?;
    let chance = TICK.as_secs_f32() / seconds(ctx, tick.dimension, "wolf_seconds")?;
    for player in tick.players.iter().filter(|_| ctx.random::<f32>() < chance) {
        let has_room =
            wolves.iter().filter(|wolf| is_near(wolf, player)).count() < MOST_FOR_ONE_PLAYER;
        let way = HexDirection::East.rotate(ctx.random::<u8>() % 6);
        let den = (0..DISTANCES[0]).fold(player.feet, |at, _| at.neighbor(way));
        // There may be no land that way yet.
        if has_room
            && is_dark(ctx, tick.dimension, player.feet)?
            && let Ok(wolf) = api::spawn_entity(ctx, tick.dimension, "wolf", den)
        {
            match is_dark(ctx, tick.dimension, wolf.feet)? {
                true => api::play_sound(ctx, tick.dimension, wolf.feet, "howl")?,
                false => api::remove_entity(ctx, wolf.id)?,
            }
        }
    }
    Ok(())
}

/// Bites, or gives the next step.
fn hunt(ctx: &ReducerContext, wolf: &Entity, prey: &Player) -> Result<Option<HexDirection>> {
    let is_keen = ctx.random::<f32>() < ZEAL;
    if wolf.feet.distance_to(prey.feet) <= 1 {
        if is_keen {
            api::play_clip(ctx, wolf.id, "bite")?;
            health::hurt(ctx, prey.id, 2, "The wolves had you")?;
        }
        return Ok(None);
    }
    let price = |block: &BlockRow| (block.name == "wooden_door").then_some(3);
    let path = api::find_path_through(ctx, wolf.id, prey.feet, 120, &price)?;
    if let Some(&(0, door)) = path.obstacles.first()
        && is_keen
        && claims::owner(ctx, chunk_id(wolf.dimension, door)?).is_none()
    {
        api::set_door(ctx, wolf.dimension, door, true)?;
    }
    Ok(path.steps.first().map(|&(way, _)| way))
}

fn is_sunny(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<bool> {
    let is_day = (5.0..20.0).contains(&api::hour(ctx, dimension)?);
    Ok(is_day && api::light_at(ctx, dimension, at)?.sunlight() > 0)
}

fn is_dark(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<bool> {
    Ok(!is_sunny(ctx, dimension, at)? && api::light_at(ctx, dimension, at)?.block_light() < 4)
}
