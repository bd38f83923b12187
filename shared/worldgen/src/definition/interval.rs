//! A range of values, written `[min, max]`.

use serde::{Serialize, Serializer};

/// A range that includes both ends. In a definition `min` is never above `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval<T> {
    /// The lowest value.
    pub min: T,
    /// The highest value.
    pub max: T,
}

impl<T: PartialOrd> Interval<T> {
    /// The range from `min` to `max`.
    pub const fn new(min: T, max: T) -> Self {
        Self { min, max }
    }

    /// Whether `value` lies in the range.
    pub fn contains(&self, value: T) -> bool {
        self.min <= value && value <= self.max
    }
}

impl<T: Serialize> Serialize for Interval<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [&self.min, &self.max].serialize(serializer)
    }
}
