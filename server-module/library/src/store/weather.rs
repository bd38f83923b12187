//! The rows of `weather`.

use hexfall_sim as sim;
use hexfall_wire::{Row, Topic};
use hexfall_world::DayCycle;
use spacetimedb::{ReducerContext, Table};

use super::{feed, time};
use crate::tables::{Weather, weather};

impl From<Weather> for sim::Weather {
    fn from(row: Weather) -> Self {
        Self {
            day: DayCycle {
                midnight: time::from_row(row.day_started_at).0,
                day_seconds: row.day_seconds,
            },
            rain: row.rain_strength,
            wind: [row.wind_x, row.wind_z],
            changed_at: time::from_row(row.changed_at),
            next_change_at: time::from_row(row.next_change_at),
        }
    }
}

/// Stores the weather of `dimension`, in place of any other.
pub fn put(ctx: &ReducerContext, dimension: u32, weather: sim::Weather) {
    feed::put(ctx, Topic::World(dimension), &Row::Weather(weather));
    ctx.db.weather().dimension().delete(dimension);
    ctx.db.weather().insert(Weather {
        dimension,
        day_started_at: time::to_row(sim::Timestamp(weather.day.midnight)),
        day_seconds: weather.day.day_seconds,
        rain_strength: weather.rain,
        wind_x: weather.wind[0],
        wind_z: weather.wind[1],
        changed_at: time::to_row(weather.changed_at),
        next_change_at: time::to_row(weather.next_change_at),
    });
}
