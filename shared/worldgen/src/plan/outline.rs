//! The ground that each kind of structure takes.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::HexCoordinates;

use super::budget::{Cost, JUMP, Job};
use crate::definition::Resource;
use crate::earthworks::{Pad, Purpose, squared_distance};

/// A structure in its place.
#[derive(Clone, Copy)]
pub struct Lot {
    pub id: u16,
    pub origin: HexCoordinates,
    pub facing: u8,
}

/// One kind, facing East.
pub struct Outline {
    /// Its footprint, and all that its shape stands on or hangs over.
    pub cells: BTreeSet<HexCoordinates>,
    /// The squares of the radius round those, and round its perimeter too.
    level: u16,
    clear: u16,
}

/// The kinds that places and settlements use, by id.
pub struct Outlines(BTreeMap<u16, Outline>);

impl Outline {
    fn new(structure: &Resource) -> Self {
        let shape = structure.shape.voxels().iter().map(|voxel| voxel.offset);
        let cells = BTreeSet::from_iter(shape.chain(structure.footprint.iter().copied()));
        let squared =
            |cell: &HexCoordinates| squared_distance(*cell, HexCoordinates::ORIGIN) as u16;
        let level = cells.iter().map(squared).max().unwrap_or(0);
        Self {
            clear: structure
                .perimeter
                .iter()
                .map(squared)
                .fold(level, u16::max),
            level,
            cells,
        }
    }

    pub fn radius(&self) -> f32 {
        f32::from(self.level).sqrt()
    }
}

impl Outlines {
    pub async fn new(job: Job<'_>) -> Self {
        let definition = job.recipe.definition();
        let placed = definition
            .places()
            .iter()
            .flat_map(|place| &place.structures);
        let mut ids = BTreeSet::from_iter(placed.map(|building| building.structure));
        ids.extend(
            definition
                .settlements()
                .iter()
                .flat_map(|kind| kind.structures.iter().chain(&kind.middle)),
        );
        let mut outlines = BTreeMap::new();
        for structure in definition
            .resources()
            .iter()
            .filter(|kind| ids.contains(&kind.id))
        {
            outlines.insert(structure.id, Outline::new(structure));
            job.spend(structure.shape.voxels().len() as Cost * JUMP)
                .await;
        }
        Self(outlines)
    }

    pub fn of(&self, id: u16) -> &Outline {
        &self.0[&id]
    }

    pub fn cells(&self, lot: Lot) -> impl Iterator<Item = HexCoordinates> {
        self.of(lot.id)
            .cells
            .iter()
            .map(move |cell| lot.origin + cell.rotate(lot.facing))
    }

    pub fn covers(&self, lot: Lot, cell: HexCoordinates) -> bool {
        let outline = self.of(lot.id);
        squared_distance(cell, lot.origin) <= outline.level.into()
            && outline
                .cells
                .contains(&(cell - lot.origin).rotate(6 - lot.facing))
    }

    /// The cell that lies so many steps beyond the structure, in the way that it faces.
    pub fn before_door(&self, lot: Lot, steps: i32) -> HexCoordinates {
        let ahead = self.of(lot.id).cells.iter().rfind(|cell| cell.z == 0);
        lot.origin
            + HexCoordinates::new(ahead.map_or(0, |cell| cell.x) + steps, 0).rotate(lot.facing)
    }

    pub fn pad(&self, Lot { id, origin, facing }: Lot) -> Pad {
        let Outline { level, clear, .. } = *self.of(id);
        Pad {
            centre: origin,
            height: 0,
            level,
            clear,
            purpose: Purpose::Structure { id, facing },
        }
    }
}

/// The facing that looks most nearly from one cell at another. From a cell to itself, it is East.
pub fn facing_toward(from: HexCoordinates, to: HexCoordinates) -> u8 {
    let ahead = |facing| from + HexCoordinates::new(1, 0).rotate(facing);
    (0..6)
        .min_by_key(|&facing| squared_distance(ahead(facing), to))
        .unwrap_or(0)
}
