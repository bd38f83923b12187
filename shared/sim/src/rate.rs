//! Token buckets, which limit how often one caller, or all callers together, may act.
//!
//! A bucket is kept as what it lacked when it was last used, so it needs no refilling.

use std::fmt;
use std::time::Duration;

use crate::Timestamp;

const MICROS_PER_SECOND: f64 = 1e6;

/// What is counted. The numbers are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bucket {
    Actions = 0,
    Moves = 1,
    Poses = 2,
    Joins = 3,
    ChunkRequests = 4,
    Returns = 5,
    /// What the chunk requests of those who are not players write.
    StrangerKilobytes = 6,
    PlayerKilobytes = 7,
    Starts = 8,
    Lines = 9,
    Gestures = 10,
}

/// How fast a bucket fills, and how much it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    bucket: Bucket,
    per_second: f64,
    /// How many may come at once after a pause.
    burst: u32,
}

impl Rate {
    pub(crate) const fn new(bucket: Bucket, per_second: f64, burst: u32) -> Self {
        Self {
            bucket,
            per_second,
            burst,
        }
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = match self.bucket {
            Bucket::Actions => "harvests, edits and crafts",
            Bucket::Moves => "moves",
            Bucket::Poses => "poses",
            Bucket::Joins => "joins",
            Bucket::ChunkRequests => "chunk requests",
            Bucket::Returns => "returns to the start",
            Bucket::Starts => "starts of work",
            Bucket::Lines => "lines",
            Bucket::Gestures => "changes of hand or panel",
            Bucket::StrangerKilobytes | Bucket::PlayerKilobytes => "kilobytes",
        };
        write!(f, "{} {counted} a second", self.per_second)
    }
}

/// The tokens that a bucket lacked at one moment. Counting tokens and not time keeps it true when
/// the rate changes, as it does between dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Debt {
    /// How many it lacked.
    pub tokens: f64,
    /// The moment.
    pub at: Timestamp,
}

/// The buckets of one caller, or of all callers together. They start full.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buckets {
    /// One for each kind of call. Those past the end are full.
    pub debts: Vec<Debt>,
    /// When all of them are full again, and a store may forget them.
    pub idle_at: Timestamp,
}

impl Buckets {
    /// Takes `count` tokens, whether there are so many or not. If not, gives how long it would
    /// have taken to earn them.
    pub(crate) fn take(&mut self, rate: Rate, count: u32, now: Timestamp) -> Option<Duration> {
        let bucket = rate.bucket as usize;
        let length = self.debts.len().max(bucket + 1);
        self.debts.resize(length, Debt::default());

        let (debt, per_micro) = (self.debts[bucket], rate.per_second / MICROS_PER_SECOND);
        let earned = now.since(debt.at).unwrap_or_default().as_micros() as f64 * per_micro;
        let tokens = (debt.tokens - earned).max(0.0) + f64::from(count);
        self.debts[bucket] = Debt { tokens, at: now };
        let full_at = Timestamp(now.0.saturating_add((tokens / per_micro) as i64));
        self.idle_at = self.idle_at.max(full_at);
        let lacking = tokens - f64::from(rate.burst);
        (lacking > 0.0).then(|| Duration::from_micros((lacking / per_micro) as u64))
    }
}
