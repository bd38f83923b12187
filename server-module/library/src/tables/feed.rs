//! The tables that sessions read, and the work that keeps them up to date. All of it follows from
//! the other tables. `hexfall-wire` says what the bytes are.
//!
//! A row that sessions read has no primary key. An SDK would take its replacement for an update,
//! and drop that if it came before the row itself.

use spacetimedb::{ConnectionId, Identity};

use super::tables;

tables! {
    table world_feed [public];
    /// A [`hexfall_wire::Row`] that anybody may read.
    pub struct WorldFeed {
        #[index(btree)]
        pub topic: u64,
        /// A hash of the topic and the slot. An index of two columns would be several times slower.
        #[index(btree)]
        pub key: u64,
        pub data: Vec<u8>,
    }

    table world_own_feed [public];
    /// One that only its owner may. They have these while a session of theirs is connected.
    pub struct WorldOwnFeed {
        #[index(btree)]
        pub owner: Identity,
        /// A hash of the owner and the slot.
        #[index(btree)]
        pub key: u64,
        pub data: Vec<u8>,
    }

    table world_seat [];
    /// The session that moves an identity's player.
    pub struct WorldSeat {
        #[primary_key]
        pub identity: Identity,
        pub session: u64,
        pub connection_id: ConnectionId,
    }

    table world_outbox [public];
    /// What has changed in a topic since the last batch. `hexfall check` reads this and the next.
    pub struct WorldOutbox {
        #[primary_key]
        pub topic: u64,
        pub data: Vec<u8>,
    }

    table world_packing [public];
    /// A topic whose large rows are to be written.
    pub struct WorldPacking {
        #[primary_key]
        pub topic: u64,
        /// In microseconds since the Unix epoch. Work that is due at once has its rank here.
        #[index(btree)]
        pub due_at: i64,
        /// For an area, a bit for each stored chunk that is not packed yet.
        pub chunks: u16,
    }
}
