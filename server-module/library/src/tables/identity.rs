//! The tables whose rows belong to an identity.

use spacetimedb::{ConnectionId, Identity, SpacetimeType, Timestamp};

use super::tables;

tables! {
    table admin [];
    /// An identity that may run the admin reducers.
    pub struct Admin {
        #[primary_key]
        pub identity: Identity,
        /// Set for the owner, at first the publisher, who appoints the other admins.
        pub is_owner: bool,
    }

    table account [];
    /// An identity that has joined at some time. It outlasts every world.
    pub struct Account {
        #[primary_key]
        pub identity: Identity,
        pub first_joined_at: Timestamp,
    }

    table client_session [];
    /// One open connection.
    pub struct ClientSession {
        #[index(btree)]
        pub identity: Identity,
        pub connection_id: ConnectionId,
    }

    table player [public];
    /// Somebody who has joined and is in a world.
    pub struct Player {
        #[primary_key]
        pub identity: Identity,
        pub name: String,
        pub dimension: u32,
        pub hex_x: i32,
        /// The voxel of the feet. The head is in the one above.
        pub y: i32,
        pub hex_z: i32,
        /// Negated while the player is hidden, so that no subscription to a chunk has them.
        #[index(btree)]
        pub chunk_id: i64,
        /// East and south of the cell's centre, where neighbouring cells are 1 apart.
        pub offset_x: f32,
        pub offset_z: f32,
        /// Radians clockwise from north.
        pub yaw: f32,
        /// Radians above the horizon.
        pub pitch: f32,
        pub moved_at: Timestamp,
        pub online: bool,
    }

    table world_walker [];
    /// Exactly where a player is and how they move: a [`hexfall_sim::Walker`].
    pub struct WorldWalker {
        #[primary_key]
        pub identity: Identity,
        /// Its clock, negated unless they are restless.
        #[index(btree)]
        pub clock: i64,
        pub data: Vec<u8>,
    }

    table inventory [public] index stack [owner, item];
    /// How many of one item an identity holds. The row goes when the amount reaches 0.
    pub struct Inventory {
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub owner: Identity,
        pub item: String,
        pub amount: u64,
    }

    table rate_limit [];
    /// The buckets of one identity. The module's own identity holds those that all callers share.
    pub struct RateLimit {
        #[primary_key]
        pub identity: Identity,
        /// One for each kind of call.
        pub debts: Vec<TokenDebt>,
        /// When all of them are full and the row can go, in microseconds since the Unix epoch.
        #[index(btree)]
        pub idle_at: i64,
    }

    table world_ban [];
    /// An identity whose calls are all refused.
    pub struct WorldBan {
        #[primary_key]
        pub identity: Identity,
        pub reason: String,
        pub banned_at: Timestamp,
    }

    table world_mute [];
    /// An identity that may not chat.
    pub struct WorldMute {
        #[primary_key]
        pub identity: Identity,
    }

    table world_sanction [];
    /// An identity that has been banned, let back or muted, and whose public rows have yet to follow.
    pub struct WorldSanction {
        #[primary_key]
        pub identity: Identity,
    }

    table world_name [];
    /// Who holds a name, and is shown without their id.
    pub struct WorldName {
        /// A [`hexfall_sim::name_key`].
        #[primary_key]
        pub key: String,
        #[unique]
        pub identity: Identity,
    }

    table world_message [public];
    /// One of the game's latest messages to a player.
    pub struct WorldMessage {
        /// Later messages and lines of chat have higher ids.
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub owner: Identity,
        pub text: String,
        pub sent_at: Timestamp,
    }

    table world_aside [public];
    /// One of the latest lines that a player has heard, and that not everybody has.
    pub struct WorldAside {
        /// From the same count as those of messages and of the chat.
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub owner: Identity,
        #[index(btree)]
        pub author: Identity,
        pub name: String,
        pub text: String,
        pub sent_at: Timestamp,
    }

    table world_hand [];
    /// A [`hexfall_sim::Hand`].
    pub struct WorldHand {
        #[primary_key]
        pub identity: Identity,
        pub data: Vec<u8>,
    }

    table world_screen [];
    /// A [`hexfall_sim::Screen`].
    pub struct WorldScreen {
        #[primary_key]
        pub identity: Identity,
        /// The id of the container whose window it has, or 0.
        #[index(btree)]
        pub container: u64,
        pub data: Vec<u8>,
    }

    table world_meters [public];
    /// The bars that the game shows a player, in order.
    pub struct WorldMeters {
        #[primary_key]
        pub owner: Identity,
        pub meters: Vec<WorldMeter>,
    }

    table world_history_report [public];
    /// One line of the answer to an admin's latest `report_world_history`.
    pub struct WorldHistoryReport {
        #[index(btree)]
        pub viewer: Identity,
        /// Later changes have higher numbers.
        pub number: u64,
        pub author: Identity,
        pub changed_at: Timestamp,
        /// `dug`, `placed`, `harvested`, `stored` or `took`; or by the game for them, `set`, `spawned` or `removed`.
        pub action: String,
        pub what: String,
        pub hex_x: i32,
        pub y: i32,
        pub hex_z: i32,
    }
}

/// A [`hexfall_sim::Meter`].
#[derive(SpacetimeType)]
pub struct WorldMeter {
    pub name: String,
    pub value: u32,
    pub max: u32,
    pub color: u32,
}

/// A [`hexfall_sim::Debt`].
#[derive(SpacetimeType)]
pub struct TokenDebt {
    pub tokens: f64,
    /// In microseconds since the Unix epoch.
    pub at: i64,
}
