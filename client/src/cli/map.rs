//! `hexfall map`: draws a world from above.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use image::ImageFormat;

use crate::map::{self, Layer};
use crate::planning;
use crate::text::printable;
use crate::world_source::WorldArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The PNG file to write
    #[arg(short, long, default_value = "map.png", value_name = "FILE")]
    output: PathBuf,
    /// What to show
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    layer: Layer,
    /// Pixels on the picture's longer side [default: 2 a cell, within 1024 to 4096]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(16..=i64::from(map::MAX_SIDE)))]
    pixels: Option<u32>,
}

pub fn run(
    Args {
        world,
        output,
        layer,
        pixels,
    }: Args,
) -> anyhow::Result<()> {
    let shown = output.display();
    // A large map takes a while, so mistakes in the file's name are caught first.
    if output
        .extension()
        .is_none_or(|extension| !extension.eq_ignore_ascii_case("png"))
    {
        bail!("a map is a PNG, so {shown} must end in .png");
    }
    let definition = world.definition()?;
    if let Some(folder) = output.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder of {shown}"))?;
    }

    let plan = planning::plan(definition.clone(), world.seed, world.size)?;
    let picture = map::draw(
        &definition,
        world.size,
        planning::strips(&plan, "drawing"),
        layer,
        pixels,
    );
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    fs::write(&output, png.into_inner()).with_context(|| format!("cannot write {shown}"))?;

    let (width, height) = picture.dimensions();
    writeln!(
        io::stdout(),
        "Wrote {}, {width} x {height} pixels",
        printable(&shown.to_string())
    )?;
    Ok(())
}
