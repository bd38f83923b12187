//! The true colours of ground and water.

use std::collections::BTreeMap;

use hexfall_worldgen::definition::{Biome, Block, Ground, Interval};
use hexfall_worldgen::{Cell, Definition, WaterBodyType};

use crate::color::Color;

/// Water's colour by its depth.
const SEA: [(f32, u32); 5] = [
    (1.0, 0x6fc3c6),
    (3.0, 0x48a3bd),
    (8.0, 0x2d78a8),
    (16.0, 0x1f568b),
    (26.0, 0x183f72),
];
const LAKE: [(f32, u32); 3] = [(1.0, 0x4a9bcc), (4.0, 0x3079b8), (12.0, 0x225a9c)];
const RIVER: [(f32, u32); 2] = [(1.0, 0x3f8fd0), (4.0, 0x2c74ba)];
const SWAMP: [(f32, u32); 2] = [(1.0, 0x45868e), (4.0, 0x356a70)];
/// How much of its biome's colour shows in bare ground.
const BIOME_TINT: f32 = 0.25;
/// How much darker the thickest vegetation is than none.
const LUSHNESS: f32 = 0.16;

pub fn water(cell: Cell) -> Color {
    let ramp: &[_] = match cell.water_body_type {
        WaterBodyType::Sea => &SEA,
        WaterBodyType::River => &RIVER,
        WaterBodyType::Swamp => &SWAMP,
        _ => &LAKE,
    };
    Color::on_ramp(ramp, f32::from(cell.water_level - cell.elevation))
}

/// The colours of each biome, worked out once.
pub struct Grounds {
    sea_level: i16,
    biomes: BTreeMap<u16, BiomeColors>,
}

struct BiomeColors {
    base: Color,
    /// Each stratum that can top dry ground, with the heights where it does. The base block is last.
    tops: Vec<(Interval<i16>, Color)>,
}

impl Grounds {
    pub fn new(definition: &Definition) -> Self {
        let biomes = definition.biomes().iter().map(|biome| {
            let dry = biome
                .strata
                .iter()
                .filter(|stratum| stratum.ground != Ground::Wet);
            let tops = dry.map(|stratum| (stratum.elevation_range, stratum.block));
            let tops = tops.chain([(Interval::new(i16::MIN, i16::MAX), biome.base_block)]);
            let tops = tops.map(|(heights, block)| (heights, top_color(definition, biome, block)));
            (
                biome.id,
                BiomeColors {
                    base: biome.base_color.into(),
                    tops: tops.collect(),
                },
            )
        });
        Self {
            sea_level: definition.land().sea_level,
            biomes: biomes.collect(),
        }
    }

    /// The ground's height above the sea.
    pub fn height(&self, cell: Cell) -> i16 {
        cell.elevation - self.sea_level
    }

    /// The colour of a dry cell's top.
    pub fn top(&self, cell: Cell) -> Color {
        let color = self.blended(cell, |biome| {
            let top = biome
                .tops
                .iter()
                .find(|(heights, _)| heights.contains(self.height(cell)));
            top.map_or(biome.base, |top| top.1)
        });
        color * (1.0 + LUSHNESS * (0.5 - f32::from(cell.vegetation_density) / 255.0))
    }

    /// The blend of a cell's biomes' own colours.
    pub fn biome(&self, cell: Cell) -> Color {
        self.blended(cell, |biome| biome.base)
    }

    fn blended(&self, cell: Cell, color: impl Fn(&BiomeColors) -> Color) -> Color {
        let color = |id| self.biomes.get(&id).map_or(Color::BLACK, &color);
        color(cell.second_biome_id).mix(color(cell.biome_id), f32::from(cell.biome_blend) / 255.0)
    }
}

/// Grass takes its biome's colour, as it does in the game.
fn top_color(definition: &Definition, biome: &Biome, block: u16) -> Color {
    let is_grass = |block: &Block| {
        let look = block.properties.get("look");
        look.is_some_and(|look| look.eq_ignore_ascii_case("grass"))
    };
    match definition.blocks().iter().find(|known| known.id == block) {
        Some(block) if block.texture.is_some() => block.color.into(),
        Some(block) if !is_grass(block) => {
            Color::from(block.color).mix(biome.base_color.into(), BIOME_TINT)
        }
        _ => biome.base_color.into(),
    }
}
