//! The tables whose rows belong to one stored chunk.

use spacetimedb::{Identity, SpacetimeType, Timestamp};

use super::tables;

tables! {
    /// Deletes all the rows of the chunk with this id, but for those of the history.
    pub fn delete_chunk_rows(i64);

    table terrain_chunk by chunk_id [public];
    /// The terrain of one chunk, written once. Each vector from `elevation` on has one value for each
    /// of the 1,024 cells.
    pub struct TerrainChunk {
        #[primary_key]
        pub chunk_id: i64,
        pub dimension: u32,
        pub chunk_x: i32,
        pub chunk_z: i32,
        pub is_generated: bool,
        pub generation_seed: u64,
        /// By biome id, the number of cells in which that biome is the strongest.
        pub biome_distribution: Vec<u16>,
        pub elevation: Vec<i16>,
        pub water_level: Vec<i16>,
        pub water_body_type: Vec<u8>,
        pub flow_direction: Vec<u8>,
        pub biome_id: Vec<u16>,
        pub second_biome_id: Vec<u16>,
        pub biome_blend: Vec<u8>,
        pub vegetation_density: Vec<u8>,
        pub zoning_type: Vec<u8>,
        pub original_elevation: Vec<i16>,
        pub distance_to_water: Vec<i16>,
        pub distance_to_sea: Vec<i16>,
    }

    table chunk_light by chunk_id [public];
    /// Says that a chunk is stored and lit. Written once.
    pub struct ChunkLight {
        #[primary_key]
        pub chunk_id: i64,
        /// A section with no row in `section_light` is open sky from here up, and dark below.
        pub sky_section: i32,
    }

    table world_underground by chunk_id [public];
    /// The caves and ore of a chunk that has any. Written once.
    pub struct WorldUnderground {
        #[primary_key]
        pub chunk_id: i64,
        pub data: Vec<u8>,
    }

    table section_light by chunk_id [public];
    /// Some of the light of a section that is neither plain sky nor plain dark.
    pub struct SectionLight {
        /// See [`hexfall_world::SectionRow::split`].
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub chunk_id: i64,
        pub section_y: i32,
        pub data: Vec<u8>,
    }

    table section_edit by chunk_id [public];
    /// Some of the blocks that have been dug or placed in a section, or of the water among them.
    pub struct SectionEdit {
        /// See [`hexfall_world::SectionRow::split`].
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub chunk_id: i64,
        pub section_y: i32,
        pub data: Vec<u8>,
    }

    table resource_node by chunk_id [public];
    /// One placed resource, whatever its footprint. It belongs to the chunk of its origin.
    pub struct ResourceNode {
        /// `chunk_id * 1024 + cell_index`. Ids from 2^48 are kept for nodes that a game spawns.
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub chunk_id: i64,
        pub hex_x: i32,
        pub y: i32,
        pub hex_z: i32,
        pub resource_def_id: u16,
        pub clump_id: u16,
        pub facing: u8,
        pub current_amount: u32,
        pub max_amount: u32,
        pub is_depleted: bool,
        /// When a depleted node is due back. It waits longer while something is in its way.
        pub respawn_at: Option<Timestamp>,
    }

    table world_removed_node by chunk_id [public];
    /// A generated node that the game has removed.
    pub struct WorldRemovedNode {
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub chunk_id: i64,
    }

    table world_entity by chunk_id [public];
    /// A [`hexfall_sim::Entity`].
    pub struct WorldEntity {
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub chunk_id: i64,
        pub kind: u16,
        pub hex_x: i32,
        pub y: i32,
        pub hex_z: i32,
        pub facing: u8,
    }

    table world_figure by chunk_id [public];
    /// Where an online player was a moment ago, for other players to draw.
    #[derive(PartialEq)]
    pub struct WorldFigure {
        #[primary_key]
        pub identity: Identity,
        #[index(btree)]
        pub chunk_id: i64,
        pub name: String,
        /// Their feet, as a [`hexfall_hex::Point`].
        pub x: f32,
        pub y: f32,
        pub z: f32,
        pub yaw: f32,
    }

    table world_work by chunk_id [];
    /// A [`hexfall_sim::Work`].
    pub struct WorldWork {
        #[primary_key]
        pub identity: Identity,
        #[index(btree)]
        pub chunk_id: i64,
        pub target: WorldTarget,
        pub since: Timestamp,
    }

    table pending_respawn by chunk_id [];
    /// A depleted node that will return. A one-shot timer would be lost if its call failed.
    pub struct PendingRespawn {
        #[primary_key]
        pub resource_id: u64,
        #[index(btree)]
        pub chunk_id: i64,
        /// When to try next, in microseconds since the Unix epoch.
        #[index(btree)]
        pub due_at: i64,
    }

    table harvest_result by chunk_id [public];
    /// Each caller's latest harvest. Reducers return nothing, so this is the answer.
    pub struct HarvestResult {
        #[primary_key]
        pub identity: Identity,
        pub resource_id: u64,
        /// The node's chunk.
        #[index(btree)]
        pub chunk_id: i64,
        pub item: String,
        pub harvested: u32,
        /// The units left in the node.
        pub remaining: u32,
        pub harvested_at: Timestamp,
    }

    table last_place by chunk_id [];
    /// Where a player stood in a dimension that they have left.
    pub struct LastPlace {
        #[index(btree)]
        pub identity: Identity,
        #[index(btree)]
        pub chunk_id: i64,
        pub dimension: u32,
        pub hex_x: i32,
        pub y: i32,
        pub hex_z: i32,
    }

    table terrain_cell by chunk_id [public];
    /// One cell of a chunk in the window.
    pub struct TerrainCell {
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub chunk_id: i64,
        pub cell_index: u16,
        pub hex_x: i32,
        pub hex_z: i32,
        pub elevation: i16,
        pub water_level: i16,
        pub water_body_type: u8,
        pub flow_direction: u8,
        pub biome_id: u16,
        pub second_biome_id: u16,
        pub biome_blend: u8,
        pub vegetation_density: u8,
        pub zoning_type: u8,
        pub original_elevation: i16,
        pub distance_to_water: i16,
        pub distance_to_sea: i16,
    }

    table cell_window by chunk_id [];
    /// A chunk in the window.
    pub struct CellWindow {
        #[primary_key]
        pub chunk_id: i64,
        /// None for a start chunk, which stays.
        pub last_accessed: Option<Timestamp>,
    }

    table world_birthplace by chunk_id [];
    /// An entity that came with a chunk, and goes when that is reset.
    pub struct WorldBirthplace {
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub chunk_id: i64,
    }
}

/// A [`hexfall_sim::Target`].
#[derive(SpacetimeType)]
pub enum WorldTarget {
    Block(WorldVoxel),
    Node(u64),
    Entity(u64),
}

/// Axial `x` and `z`, and a height.
#[derive(SpacetimeType)]
pub struct WorldVoxel {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}
