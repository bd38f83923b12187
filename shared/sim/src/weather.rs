//! The day and the weather of a world. Clients work out the hour and make the rain themselves.

use std::time::Duration;

use hexfall_world::DayCycle;
use hexfall_worldgen::definition::Interval;
use hexfall_worldgen::seed::Key;

use crate::{Settings, Timestamp};

/// A new world starts by day, in steady rain and a light wind, as far as its rules allow.
const FIRST_HOUR: f32 = 9.0;
const FIRST_RAIN: f32 = 0.6;
const FIRST_WIND: f32 = 0.15;

/// How strong the wind's southward part can be, beside its eastward part.
const CROSSWIND: f32 = 0.5;

/// One world's clock and sky.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Weather {
    /// Its day and night.
    pub day: DayCycle,
    /// From 0, dry, to 1, a downpour.
    pub rain: f32,
    /// Toward the east and the south, each from -1 to 1.
    pub wind: [f32; 2],
    /// When the rain and the wind were last set.
    pub changed_at: Timestamp,
    /// When they are due to be drawn again.
    pub next_change_at: Timestamp,
}

/// For each spell of more rain than the least that the rules allow, there are so many of the least.
const CALM: f64 = 1.0;

impl Weather {
    /// A new world's first morning.
    pub fn new(rules: &Settings, now: Timestamp) -> Self {
        let morning = Self {
            day: DayCycle::starting_at(FIRST_HOUR, now.0, rules.day_seconds),
            rain: FIRST_RAIN,
            wind: [FIRST_WIND, 0.0],
            changed_at: now,
            next_change_at: now,
        };
        morning.under(rules, now)
    }

    /// This weather brought within `rules`, until its next change. The hour carries on.
    pub fn under(self, rules: &Settings, now: Timestamp) -> Self {
        let within =
            |value: f32, range: Interval<f64>| value.clamp(range.min as f32, range.max as f32);
        let east = within(self.wind[0], rules.wind);
        let crosswind = east.abs() * CROSSWIND;
        Self {
            day: match self.day.day_seconds == rules.day_seconds {
                true => self.day,
                false => DayCycle::starting_at(self.day.hour(now.0), now.0, rules.day_seconds),
            },
            rain: within(self.rain, rules.rain),
            wind: [east, self.wind[1].clamp(-crosswind, crosswind)],
            changed_at: now,
            next_change_at: now + Duration::from_secs(rules.change_seconds.into()),
        }
    }

    /// The rain and wind that come next, drawn from the world's `seed` and the moment.
    pub fn redrawn(self, seed: u64, rules: &Settings, now: Timestamp) -> Self {
        let key = Key::new(seed, "weather").with(now.0.unsigned_abs());
        let draw = |name, Interval { min, max }: Interval<f64>| {
            min as f32 + (max - min) as f32 * key.named(name).fraction()
        };
        let east = draw("wind", rules.wind);
        let south = draw("crosswind", Interval::new(-1.0, 1.0)) * east * CROSSWIND;
        let (least, most) = (rules.rain.min, rules.rain.max);
        let drawn = Self {
            rain: draw("rain", Interval::new(least - (most - least) * CALM, most)),
            wind: [east, south],
            ..self
        };
        drawn.under(rules, now)
    }
}
