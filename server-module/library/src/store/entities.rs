//! The rows of entities, and of their kinds.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_sim::Entity;
use hexfall_wire::Part;
use hexfall_worldgen::definition::EntityKind;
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
    let shown = hexfall_wire::EntityKind::from(kind);
    WorldEntityKind {
        id: dimension << u16::BITS | u32::from(kind.id),
        dimension,
        kind: shown.kind,
        name: shown.name,
        height: shown.height,
        radius: shown.radius,
        verb: shown.verb,
        shape: shown.shape.into_iter().map(part_row).collect(),
        properties: kind.properties.iter().map(property).collect(),
    }
}

fn part_row(part: Part) -> WorldEntityPart {
    WorldEntityPart {
        color: part.color,
        right: part.right,
        up: part.up,
        ahead: part.ahead,
        width: part.width,
        height: part.height,
        length: part.length,
        swing: part.swing,
    }
}
