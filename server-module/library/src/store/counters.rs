//! Numbers that the module keeps about itself.

use spacetimedb::{ReducerContext, Table};

use crate::tables::{WorldCounter, world_counter};

/// The numbers are stored, so they never change.
#[derive(Clone, Copy)]
pub enum Counter {
    /// The number of the latest change in the history.
    Changes = 0,
    /// When a connection last closed, in microseconds since the Unix epoch.
    LastSeen = 1,
    /// How often in a row a plan has been lost before it got any further.
    PlanRestarts = 2,
    /// The id of the first chunk that an upgrade has yet to reach.
    NextToUpgrade = 3,
    /// The latest id of an entity, a spawned node or a line.
    Ids = 4,
    /// How the game's latest start is going, which `hexfall-host` reads: 0 once it has succeeded,
    /// 1 until then, and 2 once it has failed.
    Start = 5,
}

impl Counter {
    /// Its value, which starts at 0.
    pub fn get(self, ctx: &ReducerContext) -> u64 {
        let row = ctx.db.world_counter().id().find(self as u32);
        row.map_or(0, |row| row.value)
    }

    /// Adds 1, and gives the new value.
    pub fn increment(self, ctx: &ReducerContext) -> u64 {
        let (counters, id, value) = (ctx.db.world_counter(), self as u32, self.get(ctx) + 1);
        match value {
            1 => counters.insert(WorldCounter { id, value }),
            _ => counters.id().update(WorldCounter { id, value }),
        };
        value
    }

    pub fn set(self, ctx: &ReducerContext, value: u64) {
        let id = self as u32;
        ctx.db.world_counter().id().delete(id);
        if value != 0 {
            ctx.db.world_counter().insert(WorldCounter { id, value });
        }
    }
}
