//! A biome's lakes and rivers.

use serde::Serialize;

use super::limits::ELEVATION_SPAN;
use super::{Curve, NoiseSpecs, Result, Table};

/// How lakes form in a biome.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lakes {
    /// Noise above this proposes a lake.
    pub threshold: f64,
    /// Scales the depth.
    pub depth_multiplier: f64,
    /// No lake is deeper than this.
    pub max_lake_depth: i16,
    /// Whether land always parts a lake from the sea.
    pub lake_sea_barriers: bool,
    /// Whether the lakes are swamp.
    pub swamp: bool,
    /// The pattern of lakes.
    pub noise: NoiseSpecs,
}

/// How rivers run in a biome.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rivers {
    /// Cells from bank to bank, once a river is full grown.
    pub width: f64,
    /// Depth from the middle (0) to the bank (1).
    pub depth_curve: Curve,
    /// How far the banks ease toward the bed, 0 to 1.
    pub erosion: f64,
    /// A lake with a shorter shore, in cells, gets no river.
    pub min_lake_circumference: u32,
    /// The cost of a step by its height difference.
    pub pathfinding_costs: Curve,
    /// How readily springs rise on high ground, 0 to 1.
    pub springs: f64,
    /// No spring rises below this height above the sea.
    pub spring_elevation: i16,
}

impl Lakes {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            threshold: table.number("threshold", 0.7, 0.0..=1.0)?,
            depth_multiplier: table.number("depth_multiplier", 1.0, 0.0..=100.0)?,
            max_lake_depth: table.number("max_lake_depth", 8, 1..=100)?,
            lake_sea_barriers: table.boolean("lake_sea_barriers", true)?,
            swamp: table.boolean("swamp", false)?,
            noise: NoiseSpecs::read(table, "noise", NoiseSpecs::new(64.0, 2))?,
        })
    }
}

impl Rivers {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        let bed = [[0.0, 3.0], [1.0, 1.0]];
        let costs = [[-4.0, 1.0], [0.0, 4.0], [4.0, 40.0]];
        Ok(Self {
            width: table.number("width", 4.0, 1.5..=16.0)?,
            depth_curve: Curve::read(table, "depth_curve", &bed, 1.0..=32.0)?,
            erosion: table.number("erosion", 0.5, 0.0..=1.0)?,
            min_lake_circumference: table.number("min_lake_circumference", 40, 0..=100_000)?,
            pathfinding_costs: Curve::read(table, "pathfinding_costs", &costs, 1.0..=1000.0)?,
            springs: table.number("springs", 0.5, 0.0..=1.0)?,
            spring_elevation: table.number("spring_elevation", 4, 0..=ELEVATION_SPAN)?,
        })
    }
}
