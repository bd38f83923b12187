//! How long work takes, for a module whose clock stands still during a call.

use std::ops::{AddAssign, Mul};
use std::time::Duration;

/// An estimate of the time that some work takes in a host's wasm, on a modest machine. It decides
/// where a slice ends and what a caller is charged, and never what is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    nanoseconds: u64,
}

impl Effort {
    /// More than any work takes.
    pub const UNLIMITED: Self = Self::nanos(u64::MAX);

    /// So many nanoseconds.
    pub const fn nanos(nanoseconds: u64) -> Self {
        Self { nanoseconds }
    }

    /// So many microseconds.
    pub const fn micros(microseconds: u64) -> Self {
        Self::nanos(microseconds * 1000)
    }

    /// So many milliseconds.
    pub const fn millis(milliseconds: u64) -> Self {
        Self::micros(milliseconds * 1000)
    }

    /// The time.
    pub const fn duration(self) -> Duration {
        Duration::from_nanos(self.nanoseconds)
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Self) {
        self.nanoseconds = self.nanoseconds.saturating_add(more.nanoseconds);
    }
}

impl Mul<usize> for Effort {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self::nanos(self.nanoseconds.saturating_mul(times as u64))
    }
}

// What the steps of a change take. `scripts/bench stalls shares` holds them to the clock.

/// Reading a chunk's terrain and resources.
pub(crate) const CHUNK: Effort = Effort::micros(60);
/// Painting a section.
pub(crate) const SECTION: Effort = Effort::micros(70);
/// Painting, copying or coding one set of marks in a section's edits.
pub(crate) const MARKS: Effort = Effort::nanos(1500);
/// Lighting and storing a section whose light has changed.
pub(crate) const RELIGHT: Effort = Effort::micros(200);
/// Storing a byte of light or edits.
pub(crate) const BYTE: Effort = Effort::nanos(25);
/// Setting one voxel, or reading what it was and is.
pub(crate) const VOXEL: Effort = Effort::nanos(700);
/// Looking at the water in one voxel.
pub(crate) const WATER: Effort = Effort::nanos(450);
