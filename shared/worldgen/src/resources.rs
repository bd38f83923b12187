//! Places resources and structures on the terrain.
//!
//! A chunk's resources must not depend on which chunk is made first. So each candidate is decided
//! by its own draws and the terrain alone (`kind`), and it loses to any overlapping candidate of
//! higher priority, whether or not that one survives (`contest`). Neither step looks farther than
//! the chunks next door (`neighborhood`).

mod check;
mod contest;
mod kind;
mod neighborhood;

use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, WorldSize};

pub use check::{ResourceFault, ResourceRule, check};
use kind::{Candidate, Kind, NoiseFields};
use neighborhood::{Neighborhood, Site};

use crate::Terrain;
use crate::definition::{Definition, limits};

/// One resource or structure in the world. It belongs to the chunk of its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacedResource {
    /// The cell that its footprint and shape are measured from.
    pub origin: HexCoordinates,
    /// The origin's elevation.
    pub y: i32,
    /// The id of its [`Resource`](crate::definition::Resource).
    pub resource_def_id: u16,
    /// That resource's clump.
    pub clump_id: u16,
    /// How far it is turned from East, 0 to 5.
    pub facing: u8,
    /// The units that it holds when full.
    pub amount: u32,
}

impl PlacedResource {
    /// Where `offsets`, such as its footprint or perimeter, lie in the world.
    pub fn cells(&self, offsets: &[HexCoordinates]) -> impl Iterator<Item = HexCoordinates> {
        offsets
            .iter()
            .map(|offset| self.origin + offset.rotate(self.facing))
    }
}

/// Places one world's resources, a chunk at a time.
pub struct Placer {
    /// Structures, then the rest. The two are searched for separately, since structures are few
    /// but matter from far away.
    ranks: [Rank; 2],
    sea_level: i16,
}

/// Kinds of resource that contest cells as equals.
struct Rank {
    kinds: Vec<Kind>,
    /// For each biome, the indices of the kinds that spawn on its dry cells and on its wet ones.
    kinds_by_biome: Vec<[Vec<usize>; 2]>,
    /// How far the widest footprint or perimeter reaches.
    reach: u32,
}

impl Placer {
    /// Builds the noise and the tables that placing needs.
    pub fn new(definition: &Definition, seed: u64) -> Self {
        let mut fields = NoiseFields::new(seed);
        let (structures, others) = definition
            .resources()
            .iter()
            .filter_map(|resource| Kind::new(resource, seed, &mut fields))
            .partition(Kind::is_structure);
        Self {
            ranks: [Rank::new(structures), Rank::new(others)],
            sea_level: definition.land().sea_level,
        }
    }

    /// The resources whose origins lie in `chunk`, in order of cell.
    ///
    /// `terrain` is asked for those of the 3 x 3 chunks round it that lie in the world, or for none
    /// if nothing can spawn.
    pub fn place(
        &self,
        chunk: ChunkCoordinates,
        size: WorldSize,
        terrain: &mut impl FnMut(ChunkCoordinates) -> Arc<Terrain>,
    ) -> Vec<PlacedResource> {
        if self.ranks.iter().all(|rank| rank.kinds.is_empty()) {
            return Vec::new();
        }
        let around = Neighborhood::new(chunk, size, self.sea_level, terrain);
        let mut candidates = Vec::new();
        for rank in &self.ranks {
            rank.find_candidates(around.inside(), &around, &mut candidates);
        }
        let own = candidates.len();

        // A rival matters only if it could outrank and touch one of the chunk's own candidates.
        for (index, rank) in self.ranks.iter().enumerate() {
            let threatened = candidates[..own]
                .iter()
                .filter(|own| index == 0 || !own.is_structure());
            if let Some(reach) = threatened.map(Candidate::reach).max() {
                rank.find_candidates(around.outside(reach + rank.reach), &around, &mut candidates);
            }
        }

        let mut placed = contest::survivors(chunk, &candidates, own);
        placed.sort_unstable_by_key(|resource| resource.origin.cell_index());
        placed
    }
}

impl Rank {
    fn new(kinds: Vec<Kind>) -> Self {
        let spawning = |biome, is_wet| {
            (0..kinds.len())
                .filter(|&index| kinds[index].spawns_in(biome, is_wet))
                .collect()
        };
        let biomes = 0..limits::BIOMES as u16;
        Self {
            kinds_by_biome: biomes
                .map(|id| [spawning(id, false), spawning(id, true)])
                .collect(),
            reach: kinds.iter().map(Kind::reach).max().unwrap_or(0),
            kinds,
        }
    }

    fn find_candidates<'a, 'b>(
        &'a self,
        sites: impl Iterator<Item = Site<'b>>,
        around: &Neighborhood,
        found: &mut Vec<Candidate<'a>>,
    ) {
        if self.kinds.is_empty() {
            return;
        }
        sites.for_each(|site| {
            let [first, second] = site.biomes();
            let is_wet = site.water_depth() > 0;
            for kind in self
                .kinds_in(first, is_wet)
                .filter(|kind| kind.might_spawn(site.hex))
            {
                found.extend(kind.candidate(site, around));
            }
            if second != first {
                for kind in self
                    .kinds_in(second, is_wet)
                    .filter(|kind| kind.might_spawn(site.hex))
                {
                    if !kind.spawns_in(first, is_wet) {
                        found.extend(kind.candidate(site, around));
                    }
                }
            }
        });
    }

    fn kinds_in(&self, biome: u16, is_wet: bool) -> impl Iterator<Item = &Kind> {
        let lists = self.kinds_by_biome.get(usize::from(biome));
        let indices = lists.map_or(&[][..], |lists| &lists[usize::from(is_wet)]);
        indices.iter().map(|&index| &self.kinds[index])
    }
}
