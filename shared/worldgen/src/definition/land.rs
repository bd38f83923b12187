//! Where land and sea lie.

use serde::Serialize;

use super::limits::{ELEVATION_SPAN, MAX_ELEVATION, MIN_ELEVATION};
use super::schema::Kind;
use super::{Biome, Curve, Files, HeightMap, LandMask, NoiseSpecs, Result, Table};

/// Land is where noise, less `edge_falloff * (distance / radius)^2`, is above the threshold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Land {
    /// The sea's water level.
    pub sea_level: i16,
    /// The outline toward which land gives way to sea.
    pub shape: LandShape,
    /// The size of a circular or rectangular shape, where 1 touches the edges of the bounds.
    pub radius: f64,
    /// The part of the world that the shape fills: `[west, north, east, south]`, each 0 to 1.
    pub bounds: [f64; 4],
    /// Noise above this is land.
    pub land_threshold: f64,
    /// How strongly land gives way to sea toward the outline.
    pub edge_falloff: f64,
    /// The share of the radius, at its outer end, across which land is pressed into the sea.
    pub sea_margin: f64,
    /// How far gulfs and capes that grow with the world break up the shape, 0 to 1.
    pub outline: f64,
    /// An enclosed sea of fewer cells than this becomes land.
    pub min_sea_area: u32,
    /// How deeply rain wears gullies and valleys into the ground, 0 to 1.
    pub weathering: f64,
    /// Whether water runs off the world where land meets its edge.
    pub open_edges: bool,
    /// The sea's depth by distance from the shore, in cells.
    pub sea_floor_curve: Curve,
    /// The picture of a painted shape, and `None` for any other.
    pub mask: Option<LandMask>,
    /// The picture that gives the land its shape and its heights, if there is one.
    #[serde(flatten)]
    pub height_map: Option<HeightMap>,
    /// How far climates, uplands and rivers grow with a world of more than 32 x 32 chunks, 0 to 1.
    pub growth: f64,
    /// The noise that makes the coast.
    pub noise: NoiseSpecs,
}

/// The outline of the land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LandShape {
    /// A round island.
    Circular,
    /// Land that fills the bounds.
    Rectangular,
    /// Land where [`Land::mask`] has it.
    Painted,
}

impl Land {
    pub(super) fn read(
        table: &mut Table,
        biomes: &[Biome],
        edition: u32,
        files: Files,
    ) -> Result<Self> {
        let shapes = [
            ("circular", LandShape::Circular),
            ("rectangular", LandShape::Rectangular),
            ("painted", LandShape::Painted),
        ];
        let shape = table.choice("shape", &shapes)?;
        table.form("mask").allow(Kind::String);
        table.form("mask").items().allow(Kind::String);
        let mask = table.optional("mask", |mask| LandMask::read(mask, files))?;
        let levels = MIN_ELEVATION + 1..=MAX_ELEVATION - 1;
        let is_level_given = table.get("sea_level").is_some();
        let sea_level = table.number("sea_level", 0, levels)?;
        let heights = HeightMap::read(table, is_level_given.then_some(sea_level), edition, files)?;
        let (height_map, map_level) = heights.unzip();
        // A picture has valleys of its own, so a preset's wear is not for it.
        let is_worn = height_map.is_none()
            || table
                .get("weathering")
                .is_some_and(|given| !given.is_inherited());
        match (shape, &mask) {
            (_, Some(_)) if height_map.is_some() => {
                return Err(table.error(
                    "mask",
                    "a `height_map` has its own coast, so give it no mask",
                ));
            }
            _ if height_map.is_some() => {}
            (LandShape::Painted, None) => {
                return Err(table.missing("mask", "a painted shape needs a mask"));
            }
            (LandShape::Circular | LandShape::Rectangular, Some(_)) => {
                return Err(table.error("mask", "a mask needs `shape = \"painted\"`"));
            }
            _ => {}
        }
        let has_rivers = biomes.iter().any(|biome| biome.rivers.is_some());
        let shelf = [[0.0, 1.0], [14.0, 3.0], [40.0, 10.0], [90.0, 24.0]];
        let depths = 1.0..=ELEVATION_SPAN.into();
        Ok(Self {
            sea_level: map_level.unwrap_or(sea_level),
            shape,
            radius: table.number("radius", 1.0, 0.01..=10.0)?,
            bounds: read_bounds(table)?,
            land_threshold: table.number("land_threshold", 0.25, 0.0..=1.0)?,
            edge_falloff: table.number("edge_falloff", 0.5, 0.0..=10.0)?,
            sea_margin: table.number("sea_margin", 0.0, 0.0..=1.0)?,
            outline: table.number("outline", 0.0, 0.0..=1.0)?,
            min_sea_area: table.number("min_sea_area", 2000, 0..=100_000_000)?,
            weathering: table.number("weathering", 0.0, 0.0..=1.0)? * f64::from(is_worn),
            open_edges: table.boolean("open_edges", has_rivers && edition >= 3)?,
            sea_floor_curve: Curve::read(table, "sea_floor_curve", &shelf, depths)?,
            mask,
            height_map,
            growth: table.number("growth", 0.0, 0.0..=1.0)?,
            noise: NoiseSpecs::read(table, "noise", NoiseSpecs::new(160.0, 5))?,
        })
    }
}

fn read_bounds(table: &mut Table) -> Result<[f64; 4]> {
    let Some(value) = table.get("bounds") else {
        return Ok([0.0, 0.0, 1.0, 1.0]);
    };
    let edges = value
        .list(4)?
        .into_iter()
        .map(|edge| edge.number(0.0..=1.0));
    match edges.collect::<Result<Vec<f64>>>()?[..] {
        [west, north, east, south] if west < east && north < south => {
            Ok([west, north, east, south])
        }
        _ => {
            Err(value.error("must be [west, north, east, south], with west < east, north < south"))
        }
    }
}
