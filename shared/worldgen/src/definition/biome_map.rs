//! Where each biome lies.

use serde::Serialize;

use super::{Biome, BiomePainting, Files, NoiseSpecs, Result, Table};

/// A painted map of biomes, or the climate from which one is made.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BiomeMap {
    /// Cells to one pixel of a generated map.
    pub step: u32,
    /// How much of the temperature comes from lying far south, and not from noise, 0 to 1.
    pub latitude: f64,
    /// The painted map. With none, each pixel takes the biome whose climate suits it.
    #[serde(flatten)]
    pub painted: Option<BiomePainting>,
    /// The field that a biome's `climate.temperature` refers to.
    pub temperature: NoiseSpecs,
    /// The field that a biome's `climate.moisture` refers to.
    pub moisture: NoiseSpecs,
    /// The field that a biome's `climate.ruggedness` refers to. It is folded into ranges.
    pub ruggedness: NoiseSpecs,
}

impl BiomeMap {
    pub(super) fn read(table: &mut Table, biomes: &[Biome], files: Files) -> Result<Self> {
        Ok(Self {
            step: table.number("step", 5, 1..=64)?,
            latitude: table.number("latitude", 0.0, 0.0..=1.0)?,
            painted: BiomePainting::read(table, biomes, files)?,
            temperature: NoiseSpecs::read(table, "temperature", NoiseSpecs::new(260.0, 3))?,
            moisture: NoiseSpecs::read(table, "moisture", NoiseSpecs::new(200.0, 3))?,
            ruggedness: NoiseSpecs::read(table, "ruggedness", NoiseSpecs::new(240.0, 2))?,
        })
    }
}
