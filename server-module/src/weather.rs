//! The day and the weather of each world. Clients work out the hour and make the rain themselves.

use std::time::Duration;

use hexfall_world::DayCycle;
use hexfall_worldgen::definition::Interval;
use hexfall_worldgen::seed::Key;
use spacetimedb::{ReducerContext, Table, Timestamp, table};

use crate::world::LiveWorld;

/// A new world starts by day, in steady rain and a light wind, as far as its rules allow.
const FIRST_HOUR: f32 = 9.0;
const FIRST_RAIN: f32 = 0.6;
const FIRST_WIND: f32 = 0.15;

/// How strong the wind's southward part can be, beside its eastward part.
const CROSSWIND: f32 = 0.5;

/// One world's clock and sky.
#[table(name = weather, public)]
pub struct Weather {
    #[primary_key]
    dimension: u32,
    /// A moment at which it was midnight.
    day_started_at: Timestamp,
    day_seconds: u32,
    /// From 0, dry, to 1, a downpour.
    rain_strength: f32,
    /// Toward the east and the south, each from -1 to 1.
    wind_x: f32,
    wind_z: f32,
    changed_at: Timestamp,
    next_change_at: Timestamp,
}

impl Weather {
    /// Makes it `hour` now, in a day of the length that the rules give.
    fn set_hour(&mut self, now: Timestamp, world: &LiveWorld, hour: f32) {
        self.day_seconds = world.rules().day_seconds;
        let day = DayCycle::starting_at(hour, now.to_micros_since_unix_epoch(), self.day_seconds);
        self.day_started_at = Timestamp::from_micros_since_unix_epoch(day.midnight);
    }

    fn hour(&self, now: Timestamp) -> f32 {
        let day = DayCycle {
            midnight: self.day_started_at.to_micros_since_unix_epoch(),
            day_seconds: self.day_seconds,
        };
        day.hour(now.to_micros_since_unix_epoch())
    }

    /// Brings the sky within the rules, and keeps it so until the next change.
    fn hold(&mut self, now: Timestamp, world: &LiveWorld) {
        let rules = &world.rules().weather;
        let within =
            |value: f32, range: Interval<f64>| value.clamp(range.min as f32, range.max as f32);
        self.rain_strength = within(self.rain_strength, rules.rain);
        self.wind_x = within(self.wind_x, rules.wind);
        let crosswind = self.wind_x.abs() * CROSSWIND;
        self.wind_z = self.wind_z.clamp(-crosswind, crosswind);
        self.changed_at = now;
        self.next_change_at = now + Duration::from_secs(rules.change_seconds.into());
    }

    fn draw(&mut self, now: Timestamp, world: &LiveWorld) {
        let rules = &world.rules().weather;
        let moment = now.to_micros_since_unix_epoch().unsigned_abs();
        let key = Key::new(world.source.seed, "weather").with(moment);
        let draw = |name, Interval { min, max }: Interval<f64>| {
            min as f32 + (max - min) as f32 * key.named(name).fraction()
        };
        self.rain_strength = draw("rain", rules.rain);
        self.wind_x = draw("wind", rules.wind);
        self.wind_z = draw("crosswind", Interval::new(-1.0, 1.0)) * self.wind_x * CROSSWIND;
        self.hold(now, world);
    }
}

/// Gives a new world its first morning.
pub fn start(ctx: &ReducerContext, world: &LiveWorld) {
    let now = ctx.timestamp;
    let mut weather = Weather {
        dimension: world.dimension(),
        day_started_at: now,
        day_seconds: world.rules().day_seconds,
        rain_strength: FIRST_RAIN,
        wind_x: FIRST_WIND,
        wind_z: 0.0,
        changed_at: now,
        next_change_at: now,
    };
    weather.set_hour(now, world, FIRST_HOUR);
    weather.hold(now, world);
    ctx.db.weather().insert(weather);
}

/// Applies a world's new rules. The hour carries on from where it is.
pub fn follow_rules(ctx: &ReducerContext, world: &LiveWorld) {
    if let Some(mut weather) = ctx.db.weather().dimension().find(world.dimension()) {
        if weather.day_seconds != world.rules().day_seconds {
            weather.set_hour(ctx.timestamp, world, weather.hour(ctx.timestamp));
        }
        weather.hold(ctx.timestamp, world);
        ctx.db.weather().dimension().update(weather);
    }
}

/// Draws new weather for the worlds whose time has come.
pub fn change_when_due(ctx: &ReducerContext) {
    let all = ctx.db.weather().iter();
    for mut weather in all.filter(|weather| weather.next_change_at <= ctx.timestamp) {
        let was_cold = LiveWorld::warm_up(ctx, weather.dimension);
        if let Ok(world) = LiveWorld::load(ctx, weather.dimension) {
            weather.draw(ctx.timestamp, &world);
            ctx.db.weather().dimension().update(weather);
        }
        if was_cold {
            break;
        }
    }
}

pub fn delete(ctx: &ReducerContext, dimension: u32) {
    ctx.db.weather().dimension().delete(dimension);
}
