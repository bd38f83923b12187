//! Kinds of entity: animals and other things that a game's code moves about.

use serde::Serialize;

use super::{Color, Model, Names, Properties, Result, Shelf, Table, Value, limits};

/// How far a part of a shape may lie from the feet, and how large it may be, in cells.
const LARGEST_PART: f64 = 8.0;

/// A little under the height of a voxel, in cells.
const RISE: f64 = 0.5625;

/// A kind of entity.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EntityKind {
    /// What its entities store.
    pub id: u16,
    /// What players and the game's code call it.
    pub name: String,
    /// The voxels that its body needs, from its feet up.
    pub height: u8,
    /// The rings of cells that its body takes round its own.
    pub radius: u8,
    /// How many voxels it climbs in one step.
    pub step_height: u8,
    /// How many voxels it will step down.
    pub max_drop: u8,
    /// Whether it will step into water.
    pub swims: bool,
    /// Whether it keeps out of players, and out of other entities that take up room.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub takes_room: bool,
    /// How many kinds of item it holds. With any, it is a container.
    #[serde(skip_serializing_if = "super::block::is_none")]
    pub slots: u8,
    /// What clients call using it, such as `feed`.
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub verb: Option<String>,
    /// What it looks like. There is at least one part.
    pub shape: Vec<EntityPart>,
    /// What a browser draws in place of its shape.
    #[serde(flatten)]
    pub model: Option<Model>,
    /// Values for a game's own code.
    pub properties: Properties,
}

/// One box of an entity's shape. Lengths are in cells: to its right, up, and ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EntityPart {
    /// Its colour in full light.
    pub color: Color,
    /// The middle of its underside, from the entity's feet.
    pub at: [f64; 3],
    /// Its width, height and length.
    pub size: [f64; 3],
    /// Whether the entity has its like on the other side.
    pub mirror: bool,
    /// How far it swings ahead as the entity walks, while its mirror image swings back.
    pub swing: f64,
}

impl EntityKind {
    pub(super) fn read_all(file: &mut Table, shelf: &mut Shelf) -> Result<Vec<Self>> {
        let mut names = Names::new("entity");
        let mut kinds = file.tables("entities", limits::ENTITIES, |table| {
            let (id, name) = names.declare(table, u16::MAX)?;
            let mut kind = Self {
                id,
                name,
                height: table.number("height", 2, 1..=16)?,
                radius: table.number("radius", 0, 0..=limits::ENTITY_RADIUS)?,
                step_height: table.number("step_height", 2, 0..=16)?,
                max_drop: table.number("max_drop", 3, 0..=u8::MAX)?,
                swims: table.boolean("swims", false)?,
                takes_room: table.boolean("takes_room", false)?,
                slots: table.number("slots", 0, 0..=limits::SLOTS)?,
                verb: table.optional("use", Value::name)?,
                shape: table.tables("shape", limits::ENTITY_PARTS, EntityPart::read)?,
                model: Model::read(table, shelf)?,
                properties: Properties::read(table)?,
            };
            if let Some(model) = kind.model.as_ref().filter(|_| kind.shape.is_empty()) {
                let (width, height) = (
                    2.0 * f64::from(kind.radius) + 0.625,
                    f64::from(kind.height) * RISE,
                );
                kind.shape.push(EntityPart {
                    color: shelf.used[&model.file].color,
                    at: [0.0; 3],
                    size: [width, height.min(LARGEST_PART), width],
                    mirror: false,
                    swing: 0.0,
                });
            }
            let example = "it needs a part, such as { color = \"#a06a3c\", size = [0.5, 1, 0.5] }";
            match kind.shape.is_empty() {
                true => Err(table.missing("shape", example)),
                false => Ok(kind),
            }
        })?;
        kinds.sort_by_key(|kind| kind.id);
        Ok(kinds)
    }
}

impl EntityPart {
    fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            color: table.optional("color", Color::read)?.unwrap_or(Color::GREY),
            at: (table.optional("at", |at| read_lengths(at, -LARGEST_PART))?).unwrap_or_default(),
            size: read_lengths(&table.required("size")?, 0.01)?,
            mirror: table.boolean("mirror", false)?,
            swing: table.number("swing", 0.0, -1.0..=1.0)?,
        })
    }
}

fn read_lengths(value: &Value, least: f64) -> Result<[f64; 3]> {
    let Ok([right, up, ahead]) = <[Value; 3]>::try_from(value.list(3).unwrap_or_default()) else {
        return Err(value.must_be("[right, up, ahead]"));
    };
    let read = |length: Value| length.number(least..=LARGEST_PART);
    Ok([read(right)?, read(up)?, read(ahead)?])
}
