//! `hexfall preview`: walks a world made locally, with no server.

use crate::game::{self, Local, LocalSky, ScreenArgs};
use crate::world_source::WorldArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,

    /// The time of day to start at, from 0 to 24
    #[arg(long, default_value_t = 9.0, value_parser = up_to::<24>)]
    hour: f32,

    /// The rain's strength, from 0 to 1 [default: the definition's changing weather]
    #[arg(long, value_name = "STRENGTH", value_parser = up_to::<1>)]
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

fn up_to<const MOST: u8>(text: &str) -> Result<f32, String> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| (0.0..=f32::from(MOST)).contains(number));
    number.ok_or_else(|| format!("it must be a number from 0 to {MOST}"))
}
