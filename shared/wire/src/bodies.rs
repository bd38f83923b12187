//! Players and entities, in the few bytes that are sent several times a second.

use std::f64::consts::TAU;

use hexfall_hex::{CellIndex, ChunkCoordinates, HexDirection, Point, VoxelCoordinates};
use hexfall_sim::{Entity, Label};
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
    /// The voxel. In the air, it is followed by 4 bits for the part of a voxel and 8 for the rise.
    height: i32,
    /// Its lowest bit is set in the air.
    yaw: u8,
}

impl Figure {
    /// The player `id`, whose `feet` are in `area`. In the air they have a `rise`, in voxels a second.
    pub fn new(id: Identity, area: Area, feet: Point, yaw: f64, rise: Option<f64>) -> Self {
        let corner = corner_of(area);
        let parts = |cells: f64| (((cells + MARGIN) * PARTS).round() as u16).to_le_bytes();
        Self {
            tag: id.tag(),
            x: parts(feet.x - corner.x),
            z: parts(feet.z - corner.z),
            height: rise.map_or(feet.y.floor() as i32, |rise| {
                ((feet.y * 16.0).floor() as i32) << 8 | i32::from(rise.round() as i8 as u8)
            }),
            yaw: ((yaw / TAU * 128.0).round() as i64 as u8) << 1 | u8::from(rise.is_some()),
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
            y: (self.rise()).map_or(self.height.into(), |_| f64::from(self.height >> 8) / 16.0),
            z: corner.z + cells(self.z),
        }
    }

    /// Radians clockwise from north.
    pub fn yaw(self) -> f64 {
        f64::from(self.yaw >> 1) / 128.0 * TAU
    }

    /// While they are in the air, how fast they rise.
    pub fn rise(self) -> Option<f64> {
        (self.yaw & 1 == 1).then(|| (self.height as i8).into())
    }
}

fn corner_of(area: Area) -> Point {
    let cell = area.chunk(0).hex_at(CellIndex::default());
    Point::on_floor_of(VoxelCoordinates::from_hex(cell, 0))
}

/// An entity, and where it stands in its chunk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stand {
    id: u64,
    kind: u16,
    /// Six times its cell's index, plus its facing.
    place: u16,
    y: i32,
    /// What is shown over it, if anything is.
    pub label: Option<Label>,
}

impl Stand {
    /// That of `entity`, which has this `label`.
    pub fn new(entity: Entity, label: Label) -> Self {
        let cell = entity.feet.to_hex().cell_index().get() as u16;
        Self {
            id: entity.id,
            kind: entity.kind,
            place: 6 * cell + u16::from(entity.facing.to_index()),
            y: entity.feet.y,
            label: Some(label).filter(|label| *label != Label::default()),
        }
    }

    /// The entity, which is in `chunk`.
    pub fn entity(&self, chunk: ChunkCoordinates) -> Entity {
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
