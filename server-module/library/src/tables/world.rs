//! The tables whose rows belong to one world.

use spacetimedb::{Identity, SpacetimeType, Timestamp};

use super::chunk::WorldVoxel;
use super::params::{
    BiomeDefinition, BlockDefinition, ItemStack, Property, ResourceDefinition, WorldRules,
};

use super::tables;

tables! {
    /// Deletes the rows of this dimension.
    pub fn delete_world_rows(u32);

    table world_source by dimension [];
    /// All that a world is made from, in a row small enough for every call to read.
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct WorldSource {
        #[primary_key]
        pub dimension: u32,
        pub seed: u64,
        pub width_chunks: u32,
        pub height_chunks: u32,
        pub generator_version: u32,
        /// Stands for the text in `world_definition`.
        pub definition_hash: u64,
    }

    table world_definition by dimension [public];
    /// A world's complete definition, with every value written out.
    pub struct WorldDefinition {
        #[primary_key]
        pub dimension: u32,
        /// The preset or stored definition that the world began as.
        pub name: String,
        pub toml: String,
    }

    table world_revision by dimension [];
    /// A definition that is in force, and whose public rows have yet to follow.
    pub struct WorldRevision {
        #[primary_key]
        pub dimension: u32,
        pub toml: String,
        /// How many updates it stands for.
        pub updates: u32,
        /// Whether one of them has turned flowing water on or off.
        pub stirs_water: bool,
    }

    table world_gen_params by id [public];
    /// One world's seed, size and catalog.
    pub struct WorldGenParams {
        /// The dimension.
        #[primary_key]
        pub id: u32,
        pub seed: u64,
        pub width_chunks: u32,
        pub height_chunks: u32,
        pub sea_level: i16,
        pub generator_version: u32,
        /// 1 for a new world, and one more after each `update_definition`.
        pub revision: u32,
        pub biome_definitions: Vec<BiomeDefinition>,
        pub resource_definitions: Vec<ResourceDefinition>,
        pub block_definitions: Vec<BlockDefinition>,
        pub rules: WorldRules,
    }

    table world_entity_kind by dimension [public];
    /// What a client needs to draw and name one kind of entity.
    pub struct WorldEntityKind {
        /// The dimension in the high 16 bits, and `kind` in the low.
        #[primary_key]
        pub id: u32,
        #[index(btree)]
        pub dimension: u32,
        pub kind: u16,
        pub name: String,
        pub height: u8,
        pub radius: u8,
        /// What using it is called. It is empty if the definition gives no `use`.
        pub verb: String,
        pub shape: Vec<WorldEntityPart>,
        pub properties: Vec<Property>,
    }

    table world_place by dimension [public];
    /// One of a definition's places, or a settlement.
    pub struct WorldPlace {
        #[index(btree)]
        pub dimension: u32,
        /// The chunk of its middle.
        #[index(btree)]
        pub chunk_id: i64,
        pub name: String,
        /// For a settlement, the name of its kind. Otherwise it is empty.
        pub settlement: String,
        pub hex_x: i32,
        pub hex_z: i32,
    }

    table world_status by dimension [public];
    /// A world's phase and progress. It changes often, so it is small.
    #[derive(Clone)]
    pub struct WorldStatus {
        #[primary_key]
        pub dimension: u32,
        /// The name of a [`hexfall_sim::Phase`].
        pub phase: String,
        /// How much of the phase is done, from 0 to 1.
        pub progress: f32,
        /// How many chunks are stored.
        pub chunks_generated: u32,
        /// Why the world failed, or why one of its first chunks is missing.
        pub error: String,
        /// Where a new player's feet go, once planning is over.
        pub start_x: i32,
        pub start_y: i32,
        pub start_z: i32,
    }

    table weather by dimension [public];
    /// One world's clock and sky.
    pub struct Weather {
        #[primary_key]
        pub dimension: u32,
        /// A moment at which it was midnight.
        pub day_started_at: Timestamp,
        pub day_seconds: u32,
        /// From 0, dry, to 1, a downpour.
        pub rain_strength: f32,
        /// Toward the east and the south, each from -1 to 1.
        pub wind_x: f32,
        pub wind_z: f32,
        pub changed_at: Timestamp,
        pub next_change_at: Timestamp,
    }

    table world_job by dimension [];
    /// A world that is being planned, generated or deleted. Its phase says which.
    pub struct WorldJob {
        #[primary_key]
        pub dimension: u32,
        /// How far the job has got, in its own units.
        pub cursor: u32,
    }

    table world_settings by dimension [public];
    /// A [`hexfall_sim::Settings`].
    pub struct WorldSettings {
        #[primary_key]
        pub dimension: u32,
        pub is_open: bool,
        pub chunk_requests_per_second: f64,
        pub total_chunk_requests_per_second: f64,
        pub day_seconds: u32,
        pub change_seconds: u32,
        pub min_rain: f64,
        pub max_rain: f64,
        pub min_wind: f64,
        pub max_wind: f64,
    }

    table world_listing by dimension [public];
    /// A world's name, and whether it is listed. One with no row is, and has no name.
    pub struct WorldListing {
        #[primary_key]
        pub dimension: u32,
        pub name: String,
        pub is_listed: bool,
    }

    table world_outcome by dimension [];
    /// A world that is ready or has failed, of which the game has yet to hear.
    pub struct WorldOutcome {
        #[primary_key]
        pub dimension: u32,
    }

    table world_first_cost by dimension [];
    /// What a block cost before `update_definition` first changed that.
    pub struct WorldFirstCost {
        /// The dimension in the high 16 bits, and the block's id in the low.
        #[primary_key]
        pub id: u32,
        #[index(btree)]
        pub dimension: u32,
        pub cost: Vec<ItemStack>,
    }

    table world_flood by dimension [];
    /// A [`hexfall_sim::Flood`]. It has a task with the same id.
    pub struct WorldFlood {
        #[primary_key]
        pub id: u64,
        #[index(btree)]
        pub dimension: u32,
        pub origin: WorldVoxel,
        pub cause: u8,
        pub author: Option<Identity>,
        pub payer: Option<Identity>,
        pub change: u64,
        pub unsettled: Vec<WorldVoxel>,
    }

    table world_task by dimension [public];
    /// Some work that is under way, mostly on a rectangle of chunks.
    pub struct WorldTask {
        #[primary_key]
        pub id: u64,
        /// The name of a `TaskKind`.
        pub kind: String,
        #[index(btree)]
        pub dimension: u32,
        pub first_x: i32,
        pub first_z: i32,
        pub last_x: i32,
        pub last_z: i32,
        /// The admin who asked for it, or else zero.
        pub author: Identity,
        /// How far it has got within a chunk.
        pub since: i64,
        /// Empty. Format 2 kept the debts of an undo here.
        pub owed: Vec<ItemStack>,
        /// How many chunks are done, or the number of the next change to look at.
        pub cursor: u64,
    }
}

/// One box of an entity's shape, in cells. A mirrored part of the definition is two of these.
#[derive(SpacetimeType)]
pub struct WorldEntityPart {
    /// `0xRRGGBB`.
    pub color: u32,
    /// The middle of its underside, from the entity's feet.
    pub right: f32,
    pub up: f32,
    pub ahead: f32,
    pub width: f32,
    pub height: f32,
    pub length: f32,
    /// How far it swings ahead at the top of a stride.
    pub swing: f32,
}
