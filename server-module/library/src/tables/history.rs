//! The tables of the history. A chunk can have too many of their rows for one call to read or
//! delete, so each has an index by which a part is found.

use spacetimedb::{Identity, SpacetimeType, Timestamp};

use super::params::ItemStack;
use super::tables;

tables! {
    table world_history [] index by_author [author, number] index by_chunk [chunk_id, number];
    /// A [`hexfall_sim::Change`]. `store/history.rs` says what the columns hold for each `action`.
    pub struct WorldHistory {
        #[primary_key]
        pub number: u64,
        pub chunk_id: i64,
        pub author: Identity,
        pub changed_at: Timestamp,
        pub hex_x: i32,
        pub y: i32,
        pub hex_z: i32,
        pub action: u8,
        pub subject: u64,
        pub before: Option<u16>,
        pub after: Option<u16>,
        pub previous: Option<u64>,
        pub items: Vec<ItemStack>,
    }

    table world_last_change [] index by_chunk [chunk_id, voxel_id];
    /// The latest change in the history of one voxel.
    pub struct WorldLastChange {
        #[primary_key]
        pub voxel_id: u64,
        pub chunk_id: i64,
        pub number: u64,
    }

    table world_receipt [] index by_chunk [chunk_id, voxel_id];
    /// A [`hexfall_sim::Receipt`].
    pub struct WorldReceipt {
        #[primary_key]
        pub voxel_id: u64,
        pub chunk_id: i64,
        pub block: u16,
        pub paid: Vec<ItemStack>,
    }

    table world_ledger [];
    /// A [`hexfall_sim::Ledger`].
    pub struct WorldLedger {
        #[primary_key]
        pub author: Identity,
        pub kept: u64,
        pub oldest: u64,
        pub losses: Vec<WorldLoss>,
    }

    table world_debt [] index stack [owner, item];
    /// What an undo could not take back.
    pub struct WorldDebt {
        pub owner: Identity,
        pub item: String,
        pub amount: u64,
    }

    table world_undo [public];
    /// A [`hexfall_sim::Undo`] that an admin has asked for: one that is under way, or their latest.
    pub struct WorldUndo {
        /// That of its task.
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub viewer: Identity,
        pub author: Identity,
        pub since: Timestamp,
        pub is_done: bool,
        pub restored: u64,
        pub skipped: u64,
        pub gone: u64,
        /// All that the author owes, once it is done.
        pub owed: Vec<ItemStack>,
    }
}

/// Some changes that the history no longer has.
#[derive(SpacetimeType)]
pub struct WorldLoss {
    /// When the last was made.
    pub until: Timestamp,
    pub changes: u64,
}
