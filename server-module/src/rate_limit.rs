//! Token buckets that limit how often one caller, or all callers together, may act.
//!
//! A bucket is stored as what it lacked when it was last used, so it needs no refilling.

use anyhow::{Result, ensure};
use spacetimedb::{Identity, ReducerContext, SpacetimeType, Table, table};

const MICROS_PER_SECOND: f64 = 1e6;

/// The buckets of one identity. The module's own identity holds those that all callers share.
#[table(name = rate_limit)]
pub struct RateLimit {
    #[primary_key]
    identity: Identity,
    /// Indexed by [`Bucket`].
    debts: Vec<TokenDebt>,
    /// When all of them are full and the row can go, in microseconds since the Unix epoch.
    #[index(btree)]
    idle_at: i64,
}

/// The tokens that a bucket lacked at one moment. Counting tokens and not time keeps it true when
/// the rate changes, as it does between dimensions.
#[derive(SpacetimeType, Clone, Copy, Default)]
pub struct TokenDebt {
    tokens: f64,
    /// In microseconds since the Unix epoch.
    at: i64,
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
        let (mut debts, idle_at) = stored.map_or((Vec::new(), now), |row| (row.debts, row.idle_at));
        let bucket = self.bucket as usize;
        debts.resize(debts.len().max(bucket + 1), TokenDebt::default());

        let per_micro = self.per_second / MICROS_PER_SECOND;
        let earned = (now - debts[bucket].at).max(0) as f64 * per_micro;
        let tokens = (debts[bucket].tokens - earned).max(0.0) + f64::from(count);
        if tokens > f64::from(self.burst) {
            return false;
        }
        debts[bucket] = TokenDebt { tokens, at: now };

        ctx.db.rate_limit().identity().delete(identity);
        ctx.db.rate_limit().insert(RateLimit {
            identity,
            debts,
            idle_at: idle_at.max(now + (tokens / per_micro) as i64),
        });
        true
    }
}

/// Drops the rows whose buckets are all full, so that passing callers leave nothing behind.
pub fn forget_idle(ctx: &ReducerContext) {
    let now = ctx.timestamp.to_micros_since_unix_epoch();
    ctx.db.rate_limit().idle_at().delete(..now);
}
