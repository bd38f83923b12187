//! Picks out of a definition what clients need.

use hexfall_hex::HexCoordinates;
use hexfall_worldgen::definition::{self, Definition, Form, Ground, Opacity, Properties};

use super::Catalog;
use super::interaction::{FASTER, FORM, MATERIAL, SECONDS, SLOTS, TEXTURED, TOOL, VARIANT, VERB};
use super::rows::{
    BiomeRow, BlockRow, CatalogRows, CellOffset, ItemStack, Property, ResourceRow, RulesRow,
    ShapeVoxel, StratumRow,
};
use crate::controller::gait::{GRAVITY, JUMP_HEIGHT, SPRINT};

impl Catalog {
    /// The catalog of `definition`.
    pub fn from_definition(definition: &Definition) -> Self {
        Self::assemble(rows(definition))
    }
}

fn rows(definition: &Definition) -> CatalogRows {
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
            .chain(block_properties(source))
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
            .chain(interaction_properties(&source.interaction))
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

fn interaction_properties(source: &definition::Interaction) -> impl Iterator<Item = Property> {
    let tools = source.tools.iter().map(|tool| (TOOL, tool.clone()));
    let seconds = (source.seconds > 0.0).then(|| (SECONDS, source.seconds.to_string()));
    let all = tools
        .chain(seconds)
        .chain((source.faster.iter()).map(|(item, times)| (FASTER, format!("{times} {item}"))))
        .chain(source.verb.clone().map(|verb| (VERB, verb)));
    all.map(|(key, value)| Property {
        key: key.to_owned(),
        value,
    })
}

/// Those of its interaction, its form, its slots and its art.
fn block_properties(source: &definition::Block) -> impl Iterator<Item = Property> {
    let mut interaction = source.interaction.clone();
    let door = source.fitting().filter(|it| it.form == Form::Door);
    if door.is_some_and(|door| door.is_open) {
        interaction.verb = Some("shut".to_owned());
    } else if door.is_some() || source.slots > 0 {
        interaction.verb.get_or_insert_with(|| "open".to_owned());
    }
    let form = Form::ALL.into_iter().find(|it| Some(it.1) == source.form);
    let counts = [
        (VARIANT, source.variant),
        (SLOTS, source.slots),
        (TEXTURED, source.texture.is_some().into()),
    ]
    .into_iter();
    let counts = (counts.filter(|it| it.1 > 0)).map(|(key, count)| (key, count.to_string()));
    let own = counts.chain(form.map(|(name, _)| (FORM, name.to_owned())));
    let own = own.chain(source.material.clone().map(|material| (MATERIAL, material)));
    let own = own.map(|(key, value)| Property {
        key: key.to_owned(),
        value,
    });
    Vec::from_iter(interaction_properties(&interaction).chain(own)).into_iter()
}
