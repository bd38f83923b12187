//! Biomes: the height, ground and water of one kind of country.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::limits::{self, ELEVATION_SPAN};
use super::strata::{read_base_block, read_strata};
use super::{
    Block, Color, Curve, Interval, Lakes, Names, NoiseSpecs, Properties, Result, Rivers, Stratum,
    Table,
};

const HEIGHTS: RangeInclusive<f64> = -(ELEVATION_SPAN as f64)..=ELEVATION_SPAN as f64;
const FARTHEST: f64 = i16::MAX as f64;

/// One kind of country.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Biome {
    /// What cells store, 0 to 127.
    pub id: u16,
    /// What the rest of the definition calls it.
    pub name: String,
    /// Its colour on maps.
    pub base_color: Color,
    /// Height added by distance to the sea, in cells.
    pub distance_to_sea_curve: Curve,
    /// Height added by distance to any water, in cells.
    pub distance_to_water_curve: Curve,
    /// Scales the elevation layers by distance to any water, which makes valleys.
    pub noise_water_multiplier: Curve,
    /// Over how many cells it blends into its neighbours.
    pub transition_length: f64,
    /// Whether its land rises in steps.
    pub terracing: bool,
    /// Whether snow falls on it, and not rain.
    pub snow: bool,
    /// How lush it is, 0 to 1.
    pub vegetation_density: f64,
    /// The id of the block below all strata. It is opaque and emits nothing.
    pub base_block: u16,
    /// Where a generated biome map puts it.
    pub climate: Climate,
    /// Its relief, applied in order.
    pub elevation_layers: Vec<ElevationLayer>,
    /// Its ground, from the top down.
    pub strata: Vec<Stratum>,
    /// Its lakes, if it has any.
    pub lakes: Option<Lakes>,
    /// Its rivers, if it has any.
    pub rivers: Option<Rivers>,
    /// Values for a game's own code.
    pub properties: Properties,
}

/// The conditions that suit a biome. The first three are shares of the land, so a `temperature` of
/// `[0, 0.1]` is its coldest tenth.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Climate {
    /// From 0 (cold) to 1 (hot).
    pub temperature: Interval<f64>,
    /// From 0 (dry) to 1 (wet).
    pub moisture: Interval<f64>,
    /// From 0 (plains) to 1 (the crests of ranges).
    pub ruggedness: Interval<f64>,
    /// In cells.
    pub distance_to_sea: Interval<f64>,
}

/// Noise that shapes a biome's ground.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ElevationLayer {
    /// How it combines with the layers before it.
    pub blend_mode: BlendMode,
    /// It applies where its noise is above this.
    pub threshold: f64,
    /// The heights that noise from the threshold to 1 maps to.
    pub elevation_range: Interval<f64>,
    /// Whether the noise is folded into sharp ridges.
    pub ridged: bool,
    /// Its pattern.
    pub noise: NoiseSpecs,
}

/// How an elevation layer combines with those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlendMode {
    /// Adds to them.
    Add,
    /// Replaces them.
    Override,
}

impl Biome {
    pub(super) fn read_all(file: &mut Table, blocks: &[Block]) -> Result<Vec<Self>> {
        let mut names = Names::new("biome");
        let mut biomes = file.tables("biomes", limits::BIOMES, |table| {
            Self::read(table, &mut names, blocks)
        })?;
        if biomes.is_empty() {
            let message = "a world needs at least one [[biomes]] entry, or `extends = \"default\"`";
            return Err(file.missing("biomes", message));
        }
        biomes.sort_by_key(|biome| biome.id);
        Ok(biomes)
    }

    fn read(table: &mut Table, names: &mut Names, blocks: &[Block]) -> Result<Self> {
        let (id, name) = names.declare(table, limits::BIOMES as u16 - 1)?;
        let rising = [[0.0, 1.0], [100.0, 12.0]];
        let valley = [[0.0, 0.1], [25.0, 1.0]];
        Ok(Self {
            id,
            name,
            base_color: table
                .optional("base_color", Color::read)?
                .unwrap_or(Color::GREY),
            distance_to_sea_curve: Curve::read(table, "distance_to_sea_curve", &rising, HEIGHTS)?,
            distance_to_water_curve: Curve::read(
                table,
                "distance_to_water_curve",
                &[[0.0, 0.0]],
                HEIGHTS,
            )?,
            noise_water_multiplier: Curve::read(
                table,
                "noise_water_multiplier",
                &valley,
                0.0..=10.0,
            )?,
            transition_length: table.number("transition_length", 16.0, 1.0..=64.0)?,
            terracing: table.boolean("terracing", false)?,
            snow: table.boolean("snow", false)?,
            vegetation_density: table.number("vegetation_density", 0.5, 0.0..=1.0)?,
            base_block: read_base_block(table, blocks)?,
            climate: table.table("climate", Climate::read)?,
            elevation_layers: table.tables(
                "elevation_layers",
                limits::LAYERS,
                ElevationLayer::read,
            )?,
            strata: read_strata(table, blocks)?,
            lakes: table.optional_table("lakes", Lakes::read)?,
            rivers: table.optional_table("rivers", Rivers::read)?,
            properties: Properties::read(table)?,
        })
    }
}

impl Climate {
    fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            temperature: table.interval("temperature", [0.0, 1.0], 0.0..=1.0)?,
            moisture: table.interval("moisture", [0.0, 1.0], 0.0..=1.0)?,
            ruggedness: table.interval("ruggedness", [0.0, 1.0], 0.0..=1.0)?,
            distance_to_sea: table.interval("distance_to_sea", [0.0, FARTHEST], 0.0..=FARTHEST)?,
        })
    }
}

impl ElevationLayer {
    fn read(table: &mut Table) -> Result<Self> {
        let modes = [("add", BlendMode::Add), ("override", BlendMode::Override)];
        Ok(Self {
            blend_mode: table.choice("blend_mode", &modes)?,
            threshold: table.number("threshold", 0.0, 0.0..=0.99)?,
            elevation_range: table.interval("elevation_range", [0.0, 10.0], HEIGHTS)?,
            ridged: table.boolean("ridged", false)?,
            noise: NoiseSpecs::read(table, "noise", NoiseSpecs::new(64.0, 3))?,
        })
    }
}
