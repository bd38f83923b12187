//! A tile of the overview, a column at a time.

use hexfall_hex::VoxelCoordinates;
use hexfall_worldgen::{Building, Overview, Sample, Sight};
use serde::{Deserialize, Serialize};

use crate::codec::Deltas;
use crate::{Deflated, Row, Tile, WireError};

/// An [`Overview`], but for its sights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedOverview {
    elevation: Deltas,
    water_level: Deltas,
    biome_id: Deltas,
    paving: Vec<Option<u16>>,
    tree: Vec<Option<u16>>,
    buildings: Vec<(VoxelCoordinates, u16, u8)>,
}

impl From<&Overview> for PackedOverview {
    fn from(overview: &Overview) -> Self {
        let samples = || overview.samples.iter();
        let building = |it: &Building| (it.origin, it.resource_def_id, it.facing);
        Self {
            elevation: Deltas::new(samples().map(|it| it.elevation)),
            water_level: Deltas::of_water(samples().map(|it| (it.water_level, it.elevation))),
            biome_id: Deltas::new(samples().map(|it| it.biome_id as i16)),
            paving: samples().map(|it| it.paving).collect(),
            tree: samples().map(|it| it.tree).collect(),
            buildings: overview.buildings.iter().map(building).collect(),
        }
    }
}

impl Row {
    /// The rows of a tile that has this `overview`.
    pub fn of_overview(overview: &Overview) -> [Self; 2] {
        let mark = |(cell, sight): &(_, Sight)| match sight {
            Sight::Place(name) => (*cell, Some(name.clone())),
            Sight::CaveMouth => (*cell, None),
        };
        let sights = overview.sights.iter().map(mark).collect();
        [
            Self::Sights(sights),
            Self::Overview(Deflated::new(&overview.into())),
        ]
    }
}

impl PackedOverview {
    /// The overview, which is that of `tile`.
    pub fn unpack(&self, tile: Tile) -> Result<Overview, WireError> {
        let heights = (self.elevation.values()).zip(self.water_level.levels_over(&self.elevation));
        let covers = self
            .biome_id
            .values()
            .zip(self.paving.iter().zip(&self.tree));
        let sample = |((elevation, water_level), (biome, (&paving, &tree)))| Sample {
            elevation,
            water_level,
            biome_id: biome as u16,
            paving,
            tree,
        };
        let building = |&(origin, resource_def_id, facing)| Building {
            origin,
            resource_def_id,
            facing,
        };
        let overview = Overview {
            corner: tile.corner(),
            step: tile.step(),
            samples: heights.zip(covers).map(sample).collect(),
            buildings: self.buildings.iter().map(building).collect(),
            sights: Vec::new(),
        };
        let is_whole = overview.samples.len() == (Overview::SQUARES as usize + 1).pow(2);
        is_whole.then_some(overview).ok_or(WireError::Damaged)
    }
}
