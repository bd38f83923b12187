//! `hexfall preview`: walks a world made locally, with no server.

use super::number::between;
use crate::game::{self, Local, LocalSky, ScreenArgs};
use crate::world_source::WorldArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,

    /// The time of day to start at, from 0 to 24
    #[arg(long, default_value_t = 9.0, value_parser = between(0.0, 24.0))]
    hour: f32,

    /// The rain's strength, from 0 to 1 [default: the definition's changing weather]
    #[arg(long, value_name = "STRENGTH", value_parser = between(0.0, 1.0))]
    rain: Option<f32>,

    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(
    Args {
        world,
        hour,
        rain,
        screen,
    }: Args,
) -> anyhow::Result<()> {
    game::run(Local::open(world, LocalSky { hour, rain })?, &screen)
}
