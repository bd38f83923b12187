//! The rows of entities, and of their kinds.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_sim::Entity;
use hexfall_worldgen::definition::{EntityKind, EntityPart};
use spacetimedb::{ReducerContext, Table};

use super::{LiveWorld, chunks};
use crate::tables::{Property, WorldEntity, WorldEntityKind, WorldEntityPart, world_entity_kind};

impl From<WorldEntity> for Entity {
    fn from(row: WorldEntity) -> Self {
        Self {
            id: row.id,
            kind: row.kind,
            dimension: chunks::dimension_of(row.chunk_id),
            feet: VoxelCoordinates::new(row.hex_x, row.y, row.hex_z),
            facing: HexDirection::from_index(row.facing).unwrap_or_default(),
        }
    }
}

impl From<Entity> for WorldEntity {
    fn from(entity: Entity) -> Self {
        Self {
            id: entity.id,
            chunk_id: chunks::key(entity.chunk()),
            kind: entity.kind,
            hex_x: entity.feet.x,
            y: entity.feet.y,
            hex_z: entity.feet.z,
            facing: entity.facing.to_index(),
        }
    }
}

/// Stores the kinds of `world`, in place of any that it had.
pub(super) fn put_kinds(ctx: &ReducerContext, world: &LiveWorld) {
    ctx.db
        .world_entity_kind()
        .dimension()
        .delete(world.dimension());
    for kind in world.definition.entities() {
        ctx.db
            .world_entity_kind()
            .insert(kind_row(world.dimension(), kind));
    }
}

fn kind_row(dimension: u32, kind: &EntityKind) -> WorldEntityKind {
    let property = |(key, value): (&str, _)| Property {
        key: key.to_owned(),
        value,
    };
    WorldEntityKind {
        id: dimension << u16::BITS | u32::from(kind.id),
        dimension,
        kind: kind.id,
        name: kind.name.clone(),
        height: kind.height,
        radius: kind.radius,
        verb: kind.verb.clone().unwrap_or_default(),
        shape: kind.shape.iter().flat_map(boxes).collect(),
        properties: kind.properties.iter().map(property).collect(),
    }
}

fn boxes(part: &EntityPart) -> impl Iterator<Item = WorldEntityPart> {
    let [[right, up, ahead], [width, height, length]] =
        [part.at, part.size].map(|lengths| lengths.map(|length| length as f32));
    let sides = [1.0, -1.0].into_iter().take(1 + usize::from(part.mirror));
    sides.map(move |side| WorldEntityPart {
        color: part.color.to_u32(),
        right: side * right,
        up,
        ahead,
        width,
        height,
        length,
        swing: side * part.swing as f32,
    })
}
