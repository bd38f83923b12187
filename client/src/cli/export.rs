//! `hexfall export`: writes a world as images and JSON, for other engines.

use std::path::PathBuf;

use crate::output::report;
use crate::world_source::WorldArgs;
use crate::{export, planning};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The folder to write to. Files of an earlier export in it are replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(Args { world, output }: Args) -> anyhow::Result<()> {
    let plan = planning::plan(world.definition()?, world.seed, world.size)?;
    let resources = export::write(&plan, &output)?;
    let (cols, rows, folder) = (world.size.cols(), world.size.rows(), output.display());
    report(&format!(
        "Wrote {cols} x {rows} cells and {resources} resources to {folder}"
    ))
}
