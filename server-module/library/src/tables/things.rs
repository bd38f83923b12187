//! What containers hold, and what is shown over entities. The rules empty these before a chunk goes.

use spacetimedb::{Identity, SpacetimeType};

use super::identity::WorldMeter;
use super::tables;

tables! {
    table world_container [];
    /// A block or an entity that holds something.
    pub struct WorldContainer {
        /// A block's `voxel_id`, or an entity's id with the highest bit set.
        #[primary_key]
        pub id: u64,
        /// This and the voxel are 0 for an entity.
        #[index(btree)]
        pub chunk_id: i64,
        pub hex_x: i32,
        pub y: i32,
        pub hex_z: i32,
        pub shares: Vec<WorldShare>,
    }

    table world_victim [];
    /// Whose share a change in the history took from a container.
    pub struct WorldVictim {
        #[primary_key]
        pub number: u64,
        pub identity: Identity,
    }

    table world_label [public];
    /// An entity's own name and its bar.
    pub struct WorldLabel {
        /// The entity's.
        #[primary_key]
        pub id: u64,
        pub name: Option<String>,
        pub meter: Option<WorldMeter>,
    }
}

/// A [`hexfall_sim::Share`].
#[derive(SpacetimeType)]
pub struct WorldShare {
    pub item: String,
    pub amount: u64,
    pub owner: Option<Identity>,
}
