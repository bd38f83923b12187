//! The tables that link databases, and that follow a player among them and from guest to account.

use spacetimedb::Identity;

use super::tables;

tables! {
    table world_link [];
    /// One row, once the owner has linked this database with others.
    pub struct WorldLink {
        #[primary_key]
        pub id: u32,
        pub secret: Vec<u8>,
        /// A [`hexfall_wire::Cluster`].
        pub cluster: Vec<u8>,
        /// Whether sessions have been told of it.
        pub is_published: bool,
    }

    table world_trail [];
    /// Where an identity went from here. It is kept for good, since it is what refuses a used pass.
    pub struct WorldTrail {
        #[primary_key]
        pub identity: Identity,
        pub crossings: u64,
        /// A `store::cluster::Whereabouts`.
        pub data: Vec<u8>,
    }

    table world_traveller [public];
    /// Somebody who has left for another database, and may not be there yet, for admins to find by name.
    pub struct WorldTraveller {
        #[primary_key]
        pub identity: Identity,
        pub name: String,
    }

    table world_offer [];
    /// The code with which an account can adopt a guest's player.
    pub struct WorldOffer {
        #[primary_key]
        pub identity: Identity,
        #[unique]
        pub code: String,
    }

    table world_heir [];
    /// A guest whom an account has adopted. What is given to or taken from the guest is the account's.
    pub struct WorldHeir {
        #[primary_key]
        pub guest: Identity,
        #[index(btree)]
        pub account: Identity,
    }
}
