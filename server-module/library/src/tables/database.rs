//! The tables of the database as a whole, and those of its jobs.
//!
//! A timer has to name its reducer. Nothing else here knows of the modules above.

use spacetimedb::{Identity, ScheduleAt, Timestamp};

use super::params::ItemStack;

use super::tables;

tables! {
    table database_format [public];
    /// One row, which records the format of this database.
    pub struct DatabaseFormat {
        #[primary_key]
        pub id: u32,
        pub version: u32,
    }

    table recipe [public];
    /// What `craft` can make.
    pub struct Recipe {
        /// The item that it makes.
        #[primary_key]
        pub name: String,
        /// How many of them.
        pub makes: u32,
        pub ingredients: Vec<ItemStack>,
    }

    table world_added_recipe [];
    /// A recipe that the game's code has added, which outlasts a restart.
    pub struct WorldAddedRecipe {
        #[primary_key]
        pub name: String,
    }

    table world_chat [public];
    /// One of the latest lines of chat, which all dimensions share.
    pub struct WorldChat {
        /// Later lines have higher ids.
        #[primary_key]
        pub id: u64,
        pub author: Identity,
        /// The name that they had then.
        pub name: String,
        pub text: String,
        pub sent_at: Timestamp,
    }

    table stored_definition [];
    /// A definition for new worlds. It hides a preset of the same name.
    pub struct StoredDefinition {
        /// In lower case.
        #[primary_key]
        pub name: String,
        pub toml: String,
    }

    table stored_plan_tile [];
    /// One tile of a finished plan. Tiles are large, so a world's are deleted in slices.
    pub struct StoredPlanTile {
        /// The dimension in the high 32 bits, and the tile's number in the low.
        #[primary_key]
        pub id: u64,
        pub dimension: u32,
        pub data: Vec<u8>,
    }

    table chunk_queue [];
    /// A chunk that waits to be made.
    pub struct ChunkQueue {
        #[primary_key]
        pub chunk_id: i64,
        /// The lowest goes first.
        #[index(btree)]
        pub priority: u8,
        pub queued_at: Timestamp,
    }

    table job_timer [scheduled(crate::reducers::run_jobs)];
    /// The next link of the chain. There is no row while there is no work.
    pub struct JobTimer {
        #[primary_key]
        pub scheduled_id: u64,
        pub scheduled_at: ScheduleAt,
    }

    table watchdog_timer [scheduled(crate::reducers::run_watchdog)];
    /// The watchdog's repeating row, and for a moment the rows that start the game.
    pub struct WatchdogTimer {
        #[primary_key]
        pub scheduled_id: u64,
        pub scheduled_at: ScheduleAt,
    }

    table world_tick_timer [scheduled(crate::reducers::run_world_tick)];
    /// The game's tick in one world. There is a row only while it wants one and somebody is online there.
    pub struct WorldTickTimer {
        #[primary_key]
        pub scheduled_id: u64,
        pub scheduled_at: ScheduleAt,
    }

    table world_job_turn [];
    /// Which kind of work the next link of the chain does. There is one row while the chain runs.
    pub struct WorldJobTurn {
        pub turn: u32,
        /// How often that slice has failed to commit.
        pub failures: u32,
    }

    table world_counter [];
    /// A number that the module keeps about itself.
    pub struct WorldCounter {
        #[primary_key]
        pub id: u32,
        pub value: u64,
    }
}
