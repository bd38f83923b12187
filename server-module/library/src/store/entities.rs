//! The rows of entities, their labels and their kinds.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_sim::{Entity, Label};
use hexfall_wire::Part;
use hexfall_worldgen::definition::EntityKind;
use spacetimedb::{ReducerContext, Table};

use super::{LiveWorld, chunks, outbox};
use crate::tables::{
    Property, WorldEntity, WorldEntityKind, WorldEntityPart, WorldLabel, world_entity_kind,
    world_label,
};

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

pub(super) fn label(ctx: &ReducerContext, id: u64) -> Label {
    let mut label = Label::default();
    if let Some(row) = ctx.db.world_label().id().find(id) {
        (label.name, label.meter) = (row.name, row.meter.map(Into::into));
    }
    label
}

pub(super) fn put_label(ctx: &ReducerContext, entity: &Entity, new: Label) {
    if new == label(ctx, entity.id) {
        return;
    }
    outbox::change_entities(ctx, entity.chunk());
    ctx.db.world_label().id().delete(entity.id);
    if new != Label::default() {
        ctx.db.world_label().insert(WorldLabel {
            id: entity.id,
            name: new.name,
            meter: new.meter.map(Into::into),
        });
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
