//! `hexfall map`: draws a world from above.

use std::io::Cursor;
use std::path::PathBuf;

use hexfall_map::{self as map, Layer, Picture};
use image::{ColorType, ImageFormat};

use crate::output::{has_extension, make_folder_of, report, save};
use crate::planning;
use crate::world_source::WorldArgs;

#[derive(clap::Args)]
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
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let world = &args.world;
    let definition = world.definition()?;
    // A large map takes a while, so a folder that cannot be made is found out first.
    make_folder_of(&args.output)?;
    let plan = planning::plan(definition.clone(), world.seed, world.size)?;
    let strips = planning::strips(&plan, "drawing");
    let Picture { width, height, rgb } =
        map::draw(&definition, world.size, strips, args.layer, args.pixels);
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
