//! A world as files that other engines can import.
//!
//! Each image has one pixel per cell, at its offset column and row.

pub mod gltf;
mod json;
mod raw;

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;

use anyhow::Context;
use hexfall_hex::CellIndex;
use hexfall_worldgen::Chunk;
use hexfall_worldgen::definition::elevations_png;
use hexfall_worldgen::definition::limits::MIN_ELEVATION;
use image::{GrayImage, ImageBuffer, ImageFormat, ImageResult, Luma};

use crate::output::{cannot_write, save};
use crate::stored_world::Subject;

/// Added to every height, so that the lowest possible ground is pixel value 0.
const HEIGHT_OFFSET: i16 = -MIN_ELEVATION;

type HeightImage = ImageBuffer<Luma<u16>, Vec<u16>>;

/// Where an export is made, inside its folder. One that was interrupted leaves it for the next.
const DRAFT: &str = ".hexfall-draft";

/// An export's files. The summary is the first to go and the last to come.
const FILES: [&str; 8] = [
    "world.json",
    "resources.json",
    "edits.json",
    "height.raw",
    "height.png",
    "water_level.png",
    "water.png",
    "biome.png",
];

/// Writes the whole world into `folder`, and gives the number of resources. An earlier export
/// there stays until all of this one is on the disk, and the two are never mixed.
pub fn write(subject: &mut Subject, folder: &Path) -> anyhow::Result<u64> {
    let draft = folder.join(DRAFT);
    fs::create_dir_all(&draft)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let outcome = write_files(subject, &draft).and_then(|resources| {
        replace(&draft, folder).with_context(|| cannot_write(folder))?;
        Ok(resources)
    });
    // The outcome matters more than a draft that could not be cleared.
    let _ = fs::remove_dir_all(&draft);
    outcome
}

fn replace(draft: &Path, folder: &Path) -> io::Result<()> {
    if let Some(name) = FILES.iter().find(|name| folder.join(name).is_dir()) {
        return Err(io::Error::other(format!("its {name} is a folder")));
    }
    for name in FILES {
        match fs::remove_file(folder.join(name)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    let mut files = FILES.iter().rev();
    files.try_for_each(|name| fs::rename(draft.join(name), folder.join(name)))
}

fn write_files(subject: &mut Subject, folder: &Path) -> anyhow::Result<u64> {
    let size = subject.plan.recipe().size();
    let mut images = Images::new(size.cols() as u32, size.rows() as u32);
    let mut resources = json::ResourceList::create(folder.join("resources.json"))?;
    let (outcome, edits) = subject.read("exporting", |plan, strips| -> anyhow::Result<()> {
        for strip in strips {
            for chunk in strip.chunks() {
                images.draw(chunk);
                resources.add(chunk, plan.recipe().definition())?;
            }
        }
        Ok(())
    })?;
    outcome?;
    images.save(folder, subject.plan.recipe().definition().land().sea_level)?;
    let scale = raw::write(&images.height, &folder.join("height.raw"))?;
    json::write_edits(&edits, &folder.join("edits.json"))?;
    json::write_summary(&subject.plan, &scale, &folder.join("world.json"))?;
    resources.finish()
}

struct Images {
    height: HeightImage,
    water_level: HeightImage,
    water: GrayImage,
    biome: GrayImage,
}

impl Images {
    fn new(cols: u32, rows: u32) -> Self {
        Self {
            height: HeightImage::new(cols, rows),
            water_level: HeightImage::new(cols, rows),
            water: GrayImage::new(cols, rows),
            biome: GrayImage::new(cols, rows),
        }
    }

    fn draw(&mut self, chunk: &Chunk) {
        let pixel = |height: i16| Luma([height.saturating_add(HEIGHT_OFFSET) as u16]);
        for index in CellIndex::all() {
            let (cell, offset) = (
                chunk.terrain.cell(index),
                chunk.coordinates.offset_at(index),
            );
            let place = (offset.col as u32, offset.row as u32);
            self.height[place] = pixel(cell.elevation);
            self.water_level[place] = if cell.is_wet() {
                pixel(cell.water_level)
            } else {
                Luma([0])
            };
            self.water[place] = Luma([cell.water_body_type.to_code()]);
            self.biome[place] = Luma([cell.biome_id as u8]);
        }
    }

    fn save(&self, folder: &Path, sea_level: i16) -> anyhow::Result<()> {
        let heights = elevations_png(self.height.width(), &self.height, sea_level)?;
        save(&folder.join("height.png"), &heights)?;
        let save = |name: &str, encode: &dyn Fn(&mut Cursor<Vec<u8>>) -> ImageResult<()>| {
            let mut png = Cursor::new(Vec::new());
            encode(&mut png)?;
            save(&folder.join(name), png.get_ref())
        };
        let format = ImageFormat::Png;
        save("water_level.png", &|png| {
            self.water_level.write_to(png, format)
        })?;
        save("water.png", &|png| self.water.write_to(png, format))?;
        save("biome.png", &|png| self.biome.write_to(png, format))
    }
}
