//! What a client needs in order to draw a world and predict its rules, as typed columns.
//!
//! These mirror `hexfall_world::CatalogRows`, which documents each field. None can ever gain a
//! field, so a new fact goes in `properties`.

use hexfall_world::{self as catalog, BiomeRow, BlockRow, ResourceRow, RulesRow, StratumRow};
use spacetimedb::{ReducerContext, SpacetimeType, table};

use super::LiveWorld;

/// One world's seed, size and catalog.
#[table(name = world_gen_params, public)]
pub struct WorldGenParams {
    /// The dimension.
    #[primary_key]
    pub id: u32,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
    sea_level: i16,
    generator_version: u32,
    /// 1 for a new world, and one more after each `update_definition`.
    revision: u32,
    biome_definitions: Vec<BiomeDefinition>,
    resource_definitions: Vec<ResourceDefinition>,
    block_definitions: Vec<BlockDefinition>,
    rules: WorldRules,
}

#[derive(SpacetimeType)]
pub struct BiomeDefinition {
    id: u16,
    name: String,
    color: u32,
    strata: Vec<Stratum>,
    base_block: u16,
    properties: Vec<Property>,
}

#[derive(SpacetimeType)]
pub struct Stratum {
    block: u16,
    depth: u16,
    min_elevation: i16,
    max_elevation: i16,
    dry: bool,
    wet: bool,
}

#[derive(SpacetimeType)]
pub struct ResourceDefinition {
    id: u16,
    name: String,
    resource_type: String,
    item: String,
    respawn_seconds: Option<u32>,
    footprint: Vec<CellOffset>,
    perimeter: Vec<CellOffset>,
    shape: Vec<ShapeVoxel>,
    properties: Vec<Property>,
}

#[derive(SpacetimeType)]
pub struct CellOffset {
    x: i8,
    z: i8,
}

#[derive(SpacetimeType)]
pub struct ShapeVoxel {
    x: i8,
    y: i8,
    z: i8,
    block: u16,
}

#[derive(SpacetimeType)]
pub struct BlockDefinition {
    id: u16,
    name: String,
    color: u32,
    opacity: u8,
    light: u8,
    solid: bool,
    cost: Vec<ItemStack>,
    drops: Vec<ItemStack>,
    properties: Vec<Property>,
}

#[derive(SpacetimeType)]
pub struct WorldRules {
    reach: u32,
    step_height: u32,
    speed: f64,
    harvest_per_call: u32,
    actions_per_second: f64,
    view_radius: u32,
    properties: Vec<Property>,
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
    key: String,
    value: String,
}

impl WorldGenParams {
    /// The first revision of the row of `world`.
    pub fn new(world: &LiveWorld) -> Self {
        let rows = world.catalog.rows();
        Self {
            id: world.dimension(),
            seed: world.source.seed,
            width_chunks: world.size.width(),
            height_chunks: world.size.height(),
            sea_level: rows.sea_level,
            generator_version: world.source.generator_version,
            revision: 1,
            biome_definitions: rows.biomes.iter().map(biome).collect(),
            resource_definitions: rows.resources.iter().map(resource).collect(),
            block_definitions: rows.blocks.iter().map(block).collect(),
            rules: rules(&rows.rules),
        }
    }
}

/// Stores `params` as the next revision of its world's row.
pub(super) fn revise(ctx: &ReducerContext, mut params: WorldGenParams) {
    if let Some(old) = ctx.db.world_gen_params().id().find(params.id) {
        params.revision = old.revision.saturating_add(1);
        ctx.db.world_gen_params().id().update(params);
    }
}

fn biome(row: &BiomeRow) -> BiomeDefinition {
    BiomeDefinition {
        id: row.id,
        name: row.name.clone(),
        color: row.color,
        strata: row.strata.iter().map(stratum).collect(),
        base_block: row.base_block,
        properties: properties(&row.properties),
    }
}

fn stratum(row: &StratumRow) -> Stratum {
    Stratum {
        block: row.block,
        depth: row.depth,
        min_elevation: row.min_elevation,
        max_elevation: row.max_elevation,
        dry: row.dry,
        wet: row.wet,
    }
}

fn resource(row: &ResourceRow) -> ResourceDefinition {
    let cell = |&catalog::CellOffset { x, z }| CellOffset { x, z };
    let voxel = |&catalog::ShapeVoxel { x, y, z, block }| ShapeVoxel { x, y, z, block };
    ResourceDefinition {
        id: row.id,
        name: row.name.clone(),
        resource_type: row.resource_type.clone(),
        item: row.item.clone(),
        respawn_seconds: row.respawn_seconds,
        footprint: row.footprint.iter().map(cell).collect(),
        perimeter: row.perimeter.iter().map(cell).collect(),
        shape: row.shape.iter().map(voxel).collect(),
        properties: properties(&row.properties),
    }
}

fn block(row: &BlockRow) -> BlockDefinition {
    let stack = |catalog::ItemStack { item, amount }| ItemStack { item, amount };
    BlockDefinition {
        id: row.id,
        name: row.name.clone(),
        color: row.color,
        opacity: row.opacity,
        light: row.light,
        solid: row.solid,
        cost: row.cost.iter().cloned().map(stack).collect(),
        drops: row.drops.iter().cloned().map(stack).collect(),
        properties: properties(&row.properties),
    }
}

fn rules(row: &RulesRow) -> WorldRules {
    WorldRules {
        reach: row.reach,
        step_height: row.step_height,
        speed: row.speed,
        harvest_per_call: row.harvest_per_call,
        actions_per_second: row.actions_per_second,
        view_radius: row.view_radius,
        properties: properties(&row.properties),
    }
}

fn properties(rows: &[catalog::Property]) -> Vec<Property> {
    let property = |catalog::Property { key, value }| Property { key, value };
    rows.iter().cloned().map(property).collect()
}
