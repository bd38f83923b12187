//! `hexfall check`: proves a world sound, and prints its statistics and hash.

mod outcome;

use std::io::{self, Write};

use anyhow::bail;
use hexfall_worldgen::check::Checker;

use crate::planning;
use crate::world_source::WorldArgs;
use outcome::Outcome;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let outcome = check_local(&args.world)?;
    let text = if args.json {
        serde_json::to_string_pretty(&outcome)? + "\n"
    } else {
        outcome.to_string()
    };
    let printed = io::stdout().write_all(text.as_bytes());
    let broken: Vec<_> = outcome.broken_rules().collect();
    if !broken.is_empty() {
        bail!(
            "the world is not sound; it breaks these rules: {}",
            broken.join(", ")
        );
    }
    Ok(printed?)
}

fn check_local(world: &WorldArgs) -> anyhow::Result<Outcome> {
    let plan = planning::plan(world.definition()?, world.seed, world.size)?;
    let mut checker = Checker::new(&plan);
    for strip in planning::strips(&plan, "checking") {
        checker.add(&strip);
    }
    Ok(Outcome::new(&plan, checker.finish()))
}
