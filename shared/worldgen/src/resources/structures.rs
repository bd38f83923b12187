//! Clears roads and pads of what would spawn on them, and adds their structures and bridges.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall_hex::{CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, WorldSize};

use super::PlacedResource;

use crate::earthworks::{Earthworks, Pad, Purpose, Station, squared_distance};
use crate::math::Point;
use crate::{Definition, Terrain};

pub(super) struct Builder {
    definition: Arc<Definition>,
    /// For each kind that spawns, the cells that it takes or hangs over, and how far those reach.
    extents: BTreeMap<u16, (Vec<HexCoordinates>, u32)>,
}

impl Builder {
    pub fn new(definition: &Arc<Definition>) -> Self {
        let kinds = definition
            .resources()
            .iter()
            .filter(|kind| !kind.spawns.is_empty());
        let extents = kinds.map(|kind| {
            let mut cells =
                BTreeSet::from_iter(kind.shape.voxels().iter().map(|voxel| voxel.offset));
            cells.extend(kind.footprint.iter().chain(&kind.perimeter));
            let steps = cells
                .iter()
                .map(|it| it.distance_to(HexCoordinates::ORIGIN));
            let reach = steps.max().unwrap_or(0);
            (kind.id, (Vec::from_iter(cells), reach))
        });
        Self {
            definition: Arc::clone(definition),
            extents: extents.collect(),
        }
    }

    /// Changes `placed`, which holds what spawned on the surface of `chunk`.
    pub fn build(
        &self,
        earthworks: &Earthworks,
        (chunk, size): (ChunkCoordinates, WorldSize),
        terrain: &mut impl FnMut(ChunkCoordinates) -> Arc<Terrain>,
        placed: &mut Vec<PlacedResource>,
    ) {
        let corner = Point::from_hex(chunk.hex_at(CellIndex::default()));
        let side = CHUNK_SIZE as f32;
        let is_near = |[first, last]: [Point; 2]| {
            first.x <= corner.x + side
                && corner.x <= last.x
                && first.z <= corner.z + side
                && corner.z <= last.z
        };
        let pads = Vec::from_iter(earthworks.pads.iter().filter(|pad| is_near(pad.bounds())));
        let road = Vec::from_iter(earthworks.stations.iter().filter(|it| is_near(it.bounds())));
        if pads.is_empty() && road.is_empty() {
            return;
        }

        placed.retain(|resource| {
            let (extent, reach) = &self.extents[&resource.resource_def_id];
            // The ring beside a road stays bare too, as a bridge has its parapet there.
            let is_by = |station: &Station, cell: HexCoordinates, steps| {
                station.paving.steps_to(cell - station.cell) <= steps + 1
            };
            let mut near = road.iter().filter(|it| is_by(it, resource.origin, *reach));
            let is_cleared = |cell| {
                (pads.iter()).any(|pad| squared_distance(cell, pad.centre) <= pad.clear.into())
            };
            !near.any(|station| resource.cells(extent).any(|cell| is_by(station, cell, 0)))
                && !resource.cells(extent).any(is_cleared)
        });

        let is_own = |cell| ChunkCoordinates::from_hex(cell, chunk.dimension) == chunk;
        let mut built = self.bridges(&road, (chunk, size), terrain);
        let own_pads = pads.iter().filter(|pad| is_own(pad.centre));
        built
            .extend(own_pads.filter_map(|&&pad| {
                Some((pad.centre, PlacedResource::on(&self.definition, pad)?))
            }));
        placed.extend(built.into_values());
    }

    /// The decks and parapets on the wet cells of `chunk`.
    fn bridges(
        &self,
        stations: &[&Station],
        (chunk, size): (ChunkCoordinates, WorldSize),
        terrain: &mut impl FnMut(ChunkCoordinates) -> Arc<Terrain>,
    ) -> BTreeMap<HexCoordinates, PlacedResource> {
        let chunk_of = |cell| ChunkCoordinates::from_hex(cell, chunk.dimension);
        let (own, mut built) = (terrain(chunk), BTreeMap::new());
        let is_own_water =
            |cell: HexCoordinates| chunk_of(cell) == chunk && own.cell(cell.cell_index()).is_wet();
        let is_by_water = |it: &&Station| it.cell.within(it.paving.reach() + 1).any(is_own_water);
        // Each cell of road, with the station that it takes its level from.
        let mut road = BTreeMap::<HexCoordinates, &Station>::new();
        for station in stations.iter().copied().filter(is_by_water) {
            for cell in station.paving.cells(station.cell) {
                let nearest = road.entry(cell).or_insert(station);
                if squared_distance(cell, station.cell) < squared_distance(cell, nearest.cell) {
                    *nearest = station;
                }
            }
        }
        for (&cell, station) in &road {
            let is_wet =
                size.contains_hex(cell) && terrain(chunk_of(cell)).cell(cell.cell_index()).is_wet();
            let Some([deck, parapet]) = station.paving.bridge.filter(|_| is_wet) else {
                continue;
            };
            let beside = cell.neighbors().into_iter();
            let beside = beside.filter(|side| !road.contains_key(side));
            let parts = beside.map(|side| (side, parapet)).chain([(cell, deck)]);
            for (cell, id) in parts.filter(|part| is_own_water(part.0)) {
                let part = PlacedResource::structure(&self.definition, id, cell, station.height, 0);
                built.entry(cell).or_insert(part);
            }
        }
        built
    }
}

impl PlacedResource {
    /// The structure that stands on a pad.
    pub(crate) fn on(definition: &Definition, pad: Pad) -> Option<Self> {
        let Purpose::Structure { id, facing } = pad.purpose else {
            return None;
        };
        Some(Self::structure(
            definition, id, pad.centre, pad.height, facing,
        ))
    }

    fn structure(
        definition: &Definition,
        id: u16,
        origin: HexCoordinates,
        height: i16,
        facing: u8,
    ) -> Self {
        Self {
            origin,
            y: i32::from(definition.land().sea_level) + i32::from(height),
            resource_def_id: id,
            clump_id: definition.resource(id).map_or(id, |kind| kind.clump_id),
            facing,
            amount: 0,
        }
    }
}
