//! Picks out of a definition what clients need.

use hexfall_hex::HexCoordinates;
use hexfall_worldgen::definition::{self, Definition, Ground, Opacity, Properties};

use super::interaction;
use super::rows::{
    BiomeRow, BlockRow, CatalogRows, CellOffset, ItemStack, Property, ResourceRow, RulesRow,
    ShapeVoxel, StratumRow,
};
use crate::controller::gait::{GRAVITY, JUMP_HEIGHT, SPRINT};

pub(super) fn rows(definition: &Definition) -> CatalogRows {
    let sea_level = definition.land().sea_level;
    let biomes = definition.biomes().iter();
    CatalogRows {
        sea_level,
        blocks: definition.blocks().iter().map(block).collect(),
        biomes: biomes.map(|source| biome(source, sea_level)).collect(),
        resources: definition.resources().iter().map(resource).collect(),
        rules: rules(definition.rules()),
    }
}

fn block(source: &definition::Block) -> BlockRow {
    BlockRow {
        id: source.id,
        name: source.name.clone(),
        color: source.color.to_u32(),
        opacity: match source.opacity {
            Opacity::Clear => 0,
            Opacity::Translucent => 1,
            Opacity::Opaque => 2,
        },
        light: source.light,
        solid: source.solid,
        cost: items(&source.cost),
        drops: items(&source.drops),
        properties: properties(&source.properties)
            .chain(interaction::block_properties(source))
            .collect(),
    }
}

fn biome(source: &definition::Biome, sea_level: i16) -> BiomeRow {
    let stratum = |stratum: &definition::Stratum| StratumRow {
        block: stratum.block,
        depth: stratum.depth,
        min_elevation: sea_level.saturating_add(stratum.elevation_range.min),
        max_elevation: sea_level.saturating_add(stratum.elevation_range.max),
        dry: stratum.ground != Ground::Wet,
        wet: stratum.ground != Ground::Dry,
    };
    BiomeRow {
        id: source.id,
        name: source.name.clone(),
        color: source.base_color.to_u32(),
        strata: source.strata.iter().map(stratum).collect(),
        base_block: source.base_block,
        properties: properties(&source.properties)
            .chain(flag(super::SNOW, source.snow))
            .collect(),
    }
}

// A definition's limits keep every offset and height far inside an `i8`.
fn resource(source: &definition::Resource) -> ResourceRow {
    let offset = |cell: &HexCoordinates| CellOffset {
        x: cell.x as i8,
        z: cell.z as i8,
    };
    let voxel = |voxel: &definition::ShapeVoxel| ShapeVoxel {
        x: voxel.offset.x as i8,
        y: voxel.y as i8,
        z: voxel.offset.z as i8,
        block: voxel.block,
    };
    ResourceRow {
        id: source.id,
        name: source.name.clone(),
        resource_type: source.kind.name().to_owned(),
        item: source.item.clone(),
        respawn_seconds: source.respawn_seconds,
        footprint: source.footprint.iter().map(offset).collect(),
        perimeter: source.perimeter.iter().map(offset).collect(),
        shape: source.shape.voxels().iter().map(voxel).collect(),
        properties: properties(&source.properties)
            .chain(interaction::properties(&source.interaction))
            .collect(),
    }
}

fn rules(source: &definition::Rules) -> RulesRow {
    RulesRow {
        reach: source.reach,
        step_height: source.step_height,
        speed: source.speed,
        harvest_per_call: source.harvest_per_call,
        actions_per_second: source.actions_per_second,
        view_radius: source.view_radius,
        properties: properties(&source.properties)
            .chain(flag(super::FLOWING_WATER, source.flowing_water))
            .chain(number(JUMP_HEIGHT, source.jump_height))
            .chain(number(GRAVITY, source.gravity))
            .chain(number(SPRINT, source.sprint))
            .collect(),
    }
}

fn number((key, absent): (&str, f64), value: f64) -> Option<Property> {
    (value != absent).then(|| Property {
        key: key.to_owned(),
        value: value.to_string(),
    })
}

fn flag(key: &str, is_set: bool) -> Option<Property> {
    is_set.then(|| Property {
        key: key.to_owned(),
        value: true.to_string(),
    })
}

fn items(stacks: &[definition::ItemStack]) -> Vec<ItemStack> {
    let stack = |stack: &definition::ItemStack| ItemStack {
        item: stack.item.clone(),
        amount: stack.amount,
    };
    stacks.iter().map(stack).collect()
}

fn properties(source: &Properties) -> impl Iterator<Item = Property> {
    let property = |(key, value): (&str, String)| Property {
        key: key.to_owned(),
        value,
    };
    source.iter().map(property)
}
