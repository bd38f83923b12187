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
    /// For each kind that spawns, the cells that it takes or hangs over.
    extents: BTreeMap<u16, Vec<HexCoordinates>>,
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
            (kind.id, Vec::from_iter(cells))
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
        let Self {
            definition,
            extents,
        } = self;
        let corner = Point::from_hex(chunk.hex_at(CellIndex::default()));
        let side = CHUNK_SIZE as f32;
        let is_near = |[first, last]: [Point; 2]| {
            first.x <= corner.x + side
                && corner.x <= last.x
                && first.z <= corner.z + side
                && corner.z <= last.z
        };
        let pads = Vec::from_iter(earthworks.pads.iter().filter(|pad| is_near(pad.bounds())));
        // Each cell of road, with the station that it takes its level from.
        let mut road = BTreeMap::<HexCoordinates, &Station>::new();
        for station in earthworks
            .stations
            .iter()
            .filter(|station| is_near(station.bounds()))
        {
            for cell in station.paving.cells(station.cell) {
                let nearest = road.entry(cell).or_insert(station);
                if squared_distance(cell, station.cell) < squared_distance(cell, nearest.cell) {
                    *nearest = station;
                }
            }
        }
        if pads.is_empty() && road.is_empty() {
            return;
        }

        let is_own = |cell| ChunkCoordinates::from_hex(cell, chunk.dimension) == chunk;
        let mut built = BTreeMap::new();
        let mut is_wet = |cell: HexCoordinates| {
            size.contains_hex(cell)
                && terrain(ChunkCoordinates::from_hex(cell, chunk.dimension))
                    .cell(cell.cell_index())
                    .is_wet()
        };
        for (&cell, station) in road.iter().filter(|(cell, _)| cell.within(1).any(is_own)) {
            let Some([deck, parapet]) = station.paving.bridge.filter(|_| is_wet(cell)) else {
                continue;
            };
            let beside = cell
                .neighbors()
                .into_iter()
                .filter(|side| !road.contains_key(side));
            for (cell, id) in beside.map(|side| (side, parapet)).chain([(cell, deck)]) {
                if is_own(cell) && is_wet(cell) {
                    built.entry(cell).or_insert(PlacedResource::structure(
                        definition,
                        id,
                        cell,
                        station.height,
                        0,
                    ));
                }
            }
        }
        let own_pads = pads.iter().filter(|pad| is_own(pad.centre));
        built.extend(
            own_pads.filter_map(|&&pad| Some((pad.centre, PlacedResource::on(definition, pad)?))),
        );

        // The ring beside a road stays bare too, as a bridge has its parapet there.
        let verges = BTreeSet::from_iter(road.keys().flat_map(|cell| cell.within(1)));
        let is_taken = |cell| {
            verges.contains(&cell)
                || pads
                    .iter()
                    .any(|pad| squared_distance(cell, pad.centre) <= pad.clear.into())
        };
        placed.retain(|resource| {
            !resource
                .cells(&extents[&resource.resource_def_id])
                .any(is_taken)
        });
        placed.extend(built.into_values());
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
