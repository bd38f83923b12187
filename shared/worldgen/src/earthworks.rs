//! Earthworks: the roads, and the pads of level ground on which places stand. Heights are from the sea.

use hexfall_hex::HexCoordinates;

use crate::math::Point;

/// Cells beyond its edge over which a road, and a pad, ease into the ground.
pub const VERGE: u16 = 7;
pub const APRON: u16 = 14;
/// Cells beyond those in which a resource could still reach onto one.
const REACH_OF_RESOURCES: f32 = 3.0;

/// The earthworks of a world, or of a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Earthworks {
    pub pads: Vec<Pad>,
    pub stations: Vec<Station>,
}

/// A disc of level, dry ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pad {
    pub centre: HexCoordinates,
    pub height: i16,
    /// The squares of its radius, and of the one within which nothing grows.
    pub level: u16,
    pub clear: u16,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Bare,
    Square { block: u16 },
    Structure { id: u16, facing: u8 },
}

/// One cell of a road's middle line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Station {
    pub cell: HexCoordinates,
    pub height: i16,
    pub paving: Paving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paving {
    pub width: u8,
    pub block: u16,
    /// The structures of a bridge's deck and parapet. A lane keeps to dry ground, and has none.
    pub bridge: Option<[u16; 2]>,
}

/// The square of the straight distance between two cells, which is a whole number.
#[inline]
pub fn squared_distance(a: HexCoordinates, b: HexCoordinates) -> u32 {
    let (x, z) = (a.x - b.x, a.z - b.z);
    (x * x + x * z + z * z) as u32
}

#[inline]
pub fn distance(a: HexCoordinates, b: HexCoordinates) -> f32 {
    (squared_distance(a, b) as f32).sqrt()
}

/// The corners of the box that reaches so far each way from a cell.
pub fn box_round(cell: HexCoordinates, reach: f32) -> [Point; 2] {
    [-reach, reach].map(|reach| Point::from_hex(cell) + Point::new(reach, reach))
}

impl Pad {
    pub fn radius(&self) -> f32 {
        f32::from(self.level).sqrt()
    }

    /// Whether a cell is part of its level ground.
    pub fn covers(&self, cell: HexCoordinates) -> bool {
        squared_distance(cell, self.centre) <= self.level.into()
    }

    /// A box round every cell that it can change, or keep a resource from.
    pub fn bounds(&self) -> [Point; 2] {
        let reach = f32::from(self.level.max(self.clear)).sqrt() + f32::from(APRON);
        box_round(self.centre, reach + 1.0)
    }
}

impl Station {
    /// A box round every cell that it can change, or keep a resource from.
    pub fn bounds(&self) -> [Point; 2] {
        box_round(
            self.cell,
            f32::from(self.paving.reach() + VERGE) + REACH_OF_RESOURCES,
        )
    }
}

impl Paving {
    pub fn lane(block: u16) -> Self {
        Self {
            width: 1,
            block,
            bridge: None,
        }
    }

    /// The most steps from a station to a cell that it paves.
    pub fn reach(self) -> u16 {
        u16::from(self.width / 2)
    }

    /// Steps from what a station paves to the cell at `offset` from it. An odd width paves a
    /// hexagon, and an even one grows from a triangle, so each is that wide in every direction.
    #[inline]
    pub fn steps_to(self, offset: HexCoordinates) -> u32 {
        let mut steps = offset.distance_to(HexCoordinates::ORIGIN);
        if self.width.is_multiple_of(2) {
            let others = [HexCoordinates::new(1, 0), HexCoordinates::new(0, 1)];
            steps = others
                .map(|corner| offset.distance_to(corner))
                .into_iter()
                .fold(steps, u32::min);
        }
        steps.saturating_sub(u32::from(self.width.saturating_sub(1) / 2))
    }

    /// The cells that a station at `cell` paves.
    pub fn cells(self, cell: HexCoordinates) -> impl Iterator<Item = HexCoordinates> {
        cell.within(self.reach())
            .filter(move |&other| self.steps_to(other - cell) == 0)
    }
}
