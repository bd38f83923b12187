//! What each layer of the map shows.

use std::collections::BTreeMap;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, OffsetCoordinates, WorldSize};
use hexfall_worldgen::definition::{AIR, Resource, ResourceType};
use hexfall_worldgen::{Cell, Definition, Filling, Strip, WaterBodyType, ZoningType};

use crate::color::Color;
use crate::relief::{self, lit, sunshine};
use crate::sheet::Sheet;
use crate::surface::{self, Grounds};

/// Rows of cells that are coloured beyond a strip's own, for pixels that straddle its edge.
const OVERLAP: i32 = 3;
/// Colours by height above the sea.
const HEIGHTS: [(f32, u32); 9] = [
    (-40.0, 0x14305c),
    (-1.0, 0x8cc0dc),
    (0.0, 0x4f9455),
    (12.0, 0x8fb865),
    (28.0, 0xe3d98b),
    (50.0, 0xcf9a55),
    (80.0, 0x96583a),
    (120.0, 0xb9aca8),
    (160.0, 0xffffff),
];
/// Land's colour by its distance to water.
const DRYNESS: [(f32, u32); 2] = [(0.0, 0xd5e3cf), (60.0, 0xf1e3c0)];
/// A cave's colour by the depth of its floor.
const DEPTHS: [(f32, u32); 4] = [
    (8.0, 0xf5c431),
    (28.0, 0xd9731f),
    (48.0, 0x93325f),
    (90.0, 0x2a1659),
];
const MOUTH: Color = Color::from_hex(0xff1030);
const POOL: Color = Color::from_hex(0x14c8e6);
const PAPER: Color = Color::from_hex(0xe8e6df);
const PALE_WATER: Color = Color::from_hex(0xbdd5e6);
const START_ZONE: Color = Color::from_hex(0xe6194b);
const FORBIDDEN_ZONE: Color = Color::from_hex(0x404040);
/// How much of the ground a tree or roof hides. Seeing through a little keeps the relief plain.
const COVER: f32 = 0.62;
/// The share of a slope's shading that shows on the water over it.
const WATER_SHADING: f32 = 0.12;

/// What a map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Layer {
    /// Ground, water, roads, trees and structures in their own colours
    #[default]
    Terrain,
    /// Each biome's colour, with the start zone in red and forbidden zones darkened
    Biomes,
    /// Height above and below the sea
    Elevation,
    /// Sea in navy, lakes in cyan, rivers in blue and swamps in green
    Water,
    /// Trees in green, plants in lime, rocks in grey, ore in violet and structures in red
    Resources,
    /// Caves from yellow near the surface to violet deep down, with mouths in red and pools in cyan
    Caves,
}

pub struct Painter {
    grounds: Grounds,
    /// The colour of each block, by id.
    blocks: BTreeMap<u16, Color>,
    layer: Layer,
    /// For each resource id, the cells that it colours, when it faces east.
    marks: BTreeMap<u16, Vec<(HexCoordinates, Color)>>,
}

impl Painter {
    pub fn new(definition: &Definition, layer: Layer) -> Self {
        let marks = definition.resources().iter().map(|resource| {
            let marks = match layer {
                Layer::Terrain => seen_from_above(definition, resource),
                Layer::Resources => footprint(resource),
                _ => Vec::new(),
            };
            (resource.id, marks)
        });
        Self {
            grounds: Grounds::new(definition),
            blocks: definition
                .blocks()
                .iter()
                .map(|block| (block.id, block.color.into()))
                .collect(),
            layer,
            marks: marks.collect(),
        }
    }

    /// The colour of each cell of a strip.
    pub fn paint(&self, strip: &Strip, size: WorldSize) -> Sheet<Color> {
        let cell_at = |cell| strip.cell(cell).unwrap_or(Cell::dry(0));
        let heights = Sheet::new(size, strip, OVERLAP + relief::REACH, |cell| {
            let cell = cell_at(cell);
            f32::from(if cell.water_body_type == WaterBodyType::Sea {
                cell.elevation
            } else {
                cell.surface()
            })
        });
        let marks = match self.layer {
            Layer::Caves => Sheet::new(size, strip, OVERLAP, |cell| cave_color(strip, cell)),
            _ => self.marks(strip, size),
        };
        Sheet::new(size, strip, OVERLAP, |cell: OffsetCoordinates| {
            self.color(
                cell_at(cell),
                self.paving(strip, cell),
                *marks.nearest(cell.row, cell.col),
                sunshine(&heights, cell),
            )
        })
    }

    /// The colour of a top block that is not the biome's own, such as a road's.
    fn paving(&self, strip: &Strip, cell: OffsetCoordinates) -> Option<Color> {
        let top = strip.runs(cell).last()?;
        match top.filling {
            Filling::Rock(block) if top.top == strip.cell(cell)?.elevation => {
                self.blocks.get(&block).copied()
            }
            _ => None,
        }
    }

    fn color(
        &self,
        cell: Cell,
        paving: Option<Color>,
        mark: Option<Color>,
        sunshine: f32,
    ) -> Color {
        let softly_lit = |color, strength: f32| lit(color, 1.0 + (sunshine - 1.0) * strength);
        let height = f32::from(self.grounds.height(cell));
        match self.layer {
            Layer::Terrain if cell.is_wet() => {
                softly_lit(mark.unwrap_or(surface::water(cell)), WATER_SHADING)
            }
            Layer::Terrain => {
                let ground = paving.unwrap_or_else(|| self.grounds.top(cell));
                lit(
                    mark.map_or(ground, |mark| ground.mix(mark, COVER)),
                    sunshine,
                )
            }
            Layer::Biomes => softly_lit(self.biome_color(cell), 0.3),
            Layer::Elevation if height < 0.0 => Color::on_ramp(&HEIGHTS, height),
            Layer::Elevation => softly_lit(Color::on_ramp(&HEIGHTS, height), 0.6),
            Layer::Water => water_color(cell).unwrap_or_else(|| {
                softly_lit(Color::on_ramp(&DRYNESS, cell.distance_to_water.into()), 0.4)
            }),
            Layer::Resources | Layer::Caves if cell.is_wet() => mark.unwrap_or(PALE_WATER),
            Layer::Resources | Layer::Caves => mark.unwrap_or(softly_lit(PAPER, 0.3)),
        }
    }

    fn biome_color(&self, cell: Cell) -> Color {
        let color = self.grounds.biome(cell);
        let color = if cell.is_wet() {
            color.mix(surface::water(cell), 0.85)
        } else {
            color
        };
        match cell.zoning_type {
            ZoningType::Start => START_ZONE,
            ZoningType::Forbidden => color.mix(FORBIDDEN_ZONE, 0.5),
            _ => color,
        }
    }

    fn marks(&self, strip: &Strip, size: WorldSize) -> Sheet<Option<Color>> {
        let mut sheet = Sheet::new(size, strip, OVERLAP, |_| None);
        let row = |dz| (strip.chunks().iter()).map(move |it| it.coordinates.shifted(0, dz));
        let chunks = (-1..=1).flat_map(row);
        for placed in chunks
            .filter_map(|chunk| strip.chunk(chunk))
            .flat_map(|chunk| &chunk.resources)
            .filter(|placed| {
                strip
                    .cell(placed.origin.to_offset())
                    .is_some_and(|cell| placed.y >= cell.elevation.into())
            })
        {
            for &(offset, color) in self
                .marks
                .get(&placed.resource_def_id)
                .into_iter()
                .flatten()
            {
                if let Some(mark) =
                    sheet.get_mut((placed.origin + offset.rotate(placed.facing)).to_offset())
                {
                    *mark = Some(color);
                }
            }
        }
        sheet
    }
}

/// The colour of a cell's highest cave.
fn cave_color(strip: &Strip, cell: OffsetCoordinates) -> Option<Color> {
    let terrain = &strip.chunk(ChunkCoordinates::from_offset(cell, 0))?.terrain;
    let surface = terrain.elevation[cell.cell_index().get()];
    let hollow = terrain.underground.hollows(cell.cell_index()).last()?;
    Some(if hollow.water_level > hollow.floor {
        POOL
    } else if hollow.roof == surface {
        MOUTH
    } else {
        Color::on_ramp(&DEPTHS, f32::from(surface - hollow.floor))
    })
}

fn water_color(cell: Cell) -> Option<Color> {
    let hex = match cell.water_body_type {
        WaterBodyType::Sea => 0x1d3f73,
        WaterBodyType::Lake => 0x2fb3d6,
        WaterBodyType::River => 0x1668e3,
        WaterBodyType::Swamp => 0x3d9470,
        _ => return None,
    };
    Some(Color::from_hex(hex))
}

fn footprint(resource: &Resource) -> Vec<(HexCoordinates, Color)> {
    let color = Color::from_hex(match resource.kind {
        ResourceType::Tree => 0x1b6b34,
        ResourceType::Plant => 0xa3c93a,
        ResourceType::OreDeposit => 0x8a2be2,
        ResourceType::Structure => 0xe6194b,
        _ => 0x5c5c66,
    });
    resource
        .footprint
        .iter()
        .map(|&offset| (offset, color))
        .collect()
}

/// The colour of the highest voxel in each column of a tree or structure. The rest are too small.
fn seen_from_above(definition: &Definition, resource: &Resource) -> Vec<(HexCoordinates, Color)> {
    if !matches!(resource.kind, ResourceType::Tree | ResourceType::Structure) {
        return Vec::new();
    }
    let mut voxels: Vec<_> = resource
        .shape
        .voxels()
        .iter()
        .filter(|voxel| voxel.block != AIR)
        .collect();
    voxels.sort_by_key(|voxel| voxel.y);
    let tops: BTreeMap<_, _> = voxels
        .into_iter()
        .map(|voxel| (voxel.offset, voxel.block))
        .collect();
    let color = |id| {
        definition
            .blocks()
            .iter()
            .find(|block| block.id == id)
            .map(|block| block.color.into())
    };
    tops.into_iter()
        .filter_map(|(offset, block)| Some((offset, color(block)?)))
        .collect()
}
