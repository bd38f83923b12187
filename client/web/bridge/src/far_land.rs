//! The worker's tiles of the overview, and what is left to draw of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall_hex::{CellIndex, ChunkCoordinates, WorldSize};
use hexfall_mesh::{Horizon, Top};
use hexfall_wire::{Tile, Topic};
use hexfall_world::Catalog;
use hexfall_worldgen::Overview;
use serde::Serialize;

use crate::packing::{Packed, Packer};

/// A tile that is farther than each of these, in cells, is drawn from half as many samples each way.
const COARSER_BEYOND: [f64; 2] = [140.0, 420.0];

pub struct FarLand {
    horizon: Horizon,
    size: WorldSize,
    tiles: BTreeMap<Tile, Overview>,
    /// The stride at which each tile was last drawn. One that is due has none.
    drawn: BTreeMap<Tile, i32>,
    gone: Vec<Tile>,
    /// Those of the whole world's map, and whether any has come since it was last painted.
    map_tiles: BTreeSet<Tile>,
    is_map_due: bool,
}

#[derive(Serialize)]
pub struct Sheet {
    topic: u64,
    sheet: Option<Packed>,
}

#[derive(Serialize)]
pub struct WorldMap {
    width: i32,
    height: i32,
    step: i32,
    #[serde(with = "serde_bytes")]
    rgba: Vec<u8>,
}

impl FarLand {
    pub fn new(catalog: &Arc<Catalog>, dimension: u32, size: WorldSize) -> Self {
        Self {
            horizon: Horizon::new(catalog, size),
            size,
            tiles: BTreeMap::new(),
            drawn: BTreeMap::new(),
            gone: Vec::new(),
            map_tiles: Tile::map(dimension, size).collect(),
            is_map_due: false,
        }
    }

    pub fn set_catalog(&mut self, catalog: &Arc<Catalog>) {
        (self.horizon, self.is_map_due) = (Horizon::new(catalog, self.size), true);
        self.drawn.clear();
    }

    /// Takes a tile, or forgets it. Says whether that changes anything.
    pub fn set(&mut self, tile: Tile, overview: Option<Overview>) -> bool {
        if self.tiles.get(&tile) == overview.as_ref() {
            return false;
        }
        self.is_map_due |= overview.is_some() && self.map_tiles.contains(&tile);
        self.drawn.remove(&tile);
        match overview {
            Some(overview) => drop(self.tiles.insert(tile, overview)),
            None => self.gone.extend(self.tiles.remove(&tile).map(|_| tile)),
        }
        true
    }

    /// Has the tile of `chunk` drawn again.
    pub fn redraw(&mut self, chunk: ChunkCoordinates) {
        self.drawn.remove(&Tile::of(chunk));
    }

    pub fn tops(&self, chunk: ChunkCoordinates) -> Vec<Top> {
        let tile = self
            .tiles
            .get(&Tile::of(chunk))
            .filter(|_| self.size.contains_chunk(chunk));
        tile.map(|tile| self.horizon.tops(tile, chunk))
            .unwrap_or_default()
    }

    /// The sheets that have changed for a viewer in `centre`, with holes for the chunks that are `detailed`.
    pub fn take_sheets(
        &mut self,
        centre: ChunkCoordinates,
        detailed: &BTreeSet<ChunkCoordinates>,
        packer: &mut Packer,
    ) -> Vec<Sheet> {
        let sheet = |tile, sheet| Sheet {
            topic: Topic::Horizon(tile).key(),
            sheet,
        };
        let mut sheets = Vec::from_iter(self.gone.drain(..).map(|tile| sheet(tile, None)));
        for (&tile, overview) in self.tiles.iter().filter(|(tile, _)| tile.is_finest()) {
            let distance = tile.distance_to(centre.offset_at(CellIndex::from_row_col(16, 16)));
            let stride = 1
                << COARSER_BEYOND
                    .iter()
                    .filter(|&&limit| distance > limit)
                    .count();
            if self.drawn.insert(tile, stride) != Some(stride) {
                let is_detailed = |cell| {
                    detailed.contains(&ChunkCoordinates::from_offset(cell, centre.dimension))
                };
                sheets.push(sheet(
                    tile,
                    packer.surface(&self.horizon.mesh(overview, stride, is_detailed)),
                ));
            }
        }
        sheets
    }

    /// The whole world from above, lit from the north-west, if more of it has come.
    pub fn take_map(&mut self) -> Option<WorldMap> {
        let step = self
            .map_tiles
            .first()
            .filter(|_| std::mem::take(&mut self.is_map_due))?
            .step();
        let [width, height] = [self.size.cols(), self.size.rows()].map(|cells| cells / step);
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        let mut paint = |col: i32, row: i32, [red, green, blue]: [u8; 3]| {
            if col / step < width && row / step < height {
                pixels[(row / step * width + col / step) as usize] = [red, green, blue, u8::MAX];
            }
        };
        for tile in self
            .map_tiles
            .iter()
            .filter_map(|tile| self.tiles.get(tile))
        {
            for (col, row) in (0..Overview::SQUARES.pow(2))
                .map(|n| (n % Overview::SQUARES, n / Overview::SQUARES))
            {
                let (sample, cell) = (tile.sample(col, row), tile.cell(col, row));
                let rise =
                    f32::from(sample.water_level - tile.sample(col - 1, row - 1).water_level)
                        / step as f32;
                let shade = 1.05 + (rise * 0.25).clamp(-0.3, 0.25);
                paint(
                    cell.col,
                    cell.row,
                    self.horizon
                        .top(sample)
                        .color
                        .map(|part| (f32::from(part) * shade) as u8),
                );
            }
            for (building, roof) in tile
                .buildings
                .iter()
                .filter_map(|it| Some((it, self.horizon.roof(it)?)))
            {
                let cell = building.origin.to_hex().to_offset();
                paint(cell.col, cell.row, roof);
            }
        }
        Some(WorldMap {
            width,
            height,
            step,
            rgba: pixels.into_flattened(),
        })
    }

    /// Whether any of its water is at the level of the sea.
    pub fn has_sea(overview: &Overview, sea_level: i16) -> bool {
        (overview.samples.iter())
            .any(|sample| sample.water_level == sea_level && sample.elevation < sea_level)
    }
}
