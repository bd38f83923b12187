//! `hexfall export`: writes a world for other engines.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use hexfall_hex::ChunkCoordinates;
use hexfall_project::has_extension;
use hexfall_world::{MemoryWorld, WorldStore};

use super::area::{Area, Location};
use super::database_args::DatabaseArgs;
use crate::output::{make_folder_of, report};
use crate::world_source::WorldArgs;
use crate::{export, planning};

const USUAL_RADIUS: u16 = 1;

#[derive(clap::Args)]
#[command(
    after_help = "With --server, --database or --dimension, it exports the database's world, with what players have built."
)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The folder to write to, in place of any earlier export. A mesh may also go to a .glb or .gltf file
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// What to write [default: gltf for a .glb or .gltf file, and otherwise images]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The middle of a mesh, in axial coordinates: X,Z [default: the start zone]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<Location>,
    /// The chunks of a mesh on each side of its middle one, from 0 to 8 [default: 1]
    #[arg(long, value_name = "CHUNKS", value_parser = clap::value_parser!(u16).range(..=8))]
    radius: Option<u16>,
    #[command(flatten)]
    database: DatabaseArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The whole world as height maps, images and JSON
    Images,
    /// A part of it as a lit mesh
    Gltf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let is_mesh_file = ["glb", "gltf"]
        .iter()
        .any(|ending| has_extension(&args.output, ending));
    match (args.format, is_mesh_file) {
        (None | Some(Format::Gltf), true) => write_mesh(&args, &args.output),
        (Some(Format::Gltf), false) => write_mesh(&args, &args.output.join("world.glb")),
        _ => write_images(&args),
    }
}

fn write_images(args: &Args) -> anyhow::Result<()> {
    ensure!(
        args.at.is_none() && args.radius.is_none(),
        "images show the whole world; --at and --radius are for --format gltf"
    );
    let mut subject = args.database.or_local(&args.world)?;
    let resources = export::write(&mut subject, &args.output)?;
    let size = subject.plan.recipe().size();
    let (cols, rows, folder) = (size.cols(), size.rows(), args.output.display());
    report(&format!(
        "Wrote {cols} x {rows} cells and {resources} resources to {folder}"
    ))
}

fn write_mesh(args: &Args, file: &Path) -> anyhow::Result<()> {
    let radius = args.radius.unwrap_or(USUAL_RADIUS);
    // Shapes reach in from the chunks beyond, and the light of a large one from two chunks away.
    let area = Area {
        place: args.at,
        radius: radius + 2,
    };
    let write = |world: &MemoryWorld, middle: Location| {
        make_folder_of(file)?;
        let middle = ChunkCoordinates::from_hex(middle.hex, world.dimension());
        let triangles = export::gltf::write(world, middle, radius, file)?;
        report(&format!(
            "Wrote {triangles} triangles to {}",
            file.display()
        ))
    };
    if args.database.is_given() {
        let mut remote = args.database.open()?;
        let (middle, chunks) = area.locate(remote.start(), remote.size(), remote.params().id)?;
        remote.load(&chunks)?;
        return write(remote.memory(), middle);
    }
    let plan = planning::plan(args.world.recipe()?)?;
    let (middle, chunks) = area.locate(plan.start(), plan.recipe().size(), 0)?;
    write(&planning::lit_world(&plan, &chunks)?, middle)
}
