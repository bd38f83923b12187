//! A part that is given voxel by voxel: as a MagicaVoxel file, or as layers of characters.
//!
//! Each column of its square grid becomes one cell, with its rows running east. So a wall stays
//! closed and a passage stays open.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{HexCoordinates, OffsetCoordinates};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Extent, Workshop, scaling, vox};
use crate::definition::grid::Grid;
use crate::definition::legend::{Legend, letter};
use crate::definition::limits::SHAPE_DEPTH;
use crate::definition::offsets::{read_offset, steps_from_origin};
use crate::definition::{Block, Result, Table, Value, files};

const EMPTY: char = '.';

/// Blocks by layer from the bottom, row from the north and column from the west.
pub type Voxels = BTreeMap<[i32; 3], u16>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Model {
    /// Each coordinate starts at 0.
    voxels: Voxels,
    /// The cell of its middle, and the height of its lowest layer.
    at: HexCoordinates,
    y: i32,
    /// The voxels of height that each layer takes.
    stretch: i32,
}

impl Model {
    pub fn read(
        value: &Value,
        table: &mut Table,
        workshop: &mut Workshop,
        extent: Extent,
    ) -> Result<Self> {
        let legend = Legend::read(table, |block| Ok(Block::find(workshop.blocks, block)?.id))?;
        let legend = legend.unwrap_or_default();
        let is_file = files::is_name(value, &["vox"]);
        let voxels: Voxels = if is_file {
            let colors = files::read(value, workshop.files, |bytes| vox::decode(&bytes))?;
            let mut blocks = legend.colors;
            for color in BTreeSet::from_iter(colors.values().copied()) {
                if let Entry::Vacant(place) = blocks.entry(color) {
                    place.insert(
                        Block::of_color(workshop.blocks, color)
                            .map_err(|fault| value.error(fault))?,
                    );
                }
            }
            colors
                .into_iter()
                .map(|(place, color)| (place, blocks[&color]))
                .collect()
        } else if value.is_list() {
            read_layers(value, &legend, extent)?
        } else {
            return Err(value.must_be("a .vox file's name, or a list of layers"));
        };
        let first = |axis: usize| voxels.keys().map(|place| place[axis]).min();
        let (Some(bottom), Some(north), Some(west)) = (first(0), first(1), first(2)) else {
            return Err(value.error("has no voxels"));
        };
        let from_corner = |([y, row, col], block): ([i32; 3], u16)| {
            ([y - bottom, row - north, col - west], block)
        };
        let whole: Voxels = voxels.into_iter().map(from_corner).collect();
        let at = table.optional("at", |at| read_offset(at, extent.reach))?;
        let y = table.number("y", 0, -SHAPE_DEPTH..=extent.height - 1)?;
        let stretch = table.number("stretch", 1, 1..=4)?;
        let placed = |voxels| Self {
            voxels,
            at: at.unwrap_or_default(),
            y,
            stretch,
        };
        let scale = table.number("scale", 1.0, 0.01..=1.0)?;
        let model = placed(scaling::shrink(&whole, scale));
        // Layers may have air that cuts other parts away, so they are counted with the whole shape.
        let Some(excess) = model.excess(extent, is_file) else {
            return Ok(model);
        };
        let fits = |scale| {
            placed(scaling::outline(&whole, scale))
                .excess(extent, true)
                .is_none()
        };
        Err(value.error(match scaling::fitting(scale, fits) {
            Some(scale) => format!("{excess}. It fits with `scale = {scale}`"),
            None => excess,
        }))
    }

    /// How it is too large, if it is.
    fn excess(&self, extent: Extent, is_counted: bool) -> Option<String> {
        let reach = self
            .voxels()
            .map(|voxel| steps_from_origin(voxel.0))
            .max()?;
        let top = self.y + self.size()[0] * self.stretch;
        let count = self.voxels.len() * self.stretch as usize;
        if reach > extent.reach as u32 {
            Some(format!(
                "reaches {reach} cells sideways; the limit is {}",
                extent.reach
            ))
        } else if top > extent.height {
            Some(format!(
                "stands {top} voxels high; the limit is {}",
                extent.height
            ))
        } else {
            (is_counted && count > extent.voxels)
                .then(|| format!("has {count} voxels; the limit is {}", extent.voxels))
        }
    }

    pub fn voxels(&self) -> impl Iterator<Item = (HexCoordinates, i32, u16)> {
        let [_, rows, cols] = self.size();
        self.voxels
            .iter()
            .flat_map(move |(&[layer, row, col], &block)| {
                let cell =
                    self.at + OffsetCoordinates::new(row - rows / 2, col - cols / 2).to_hex();
                let bottom = self.y + layer * self.stretch;
                (bottom..bottom + self.stretch).map(move |y| (cell, y, block))
            })
    }

    /// Its layers, rows and columns.
    pub fn size(&self) -> [i32; 3] {
        [0, 1, 2].map(|axis| {
            self.voxels
                .keys()
                .map(|place| place[axis] + 1)
                .max()
                .unwrap_or(0)
        })
    }
}

fn read_layers(value: &Value, legend: &Legend, extent: Extent) -> Result<Voxels> {
    let mut voxels = Voxels::new();
    for (y, layer) in (0..).zip(value.list((extent.height + SHAPE_DEPTH) as usize)?) {
        let grid = Grid::read(&layer, |character| {
            match legend.characters.get(&character) {
                None if character != EMPTY => {
                    Err(format!("is neither `{EMPTY}` nor in the `legend`"))
                }
                block => Ok(block.copied()),
            }
        })?;
        for (row, blocks) in (0..).zip(grid.rows()) {
            voxels.extend(
                (0..)
                    .zip(blocks)
                    .filter_map(|(col, block)| Some(([y, row, col], block?))),
            );
        }
    }
    Ok(voxels)
}

impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let blocks = BTreeSet::from_iter(self.voxels.values());
        let letters = BTreeMap::from_iter(blocks.into_iter().zip((0..).map(letter)));
        let [layers, rows, cols] = self.size();
        let character = |place| {
            self.voxels
                .get(&place)
                .map_or(EMPTY, |block| letters[block])
        };
        let row = |y, row| {
            (0..cols)
                .map(move |col| character([y, row, col]))
                .chain(['\n'])
        };
        let layers =
            (0..layers).map(|y| String::from_iter((0..rows).flat_map(|number| row(y, number))));
        let legend = letters
            .iter()
            .map(|(block, letter)| (letter.to_string(), block));

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("model", &Vec::from_iter(layers))?;
        map.serialize_entry("legend", &BTreeMap::from_iter(legend))?;
        map.serialize_entry("at", &[self.at.x, self.at.z])?;
        map.serialize_entry("y", &self.y)?;
        map.serialize_entry("stretch", &self.stretch)?;
        map.end()
    }
}
