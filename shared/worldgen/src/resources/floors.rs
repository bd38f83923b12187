//! Places resources on the floors of caves.
//!
//! Each keeps within its own chunk, so they need no contest across borders. A cell is the origin
//! of one resource at most, since a node's id is that of its cell.

use std::collections::BTreeSet;

use hexfall_hex::{CellIndex, ChunkCoordinates, HexCoordinates};

use super::PlacedResource;
use super::kind::FACINGS;
use crate::definition::{Definition, Resource};
use crate::seed::Key;
use crate::{Hollow, Terrain, ZoningType};

/// The kinds of resource in each network of caves.
pub(super) struct Floors {
    key: Key,
    kinds: Vec<Vec<Kind>>,
}

struct Kind {
    resource: Resource,
    chance: f64,
    /// The voxels that it needs over its floor.
    height: i16,
    /// The cells that must be open floor: its own and, if it stops players, a way round it.
    ground: BTreeSet<HexCoordinates>,
}

impl Floors {
    pub fn new(definition: &Definition, seed: u64) -> Self {
        let kinds = definition.caves().iter().map(|cave| {
            let spawns = cave.resources.iter();
            let kinds = spawns.filter_map(|spawn| {
                let resource = definition.resource(spawn.resource)?;
                Some(Kind::new(definition, resource, spawn.spawn_chance))
            });
            kinds.collect()
        });
        Self {
            key: Key::new(seed, "cave floors"),
            kinds: kinds.collect(),
        }
    }

    /// Adds those of `chunk` to `placed`, which holds those on its surface.
    pub fn place(
        &self,
        chunk: ChunkCoordinates,
        terrain: &Terrain,
        placed: &mut Vec<PlacedResource>,
    ) {
        let (on_the_surface, mut claimed) = (placed.len(), BTreeSet::new());
        for cell in CellIndex::all() {
            let origin = chunk.hex_at(cell);
            let mut found = terrain.underground.hollows(cell).filter_map(|hollow| {
                let key = self.key.at(origin).with(hollow.floor as u64);
                let kind = self.draw(hollow, key)?;
                let amount = kind.resource.amount;
                let candidate = PlacedResource {
                    origin,
                    y: hollow.floor.into(),
                    resource_def_id: kind.resource.id,
                    clump_id: kind.resource.clump_id,
                    facing: key.with(1).below(FACINGS.into()) as u8,
                    amount: amount.min + key.with(2).below(amount.max - amount.min + 1),
                };
                let cells = kind
                    .ground
                    .iter()
                    .map(|cell| origin + cell.rotate(candidate.facing));
                let cells = Vec::from_iter(cells);
                let is_free = |hex: &HexCoordinates| {
                    let near = (*hex, candidate.y - kind.height as i32)
                        ..=(*hex, candidate.y + kind.height as i32);
                    ChunkCoordinates::from_hex(*hex, chunk.dimension) == chunk
                        && claimed.range(near).next().is_none()
                        && kind.has_room(terrain, hex.cell_index(), hollow.floor, *hex == origin)
                };
                cells.iter().all(is_free).then_some((candidate, cells))
            });
            if let Some((candidate, cells)) = found.next()
                && placed[..on_the_surface]
                    .iter()
                    .all(|other| other.origin != origin)
            {
                drop(found);
                claimed.extend(cells.into_iter().map(|hex| (hex, candidate.y)));
                placed.push(candidate);
            }
        }
    }

    fn draw(&self, hollow: Hollow, key: Key) -> Option<&Kind> {
        let mut draw = f64::from(key.fraction());
        self.kinds
            .get(usize::from(hollow.cave?))?
            .iter()
            .find(|kind| {
                draw -= kind.chance;
                draw < 0.0
            })
    }
}

impl Kind {
    fn new(definition: &Definition, resource: &Resource, chance: f64) -> Self {
        let voxels = resource.shape.voxels();
        let is_solid = |id| {
            definition
                .blocks()
                .iter()
                .any(|block| block.id == id && block.solid)
        };
        let margin = u16::from(voxels.iter().any(|voxel| is_solid(voxel.block)));
        let own = voxels
            .iter()
            .map(|voxel| voxel.offset)
            .chain(resource.footprint.iter().copied());
        let round = own.flat_map(|cell| cell.within(margin));
        Self {
            resource: resource.clone(),
            chance,
            height: voxels
                .iter()
                .map(|voxel| voxel.y as i16 + 1)
                .fold(1, i16::max),
            ground: round.chain(resource.perimeter.iter().copied()).collect(),
        }
    }

    /// Whether a cell has dry floor at `floor`, under a roof, and outside the start zone.
    fn has_room(&self, terrain: &Terrain, cell: CellIndex, floor: i16, is_origin: bool) -> bool {
        let headroom = if is_origin { self.height.max(2) } else { 2 };
        let suits = |hollow: Hollow| {
            (hollow.floor, hollow.water_level) == (floor, floor)
                && (floor + headroom..terrain.elevation[cell.get()]).contains(&hollow.roof)
        };
        terrain.zoning_type[cell.get()] != ZoningType::Start.to_code()
            && terrain.underground.hollows(cell).any(suits)
    }
}
