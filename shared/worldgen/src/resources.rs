//! Places resources and structures on the terrain.
//!
//! A chunk's resources must not depend on which chunk is made first. So each candidate is decided
//! by its own draws and the terrain alone (`kind`), and it loses to any overlapping candidate of
//! higher priority, whether or not that one survives (`contest`). Neither step looks farther than
//! the chunks next door (`neighborhood`). Roads and places then clear their ground
//! (`structures`), and those in caves come last (`floors`).

pub mod check;
mod contest;
mod floors;
mod kind;
mod neighborhood;
mod rank;
mod structures;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates, WorldSize};

use floors::Floors;
use kind::{Candidate, Kind, NoiseFields};
use neighborhood::{Neighborhood, Rectangle};
use rank::Rank;
use structures::Builder;

use crate::definition::{Definition, Resource};
use crate::earthworks::Earthworks;
use crate::{Cell, Terrain};

/// One resource or structure in the world. It belongs to the chunk of its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlacedResource {
    /// The cell that its footprint and shape are measured from.
    pub origin: HexCoordinates,
    /// The origin's elevation, or the height of its floor in a cave.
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
    /// One of a kind that stands at `at`, for a tool that reads resources from elsewhere.
    pub fn new(kind: &Resource, at: VoxelCoordinates, facing: u8, amount: u32) -> Self {
        Self {
            origin: at.to_hex(),
            y: at.y,
            resource_def_id: kind.id,
            clump_id: kind.clump_id,
            facing,
            amount,
        }
    }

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
    builder: Builder,
    floors: Option<Floors>,
    sea_level: i16,
}

impl Placer {
    /// Builds the noise and the tables that placing needs.
    pub fn new(definition: &Arc<Definition>, seed: u64) -> Self {
        let mut fields = NoiseFields::new(seed);
        let (structures, others) = definition
            .resources()
            .iter()
            .filter_map(|resource| {
                Kind::new(
                    resource,
                    scattered_share(definition, resource.id),
                    seed,
                    &mut fields,
                )
            })
            .partition(Kind::is_structure);
        Self {
            ranks: [structures, others].map(|kinds| Rank::new(kinds, seed)),
            builder: Builder::new(definition),
            floors: (definition
                .caves()
                .iter()
                .any(|cave| !cave.resources.is_empty()))
            .then(|| Floors::new(definition, seed)),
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
        earthworks: &Earthworks,
        terrain: &mut impl FnMut(ChunkCoordinates) -> Arc<Terrain>,
    ) -> Vec<PlacedResource> {
        let mut placed = self.on_the_surface(chunk, size, terrain);
        self.builder
            .build(earthworks, (chunk, size), terrain, &mut placed);
        if let Some(floors) = &self.floors {
            floors.place(chunk, &terrain(chunk), &mut placed);
        }
        placed.sort_unstable_by_key(|resource| resource.origin.cell_index());
        placed
    }

    /// A tree for the cells round `hex`, by the chance that any of them has one.
    pub(crate) fn likely_tree(&self, hex: HexCoordinates, cell: Cell) -> Option<u16> {
        let mut kinds = self.ranks[1].kinds.iter();
        kinds.find_map(|kind| kind.likely_tree(hex, cell, self.sea_level))
    }

    fn on_the_surface(
        &self,
        chunk: ChunkCoordinates,
        size: WorldSize,
        terrain: &mut impl FnMut(ChunkCoordinates) -> Arc<Terrain>,
    ) -> Vec<PlacedResource> {
        if self.ranks.iter().all(Rank::is_empty) {
            return Vec::new();
        }
        let around = Neighborhood::new(chunk, size, self.sea_level, terrain);
        let mut candidates = Vec::new();
        for rank in &self.ranks {
            rank.search(Rectangle::CHUNK, &around, &mut candidates);
        }
        let own = candidates.len();

        // A rival matters only if it could outrank and touch one of the chunk's own candidates.
        for (rank, outranks_all) in self.ranks.iter().zip([true, false]) {
            let threatened = candidates[..own]
                .iter()
                .filter(|own| outranks_all || !own.is_structure());
            if let Some(reach) = threatened.map(Candidate::reach).max() {
                for side in Rectangle::band(reach + rank.reach) {
                    rank.search(side, &around, &mut candidates);
                }
            }
        }

        contest::survivors(chunk, &candidates, own)
    }
}

/// The share of a resource's spawns that settlements leave to it.
fn scattered_share(definition: &Definition, id: u16) -> f64 {
    let users = definition
        .settlements()
        .iter()
        .filter(|kind| kind.structures.contains(&id));
    users.map(|kind| kind.scattered).fold(1.0, f64::min)
}
