//! The game's state, in the HUD's words.

use std::f64::consts::TAU;

use hexfall_play::Sky;

const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/// The least rain that each word stands for, with the word for snow.
const RAIN_WORDS: [(f32, [&str; 2]); 3] = [
    (0.8, ["downpour", "blizzard"]),
    (0.3, ["rain", "snow"]),
    (0.02, ["drizzle", "flurries"]),
];

/// A name from a definition, as it is read aloud.
pub(super) fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// The nearest eighth of a turn to a bearing in radians, from 0 at north.
pub(super) fn octant(yaw: f64) -> usize {
    (yaw.rem_euclid(TAU) / TAU * 8.0).round() as usize % 8
}

pub(super) fn compass(yaw: f64) -> &'static str {
    COMPASS[octant(yaw)]
}

/// The time, to ten minutes so that it does not flicker, and the weather.
pub(super) fn clock_and_weather(sky: Sky, is_snow: bool) -> (String, String) {
    let tens = (sky.hour.rem_euclid(24.0) * 6.0) as u32;
    let weather = RAIN_WORDS.iter().find(|(least, _)| sky.rain >= *least);
    (
        format!("{:02}:{}0", tens / 6, tens % 6),
        weather
            .map_or("dry", |(_, words)| words[usize::from(is_snow)])
            .to_owned(),
    )
}
