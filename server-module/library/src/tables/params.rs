//! The columns of `world_gen_params`: what a client needs to draw a world and predict its rules.
//!
//! These mirror `hexfall_world::CatalogRows`, which documents each field. None can ever gain a
//! field, so a new fact goes in `properties`.

use spacetimedb::SpacetimeType;

#[derive(SpacetimeType)]
pub struct BiomeDefinition {
    pub id: u16,
    pub name: String,
    pub color: u32,
    pub strata: Vec<Stratum>,
    pub base_block: u16,
    pub properties: Vec<Property>,
}

#[derive(SpacetimeType)]
pub struct Stratum {
    pub block: u16,
    pub depth: u16,
    pub min_elevation: i16,
    pub max_elevation: i16,
    pub dry: bool,
    pub wet: bool,
}

#[derive(SpacetimeType)]
pub struct ResourceDefinition {
    pub id: u16,
    pub name: String,
    pub resource_type: String,
    pub item: String,
    pub respawn_seconds: Option<u32>,
    pub footprint: Vec<CellOffset>,
    pub perimeter: Vec<CellOffset>,
    pub shape: Vec<ShapeVoxel>,
    pub properties: Vec<Property>,
}

#[derive(SpacetimeType)]
pub struct CellOffset {
    pub x: i8,
    pub z: i8,
}

#[derive(SpacetimeType)]
pub struct ShapeVoxel {
    pub x: i8,
    pub y: i8,
    pub z: i8,
    pub block: u16,
}

#[derive(SpacetimeType)]
pub struct BlockDefinition {
    pub id: u16,
    pub name: String,
    pub color: u32,
    pub opacity: u8,
    pub light: u8,
    pub solid: bool,
    pub cost: Vec<ItemStack>,
    pub drops: Vec<ItemStack>,
    pub properties: Vec<Property>,
}

#[derive(SpacetimeType)]
pub struct WorldRules {
    pub reach: u32,
    pub step_height: u32,
    pub speed: f64,
    pub harvest_per_call: u32,
    pub actions_per_second: f64,
    pub view_radius: u32,
    pub properties: Vec<Property>,
}

/// Some number of one item.
#[derive(SpacetimeType)]
pub struct ItemStack {
    /// The item's name.
    pub item: String,
    /// How many.
    pub amount: u32,
}

#[derive(SpacetimeType)]
pub struct Property {
    pub key: String,
    pub value: String,
}
