//! The time of day.

const HOURS_IN_A_DAY: f64 = 24.0;
const MICROS_IN_A_SECOND: i128 = 1_000_000;

/// A world's day and night. Times are microseconds on any one clock.
///
/// ```
/// use hexfall_world::DayCycle;
///
/// let day = DayCycle::starting_at(9.0, 0, 1200);
/// assert_eq!(day.hour(0), 9.0);
/// assert_eq!(day.hour(900_000_000), 3.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DayCycle {
    /// A moment at which it was midnight.
    pub midnight: i64,
    /// Real seconds in one day and night.
    pub day_seconds: u32,
}

impl DayCycle {
    /// The cycle in which it is `hour` at the moment `now`.
    pub fn starting_at(hour: f32, now: i64, day_seconds: u32) -> Self {
        let part = (f64::from(hour) / HOURS_IN_A_DAY).rem_euclid(1.0);
        let since_midnight = (part * day_micros(day_seconds) as f64).round() as i64;
        Self {
            midnight: now.saturating_sub(since_midnight),
            day_seconds,
        }
    }

    /// The hour at `now`, from 0 up to but not including 24.
    pub fn hour(self, now: i64) -> f32 {
        let day = day_micros(self.day_seconds);
        let since_midnight = (i128::from(now) - i128::from(self.midnight)).rem_euclid(day);
        let hour = since_midnight as f64 / day as f64 * HOURS_IN_A_DAY;
        hour as f32 % HOURS_IN_A_DAY as f32
    }
}

fn day_micros(day_seconds: u32) -> i128 {
    i128::from(day_seconds.max(1)) * MICROS_IN_A_SECOND
}
