//! A world's catalog, as its row of `world_gen_params`.

use hexfall_world::{self as catalog, BiomeRow, BlockRow, ResourceRow, RulesRow, StratumRow};

use super::LiveWorld;
use crate::tables::*;

/// The row of `world`.
pub(super) fn row(world: &LiveWorld, revision: u32) -> WorldGenParams {
    let rows = world.catalog.rows();
    WorldGenParams {
        id: world.source.dimension,
        seed: world.source.seed,
        width_chunks: world.size.width(),
        height_chunks: world.size.height(),
        sea_level: rows.sea_level,
        generator_version: world.source.generator_version,
        revision,
        biome_definitions: rows.biomes.iter().map(biome).collect(),
        resource_definitions: rows.resources.iter().map(resource).collect(),
        block_definitions: rows.blocks.iter().map(block).collect(),
        rules: rules(&rows.rules),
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
