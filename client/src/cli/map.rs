//! `hexfall map`: draws a world from above.

mod names;

use std::io::Cursor;
use std::path::PathBuf;

use hexfall_map::{self as map, Layer, Picture};
use hexfall_project::has_extension;
use image::{ColorType, ImageFormat};

use super::database_args::DatabaseArgs;
use crate::output::{make_folder_of, report, save};
use crate::world_source::WorldArgs;

#[derive(clap::Args)]
#[command(
    after_help = "With --server, --database or --dimension, it draws the database's world, with what players have built."
)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The PNG file to write
    #[arg(short, long, default_value = "map.png", value_name = "FILE", value_parser = png_file)]
    output: PathBuf,
    /// What to show
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    layer: Layer,
    /// Pixels on the picture's longer side [default: 2 a cell, within 1024 to 4096]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(16..=i64::from(map::MAX_SIDE)))]
    pixels: Option<u32>,
    /// Leave the names of places off the terrain
    #[arg(long)]
    no_names: bool,
    #[command(flatten)]
    database: DatabaseArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut subject = args.database.or_local(&args.world)?;
    // A large map takes a while, so a folder that cannot be made is found out first.
    make_folder_of(&args.output)?;
    let (mut picture, _) = subject.read("drawing", |plan, strips| {
        map::draw(plan, strips, args.layer, args.pixels)
    })?;
    if args.layer == Layer::Terrain && !args.no_names {
        names::write(&mut picture, &subject.plan)?;
    }
    let Picture {
        width, height, rgb, ..
    } = picture;
    let mut png = Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut png,
        &rgb,
        width,
        height,
        ColorType::Rgb8,
        ImageFormat::Png,
    )?;
    save(&args.output, png.get_ref())?;

    let shown = args.output.display();
    report(&format!("Wrote {shown}, {width} x {height} pixels"))
}

fn png_file(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|file| has_extension(file, "png"))
        .ok_or("the name must end in .png")
}
