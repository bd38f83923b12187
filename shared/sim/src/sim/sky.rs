//! A game's hand on the hour and the weather.

use std::time::Duration;

use hexfall_world::DayCycle;

use super::Sim;
use crate::{Refusal, Result, Store, Weather};

impl<S: Store> Sim<'_, S> {
    /// A world's rain and wind.
    pub fn weather(&self, dimension: u32) -> Result<Weather> {
        self.store
            .weather(dimension)
            .ok_or(Refusal::NoWorld(dimension))
    }

    /// The hour in a world, from 0 up to 24.
    pub fn hour(&self, dimension: u32) -> Result<f32> {
        Ok(self.weather(dimension)?.day.hour(self.now.0))
    }

    /// Sets the rain, from 0 to 1, and the wind toward the east and the south, each from -1 to 1,
    /// whatever the rules allow. After `lasts`, the weather changes by the rules again.
    pub fn set_weather(
        &self,
        dimension: u32,
        rain: f32,
        wind: [f32; 2],
        lasts: Duration,
    ) -> Result {
        Refusal::unless_within("the rain", rain, 0.0..=1.0)?;
        wind.into_iter()
            .try_for_each(|part| Refusal::unless_within("the wind", part, -1.0..=1.0))?;
        let (changed_at, next_change_at) = (self.now, self.now + lasts);
        self.store.set_weather(
            dimension,
            Weather {
                rain,
                wind,
                changed_at,
                next_change_at,
                ..self.weather(dimension)?
            },
        );
        Ok(())
    }

    /// Sets a world's clock, which runs on from there.
    pub fn set_hour(&self, dimension: u32, hour: f32) -> Result {
        Refusal::unless_within("the hour", hour, 0.0..=24.0)?;
        let mut weather = self.weather(dimension)?;
        weather.day = DayCycle::starting_at(hour, self.now.0, weather.day.day_seconds);
        self.store.set_weather(dimension, weather);
        Ok(())
    }
}
