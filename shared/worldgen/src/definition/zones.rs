//! Where players start, and where they may not build or dig.

use serde::Serialize;

use super::error::{alternatives, printable};

use super::{Cave, Place, Result, Table, Value, limits};

/// The start zone and the forbidden zones.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Zones {
    /// The start zone's radius in cells. It shrinks to fit a small island.
    pub start_radius: u8,
    /// Where on the largest island to look for a start: `[x, z]` across the world, each 0 to 1.
    /// With none, it is near that island's coast.
    pub start_near: Option<[f64; 2]>,
    /// Exactly where it is, on whichever island.
    pub start_at: Option<StartAt>,
    /// The name of the caves in which players start, under that place. With none, they start on it.
    pub start_in: Option<String>,
    /// How many cells along the world's edge are forbidden.
    pub forbidden_border: u16,
    /// Forbidden circles.
    pub forbidden: Vec<ForbiddenZone>,
}

/// Where the start zone is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum StartAt {
    /// At the place with this name.
    Place(String),
    /// At `[x, z]` across the world, each 0 to 1.
    Spot([f64; 2]),
}

/// A circle in which nobody may build or dig.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ForbiddenZone {
    /// `[x, z]` across the world, each 0 to 1.
    pub center: [f64; 2],
    /// In cells.
    pub radius: f64,
}

impl Zones {
    pub(super) fn read(table: &mut Table, caves: &[Cave], places: &[Place]) -> Result<Self> {
        for key in ["start_at", "start_near"] {
            table.form(key).items().allow_numbers(&(0.0..=1.0));
        }
        let start_at = table.optional("start_at", |value| match value.text() {
            Ok(_) => Place::resolve(places, value).map(StartAt::Place),
            Err(_) => read_spot(value).map(StartAt::Spot),
        })?;
        if start_at.is_some() && table.get("start_near").is_some() {
            return Err(table.error("start_near", "give this or `start_at`, and not both"));
        }
        Ok(Self {
            start_at,
            start_radius: table.number("start_radius", 4, 1..=16)?,
            start_near: table.optional("start_near", read_spot)?,
            start_in: table.optional("start_in", |name| read_cave(name, caves))?,
            forbidden_border: table.number("forbidden_border", 0, 0..=4096)?,
            forbidden: table.tables("forbidden", limits::FORBIDDEN_ZONES, |table| {
                Ok(ForbiddenZone {
                    center: read_spot(&table.required("center")?)?,
                    radius: table.number("radius", 16.0, 1.0..=16_384.0)?,
                })
            })?,
        })
    }
}

fn read_cave(value: &Value, caves: &[Cave]) -> Result<String> {
    let names = Vec::from_iter(caves.iter().map(|cave| cave.name.as_str()));
    let name = value.name()?;
    if !names.contains(&name.as_str()) {
        let advice = alternatives(&name, &names);
        return Err(value.error(format!(
            "no cave is named \"{}\"; {advice}",
            printable(&name)
        )));
    }
    Ok(name)
}

pub(super) fn read_spot(value: &Value) -> Result<[f64; 2]> {
    let [x, z] = value.pair("[x, z]")?;
    Ok([x.number(0.0..=1.0)?, z.number(0.0..=1.0)?])
}
