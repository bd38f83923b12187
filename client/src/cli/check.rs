//! `hexfall check`: proves a world sound, and prints its statistics and hash.

mod feed;
mod light;
mod outcome;
mod rule;
mod server;
mod stored;

use std::io::{self, Write};

use anyhow::bail;
use hexfall_worldgen::check::Checker;

use super::database_args::DatabaseArgs;
use crate::planning;
use crate::world_source::WorldArgs;
use light::LocalLight;
use outcome::Outcome;
use server::ServerCheck;

#[derive(clap::Args)]
#[command(after_help = "With --server, --database or --dimension, it checks the database.")]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    database: DatabaseArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let outcome = match args.database.is_given() {
        true => check_database(&args.database)?,
        false => check_local(&args.world)?,
    };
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
    let recipe = world.recipe()?;
    recipe.definition().check_new_world()?;
    let plan = planning::plan(recipe)?;
    plan.check_new_world(0..u32::MAX)?;
    let (mut checker, mut light) = (Checker::new(&plan), LocalLight::new(&plan));
    for strip in planning::strips(&plan, "checking") {
        checker.add(&strip);
        light.add(&strip)?;
    }
    Ok(light.finish(Outcome::new(&plan, checker.finish())))
}

fn check_database(database: &DatabaseArgs) -> anyhow::Result<Outcome> {
    let (mut stored, plan) = ServerCheck::new(database.open()?)?;
    let mut checker = Checker::new(&plan);
    for strip in planning::strips(&plan, "checking") {
        checker.add(&strip);
        stored.add(&strip)?;
    }
    Ok(stored.finish(Outcome::new(&plan, checker.finish())))
}
