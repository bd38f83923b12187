//! A world as files that other engines can import.
//!
//! Each image has one pixel per cell, at its offset column and row.

mod json;

use std::fs;
use std::path::Path;

use anyhow::Context;
use hexfall_hex::CellIndex;
use hexfall_worldgen::definition::limits::MIN_ELEVATION;
use hexfall_worldgen::{Chunk, Plan};
use image::{GrayImage, ImageBuffer, ImageResult, Luma};

use crate::planning;

/// Added to every height, so that the lowest possible ground is pixel value 0.
const HEIGHT_OFFSET: i16 = -MIN_ELEVATION;

type HeightImage = ImageBuffer<Luma<u16>, Vec<u16>>;

/// Writes the whole world into `folder`, and gives the number of resources.
pub fn write(plan: &Plan, folder: &Path) -> anyhow::Result<u64> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let size = plan.recipe().size();
    let mut images = Images::new(size.cols() as u32, size.rows() as u32);
    let mut resources = json::ResourceList::create(folder.join("resources.json"))?;
    for strip in planning::strips(plan, "exporting") {
        for chunk in strip.chunks() {
            images.draw(chunk);
            resources.add(chunk, plan.recipe().definition())?;
        }
    }
    images.save(folder)?;
    json::write_summary(plan, &folder.join("world.json"))?;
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
        let pixel = |height: i16| Luma([(height + HEIGHT_OFFSET) as u16]);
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

    fn save(&self, folder: &Path) -> anyhow::Result<()> {
        let save = |name: &str, save: &dyn Fn(&Path) -> ImageResult<()>| {
            let path = folder.join(name);
            save(&path).with_context(|| cannot_write(&path))
        };
        save("height.png", &|path| self.height.save(path))?;
        save("water_level.png", &|path| self.water_level.save(path))?;
        save("water.png", &|path| self.water.save(path))?;
        save("biome.png", &|path| self.biome.save(path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
