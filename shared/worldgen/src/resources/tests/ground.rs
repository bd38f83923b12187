//! Hand-made terrain of 3 x 3 chunks, so that each test controls what resources stand on.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, WorldSize};

use crate::earthworks::Earthworks;
use crate::resources::check::{ResourceRule, check};
use crate::resources::{PlacedResource, Placer};
use crate::{Cell, Definition, Terrain, WaterBodyType};

pub const CELLS: usize = 96 * 96;

pub struct Ground {
    pub size: WorldSize,
    chunks: BTreeMap<ChunkCoordinates, Arc<Terrain>>,
}

impl Ground {
    pub fn new(cell_at: impl Fn(HexCoordinates) -> Cell) -> Self {
        let size = WorldSize::new(3, 3).unwrap();
        let terrain =
            |chunk: ChunkCoordinates| Terrain::from_fn(|cell| cell_at(chunk.hex_at(cell)));
        Self {
            size,
            chunks: size
                .chunks(0)
                .map(|chunk| (chunk, Arc::new(terrain(chunk))))
                .collect(),
        }
    }

    pub fn level() -> Self {
        Self::new(|_| Cell::dry(8))
    }

    pub fn place_with_seed(&self, definition: &Definition, seed: u64) -> Vec<PlacedResource> {
        let placer = Placer::new(&Arc::new(definition.clone()), seed);
        let mut terrain = |chunk| Arc::clone(&self.chunks[&chunk]);
        self.size
            .chunks(0)
            .flat_map(|chunk| placer.place(chunk, self.size, &Earthworks::default(), &mut terrain))
            .collect()
    }

    /// Every resource of the world, after checking that none breaks a rule.
    pub fn place(&self, definition: &Definition) -> Vec<PlacedResource> {
        let placed = self.place_with_seed(definition, 1);
        assert_eq!(self.broken_rules(definition, &placed), []);
        placed
    }

    pub fn broken_rules(
        &self,
        definition: &Definition,
        all: &[PlacedResource],
    ) -> Vec<ResourceRule> {
        let mut by_chunk: BTreeMap<_, Vec<_>> = self.size.chunks(0).map(|c| (c, vec![])).collect();
        for &placed in all {
            by_chunk
                .entry(ChunkCoordinates::from_hex(placed.origin, 0))
                .or_default()
                .push(placed);
        }
        let lookup = |chunk| Some((&**self.chunks.get(&chunk)?, &by_chunk[&chunk][..]));
        let chunks = self.size.chunks(0);
        let faults = chunks.flat_map(|chunk| check(definition, chunk, lookup, |_| false));
        faults.map(|fault| fault.rule).collect()
    }
}

pub fn under_water(depth: i16) -> Cell {
    Cell {
        water_level: 0,
        water_body_type: WaterBodyType::Sea,
        ..Cell::dry(-depth)
    }
}
