//! Token buckets that limit how often one caller, or all callers together, may act.
//!
//! A bucket is stored as the time at which it will be full again, so it needs no refilling.

use anyhow::{Result, ensure};
use spacetimedb::{Identity, ReducerContext, Table, table};

const MICROS_PER_SECOND: f64 = 1e6;

/// The buckets of one identity. The module's own identity holds those that all callers share.
#[table(name = rate_limit)]
pub struct RateLimit {
    #[primary_key]
    identity: Identity,
    /// By [`Bucket`], when it is full again, in microseconds since the Unix epoch.
    full_at: Vec<i64>,
    /// When all of them are full, and the row can go.
    #[index(btree)]
    idle_at: i64,
}

/// What is counted. The numbers are stored, so they never change.
#[derive(Clone, Copy)]
pub enum Bucket {
    Actions = 0,
    Moves = 1,
    Poses = 2,
    Joins = 3,
    ChunkRequests = 4,
}

impl Bucket {
    fn contents(self) -> &'static str {
        match self {
            Self::Actions => "harvests, edits and crafts",
            Self::Moves => "moves",
            Self::Poses => "poses",
            Self::Joins => "joins",
            Self::ChunkRequests => "chunk requests",
        }
    }
}

/// How fast a bucket fills, and how much it holds.
#[derive(Clone, Copy)]
pub struct Rate {
    bucket: Bucket,
    per_second: f64,
    /// How many may come at once after a pause.
    burst: u32,
}

impl Rate {
    pub const fn new(bucket: Bucket, per_second: f64, burst: u32) -> Self {
        Self {
            bucket,
            per_second,
            burst,
        }
    }

    /// Takes `count` tokens from the sender's bucket, or refuses.
    pub fn charge_sender(self, ctx: &ReducerContext, count: u32) -> Result<()> {
        ensure!(
            self.take(ctx, ctx.sender, count),
            "too fast: the limit is {} {} a second",
            self.per_second,
            self.bucket.contents()
        );
        Ok(())
    }

    /// Takes `count` tokens from the bucket that all callers share, or refuses. Identities are
    /// free, so a limit on each one is not enough for what strangers may call.
    pub fn charge_everyone(self, ctx: &ReducerContext, count: u32) -> Result<()> {
        ensure!(
            self.take(ctx, ctx.identity(), count),
            "the server is busy: the limit is {} {} a second from all callers together; \
             try again shortly",
            self.per_second,
            self.bucket.contents()
        );
        Ok(())
    }

    fn take(self, ctx: &ReducerContext, identity: Identity, count: u32) -> bool {
        let now = ctx.timestamp.to_micros_since_unix_epoch();
        let stored = ctx.db.rate_limit().identity().find(identity);
        let is_stored = stored.is_some();
        let mut full_at = stored.map(|row| row.full_at).unwrap_or_default();
        let bucket = self.bucket as usize;
        full_at.resize(full_at.len().max(bucket + 1), 0);

        let owed = (full_at[bucket] - now).max(0) + self.micros_to_earn(count);
        if owed > self.micros_to_earn(self.burst) {
            return false;
        }
        full_at[bucket] = now + owed;

        let row = RateLimit {
            identity,
            idle_at: full_at.iter().copied().fold(now, i64::max),
            full_at,
        };
        if is_stored {
            ctx.db.rate_limit().identity().update(row);
        } else {
            ctx.db.rate_limit().insert(row);
        }
        true
    }

    fn micros_to_earn(self, tokens: u32) -> i64 {
        (MICROS_PER_SECOND / self.per_second) as i64 * i64::from(tokens)
    }
}

/// Drops the rows whose buckets are all full, so that passing callers leave nothing behind.
pub fn forget_idle(ctx: &ReducerContext) {
    let now = ctx.timestamp.to_micros_since_unix_epoch();
    ctx.db.rate_limit().idle_at().delete(..now);
}
