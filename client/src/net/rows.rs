//! From the database's rows to the world's types.

use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, ChunkId, HexDirection, VoxelCoordinates, WorldSize};
use hexfall_play as play;
use hexfall_sim::{self as sim, Phase};
use hexfall_world::{self as world, Catalog, CatalogRows, DayCycle, Resource};
use hexfall_worldgen::{Terrain, Underground};
use spacetimedb_sdk::Timestamp;

use super::NetError;
use crate::bindings as row;
use crate::view::Point;

/// Copies the named fields, and converts the lists after the semicolon item by item.
macro_rules! copy {
    ($from:expr => $($to:ident)::+ { $($field:ident),* $(; $($list:ident: $convert:expr),*)? }) => {
        $($to)::+ {
            $($field: $from.$field.clone(),)*
            $($($list: $from.$list.iter().map($convert).collect(),)*)?
        }
    };
}

/// A world's blocks, biomes, resources and rules.
pub fn catalog(params: &row::WorldGenParams) -> Result<Catalog, NetError> {
    let rows = CatalogRows {
        sea_level: params.sea_level,
        blocks: params.block_definitions.iter().map(block).collect(),
        biomes: params.biome_definitions.iter().map(biome).collect(),
        resources: params
            .resource_definitions
            .iter()
            .map(resource_kind)
            .collect(),
        rules: copy!(params.rules => world::RulesRow {
            reach, step_height, speed, harvest_per_call, actions_per_second, view_radius;
            properties: property
        }),
    };
    Catalog::new(rows).map_err(|error| NetError::Incompatible(error.to_string()))
}

/// A world's size.
pub fn size(params: &row::WorldGenParams) -> Result<WorldSize, NetError> {
    WorldSize::new(params.width_chunks, params.height_chunks)
        .map_err(|error| NetError::Incompatible(error.to_string()))
}

/// Where a new player's feet go.
pub(crate) fn start(status: &row::WorldStatus) -> VoxelCoordinates {
    VoxelCoordinates::new(status.start_x, status.start_y, status.start_z)
}

pub(crate) fn phase(status: &row::WorldStatus) -> Phase {
    Phase::from_name(&status.phase)
}

/// Fails if the world in `dimension` has failed with this `error`, or is being deleted.
pub(crate) fn require_standing(dimension: u32, phase: Phase, error: &str) -> Result<(), NetError> {
    let problem = match phase {
        Phase::Deleting => "is being deleted".to_owned(),
        Phase::Failed => format!("failed to generate: {error}; delete_world clears it"),
        _ => return Ok(()),
    };
    Err(NetError::WorldUnavailable { dimension, problem })
}

/// The hour of the day at the moment `now`.
pub fn hour(weather: &row::Weather, now: Timestamp) -> f32 {
    let midnight = weather.day_started_at.to_micros_since_unix_epoch();
    DayCycle {
        midnight,
        day_seconds: weather.day_seconds,
    }
    .hour(now.to_micros_since_unix_epoch())
}

/// The voxel of a player's feet.
pub fn feet(player: &row::Player) -> VoxelCoordinates {
    VoxelCoordinates::new(player.hex_x, player.y, player.hex_z)
}

/// Exactly where a player stands.
pub(crate) fn position(player: &row::Player) -> Point {
    let centre = Point::on_floor_of(feet(player));
    Point {
        x: centre.x + f64::from(player.offset_x),
        z: centre.z + f64::from(player.offset_z),
        ..centre
    }
}

/// A chunk's terrain, without the caves and ore that its `world_underground` row holds.
pub fn terrain(chunk: &row::TerrainChunk) -> Terrain {
    Terrain {
        elevation: chunk.elevation.clone(),
        water_level: chunk.water_level.clone(),
        water_body_type: chunk.water_body_type.clone(),
        flow_direction: chunk.flow_direction.clone(),
        biome_id: chunk.biome_id.clone(),
        second_biome_id: chunk.second_biome_id.clone(),
        biome_blend: chunk.biome_blend.clone(),
        vegetation_density: chunk.vegetation_density.clone(),
        zoning_type: chunk.zoning_type.clone(),
        original_elevation: chunk.original_elevation.clone(),
        distance_to_water: chunk.distance_to_water.clone(),
        distance_to_sea: chunk.distance_to_sea.clone(),
        underground: Underground::default(),
    }
}

/// What a node says about the voxels.
pub fn resource(node: &row::ResourceNode) -> Resource {
    Resource {
        id: node.id,
        origin: VoxelCoordinates::new(node.hex_x, node.y, node.hex_z),
        resource_def_id: node.resource_def_id,
        facing: node.facing,
        standing: !node.is_depleted,
    }
}

/// Those of `kinds` and of `entities` that belong to `dimension`.
pub(super) fn entities<'a>(
    kinds: impl Iterator<Item = &'a row::WorldEntityKind>,
    entities: impl Iterator<Item = &'a row::WorldEntity>,
    dimension: u32,
) -> (Vec<Arc<play::EntityKind>>, Vec<sim::Entity>) {
    let part = |part: &row::WorldEntityPart| copy!(part => play::Part { color, right, up, ahead, width, height, length, swing });
    let kind = |row: &row::WorldEntityKind| copy!(row => play::EntityKind { kind, name, height, radius, verb; shape: part });
    let entity = |row: &row::WorldEntity| sim::Entity {
        id: row.id,
        kind: row.kind,
        dimension,
        feet: VoxelCoordinates::new(row.hex_x, row.y, row.hex_z),
        facing: HexDirection::from_index(row.facing).unwrap_or_default(),
    };
    let is_here = |row: &&row::WorldEntity| {
        ChunkId::new(row.chunk_id)
            .is_some_and(|id| ChunkCoordinates::from_index(id).dimension == dimension)
    };
    let kinds = kinds.filter(|row| row.dimension == dimension);
    (
        kinds.map(kind).map(Arc::new).collect(),
        entities.filter(is_here).map(entity).collect(),
    )
}

fn stack(stack: &row::ItemStack) -> world::ItemStack {
    copy!(stack => world::ItemStack { item, amount })
}

fn property(property: &row::Property) -> world::Property {
    copy!(property => world::Property { key, value })
}

fn block(block: &row::BlockDefinition) -> world::BlockRow {
    copy!(block => world::BlockRow {
        id, name, color, opacity, light, solid;
        cost: stack, drops: stack, properties: property
    })
}

fn biome(biome: &row::BiomeDefinition) -> world::BiomeRow {
    let stratum = |stratum: &row::Stratum| copy!(stratum => world::StratumRow { block, depth, min_elevation, max_elevation, dry, wet });
    copy!(biome => world::BiomeRow { id, name, color, base_block; strata: stratum, properties: property })
}

fn resource_kind(kind: &row::ResourceDefinition) -> world::ResourceRow {
    let offset = |offset: &row::CellOffset| copy!(offset => world::CellOffset { x, z });
    let voxel = |voxel: &row::ShapeVoxel| copy!(voxel => world::ShapeVoxel { x, y, z, block });
    copy!(kind => world::ResourceRow {
        id, name, resource_type, item, respawn_seconds;
        footprint: offset, perimeter: offset, shape: voxel, properties: property
    })
}
