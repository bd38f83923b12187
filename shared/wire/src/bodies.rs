//! Players and entities, in the few bytes that are sent several times a second.

use std::f64::consts::TAU;

use hexfall_hex::{CellIndex, ChunkCoordinates, HexDirection, Point, VoxelCoordinates};
use hexfall_sim::Entity;
use serde::{Deserialize, Serialize};

use crate::{Area, Identity, Slot};

/// A place is counted in these parts of a cell, from two cells before its area's corner.
const PARTS: f64 = 256.0;
const MARGIN: f64 = 2.0;

/// Where a player stands in an area, and which way they face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    tag: [u8; 4],
    x: [u8; 2],
    z: [u8; 2],
    y: i32,
    yaw: u8,
}

impl Figure {
    /// The player `id`, whose `feet` are in `area`.
    pub fn new(id: Identity, area: Area, feet: Point, yaw: f64) -> Self {
        let corner = corner_of(area);
        let parts = |cells: f64| (((cells + MARGIN) * PARTS).round() as u16).to_le_bytes();
        Self {
            tag: id.tag(),
            x: parts(feet.x - corner.x),
            z: parts(feet.z - corner.z),
            y: feet.y as i32,
            yaw: (yaw / TAU * 256.0).round() as i64 as u8,
        }
    }

    /// The slot of the row that says who they are.
    pub fn name(self) -> Slot {
        Slot::tagged(self.tag)
    }

    /// Where their feet are.
    pub fn feet(self, area: Area) -> Point {
        let corner = corner_of(area);
        let cells = |parts| f64::from(u16::from_le_bytes(parts)) / PARTS - MARGIN;
        Point {
            x: corner.x + cells(self.x),
            y: self.y.into(),
            z: corner.z + cells(self.z),
        }
    }

    /// Radians clockwise from north.
    pub fn yaw(self) -> f64 {
        f64::from(self.yaw) / 256.0 * TAU
    }
}

fn corner_of(area: Area) -> Point {
    let cell = area.chunk(0).hex_at(CellIndex::default());
    Point::on_floor_of(VoxelCoordinates::from_hex(cell, 0))
}

/// An entity, and where it stands in its chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stand {
    id: u64,
    kind: u16,
    /// Six times its cell's index, plus its facing.
    place: u16,
    y: i32,
}

impl From<Entity> for Stand {
    fn from(entity: Entity) -> Self {
        let cell = entity.feet.to_hex().cell_index().get() as u16;
        Self {
            id: entity.id,
            kind: entity.kind,
            place: 6 * cell + u16::from(entity.facing.to_index()),
            y: entity.feet.y,
        }
    }
}

impl Stand {
    /// The entity, which is in `chunk`.
    pub fn entity(self, chunk: ChunkCoordinates) -> Entity {
        let cell = CellIndex::new((self.place / 6).into()).unwrap_or_default();
        Entity {
            id: self.id,
            kind: self.kind,
            dimension: chunk.dimension,
            feet: VoxelCoordinates::from_hex(chunk.hex_at(cell), self.y),
            facing: HexDirection::from_index((self.place % 6) as u8).unwrap_or_default(),
        }
    }
}
