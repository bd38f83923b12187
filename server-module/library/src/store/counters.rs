//! Numbers that the module keeps about itself.

use spacetimedb::{ReducerContext, Table};

use crate::tables::{WorldCounter, world_counter};

/// The ids are stored, so they never change.
#[derive(Clone, Copy)]
pub enum Counter {
    /// The number of a recent change. Every later one is in the history.
    Changes,
    /// When a connection last closed, in microseconds since the Unix epoch.
    LastSeen,
    /// How often in a row a plan has been lost before it got any further.
    PlanRestarts,
    /// The id of the first chunk that an upgrade has yet to reach.
    NextToUpgrade,
    /// The latest id of an entity, a spawned node, a line or a flood.
    Ids,
    /// How the game's latest start is going, which `hexfall-host` reads: 0 once it has succeeded,
    /// 1 until then, and 2 once it has failed.
    Start,
    /// The three of [`hexfall_sim::HistoryMarks`].
    Expired,
    Tallied,
    LimitedSince,
    /// The id of the chunk that a reset is partway through.
    BeingReset,
    /// The stamp of the latest row of `world_feed`.
    Stamp,
    /// When the rows that `land_cache` keeps were last written.
    LandWritten,
    /// No change up to this number is in this dimension.
    HistoryOutside(u32),
    /// The id of the chunk that this dimension's status has an error about.
    MissingChunk(u32),
    /// When this dimension's world was begun, in microseconds since the Unix epoch.
    MadeAt(u32),
}

impl Counter {
    fn id(self) -> u32 {
        match self {
            Self::Changes => 0,
            Self::LastSeen => 1,
            Self::PlanRestarts => 2,
            Self::NextToUpgrade => 3,
            Self::Ids => 4,
            Self::Start => 5,
            Self::Expired => 6,
            Self::Tallied => 7,
            Self::BeingReset => 8,
            Self::LimitedSince => 9,
            Self::Stamp => 10,
            Self::LandWritten => 11,
            Self::HistoryOutside(dimension) => 1 << 16 | dimension,
            Self::MissingChunk(dimension) => 2 << 16 | dimension,
            Self::MadeAt(dimension) => 3 << 16 | dimension,
        }
    }

    /// Its value, which starts at 0.
    pub fn get(self, ctx: &ReducerContext) -> u64 {
        let row = ctx.db.world_counter().id().find(self.id());
        row.map_or(0, |row| row.value)
    }

    /// Adds 1, and gives the new value.
    pub fn increment(self, ctx: &ReducerContext) -> u64 {
        self.raise(ctx, 0)
    }

    /// Adds 1, or as much more as makes it `least`, and gives the new value.
    pub fn raise(self, ctx: &ReducerContext, least: u64) -> u64 {
        let (counters, id, old) = (ctx.db.world_counter(), self.id(), self.get(ctx));
        let value = least.max(old + 1);
        match old {
            0 => counters.insert(WorldCounter { id, value }),
            _ => counters.id().update(WorldCounter { id, value }),
        };
        value
    }

    pub fn set(self, ctx: &ReducerContext, value: u64) {
        let id = self.id();
        ctx.db.world_counter().id().delete(id);
        if value != 0 {
            ctx.db.world_counter().insert(WorldCounter { id, value });
        }
    }
}
