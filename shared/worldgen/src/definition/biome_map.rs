//! Where each biome lies.

use serde::Serialize;

use super::{Biome, BiomePainting, ImageLoader, NoiseSpecs, Result, Table};

/// A painted map of biomes, or the climate from which one is made.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BiomeMap {
    /// Cells to one pixel of a generated map.
    pub step: u32,
    /// The painted map. With none, each pixel takes the biome whose climate suits it.
    #[serde(flatten)]
    pub painted: Option<BiomePainting>,
    /// The field that a biome's `climate.temperature` refers to.
    pub temperature: NoiseSpecs,
    /// The field that a biome's `climate.moisture` refers to.
    pub moisture: NoiseSpecs,
}

impl BiomeMap {
    pub(super) fn read(table: &mut Table, biomes: &[Biome], images: ImageLoader) -> Result<Self> {
        Ok(Self {
            step: table.number("step", 5, 1..=64)?,
            painted: BiomePainting::read(table, biomes, images)?,
            temperature: NoiseSpecs::read(table, "temperature", NoiseSpecs::new(260.0, 3))?,
            moisture: NoiseSpecs::read(table, "moisture", NoiseSpecs::new(200.0, 3))?,
        })
    }
}
