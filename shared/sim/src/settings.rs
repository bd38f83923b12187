//! The few facts about a world that are needed without its definition, which is slow to parse.

use hexfall_worldgen::definition::{Interval, Rules};

/// Who may enter a world, and what its rules say of chunk requests and the weather.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Whether players may go there by themselves. Those who are there stay either way.
    pub is_open: bool,
    /// Chunks that one caller may ask for in a second.
    pub chunk_requests_per_second: f64,
    /// Chunks that all callers together may ask for in a second.
    pub total_chunk_requests_per_second: f64,
    /// Real seconds in one day and night.
    pub day_seconds: u32,
    /// Seconds between changes of weather.
    pub change_seconds: u32,
    /// The range of the rain.
    pub rain: Interval<f64>,
    /// The range of the wind.
    pub wind: Interval<f64>,
}

impl From<&Rules> for Settings {
    /// Those of an open world.
    fn from(rules: &Rules) -> Self {
        Self {
            is_open: true,
            chunk_requests_per_second: rules.chunk_requests_per_second,
            total_chunk_requests_per_second: rules.total_chunk_requests_per_second,
            day_seconds: rules.day_seconds,
            change_seconds: rules.weather.change_seconds,
            rain: rules.weather.rain,
            wind: rules.weather.wind,
        }
    }
}
