//! What players may do, and the day and weather.

use serde::Serialize;

use super::{Interval, Properties, Result, Table};

const SECONDS_IN_A_WEEK: u32 = 7 * 24 * 3600;

/// The rules that the server holds players to. All of them can change in a live world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rules {
    /// How far a player harvests, digs and builds, in cells.
    pub reach: u32,
    /// How many voxels a player climbs in one step.
    pub step_height: u32,
    /// Cells that a player may move in a second.
    pub speed: f64,
    /// How many times as fast as a walk a sprint is.
    pub sprint: f64,
    /// How many voxels a player jumps.
    pub jump_height: f64,
    /// In voxels a second, each second.
    pub gravity: f64,
    /// Units that a player harvests in one call.
    pub harvest_per_call: u32,
    /// Harvests, digs, placements and crafts that a player may make in a second.
    pub actions_per_second: f64,
    /// Chunks that one caller may ask for in a second.
    pub chunk_requests_per_second: f64,
    /// Chunks that all callers together may ask for in a second.
    pub total_chunk_requests_per_second: f64,
    /// How many chunks are generated and streamed on each side of a player's own.
    pub view_radius: u32,
    /// Chunks made before a new world is `ready`. The rest are made when somebody goes there.
    pub pregenerate_chunks: u32,
    /// Real seconds in one day and night.
    pub day_seconds: u32,
    /// Whether water runs into what is dug beside or under it.
    pub flowing_water: bool,
    /// Rain and wind.
    pub weather: Weather,
    /// Values for a game's own code.
    pub properties: Properties,
}

/// The range within which the weather changes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weather {
    /// Seconds between changes.
    pub change_seconds: u32,
    /// Rain strength, from 0 (dry) to 1 (a downpour).
    pub rain: Interval<f64>,
    /// Wind, from -1 (a gale to the west) to 1 (a gale to the east).
    pub wind: Interval<f64>,
}

impl Rules {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        let rate = || 0.1..=10_000.0;
        Ok(Self {
            reach: table.number("reach", 5, 1..=32)?,
            step_height: table.number("step_height", 2, 0..=16)?,
            speed: table.number("speed", 6.0, 0.1..=100.0)?,
            sprint: table.number("sprint", 1.0, 1.0..=4.0)?,
            jump_height: table.number("jump_height", 0.0, 0.0..=16.0)?,
            gravity: table.number("gravity", 60.0, 5.0..=200.0)?,
            harvest_per_call: table.number("harvest_per_call", 5, 1..=1_000_000)?,
            actions_per_second: table.number("actions_per_second", 10.0, rate())?,
            chunk_requests_per_second: table.number("chunk_requests_per_second", 20.0, rate())?,
            total_chunk_requests_per_second: table.number(
                "total_chunk_requests_per_second",
                100.0,
                rate(),
            )?,
            view_radius: table.number("view_radius", 3, 1..=8)?,
            pregenerate_chunks: table.number("pregenerate_chunks", 1024, 1..=65_536)?,
            day_seconds: table.number("day_seconds", 1200, 1..=SECONDS_IN_A_WEEK)?,
            flowing_water: table.boolean("flowing_water", false)?,
            weather: table.table("weather", Weather::read)?,
            properties: Properties::read(table)?,
        })
    }
}

impl Weather {
    fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            change_seconds: table.number("change_seconds", 180, 1..=SECONDS_IN_A_WEEK)?,
            rain: table.interval("rain", [0.0, 1.0], 0.0..=1.0)?,
            wind: table.interval("wind", [-0.5, 0.5], -1.0..=1.0)?,
        })
    }
}
