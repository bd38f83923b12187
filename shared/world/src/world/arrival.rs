//! New chunks, lit together.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_light::{LightEngine, Link, Section, SectionCoordinates};
use hexfall_terrain::Terrain;
#[cfg(feature = "worldgen")]
use hexfall_worldgen::{Chunk, PlacedResource};

use super::World;
use super::flow::Stirred;
use crate::relief::Relief;
use crate::shape::PlacedShape;
use crate::{Changes, ChunkLightRow, Decoded, Resource, WorldError};

/// A generated chunk that is about to be stored.
#[derive(Clone, Debug)]
pub struct NewChunk {
    /// Where it goes.
    pub coordinates: ChunkCoordinates,
    /// Its terrain.
    pub terrain: Arc<Terrain>,
    /// The resources whose origins lie in it.
    pub resources: Vec<Resource>,
}

#[cfg(feature = "worldgen")]
impl NewChunk {
    /// A chunk as the generator made it. Its resources stand, and have the ids of their rows.
    pub fn generated(
        coordinates: ChunkCoordinates,
        terrain: Arc<Terrain>,
        placed: &[PlacedResource],
    ) -> Self {
        let resource = |placed: &PlacedResource| {
            Some(Resource {
                id: coordinates
                    .to_index()?
                    .to_cell_id(placed.origin.cell_index()),
                origin: hexfall_hex::VoxelCoordinates::from_hex(placed.origin, placed.y),
                resource_def_id: placed.resource_def_id,
                facing: placed.facing,
                standing: true,
            })
        };
        let resources = placed.iter().filter_map(resource).collect();
        Self {
            coordinates,
            terrain,
            resources,
        }
    }
}

#[cfg(feature = "worldgen")]
impl From<&Chunk> for NewChunk {
    fn from(chunk: &Chunk) -> Self {
        Self::generated(
            chunk.coordinates,
            Arc::clone(&chunk.terrain),
            &chunk.resources,
        )
    }
}

impl World<'_> {
    /// Lights `chunks`, which the store does not hold yet, and relights the stored ones beside them.
    /// Water flows across the borders that this opens.
    ///
    /// Each section is written once, so a batch of touching chunks is cheaper than the same chunks
    /// one by one. The light that results is the same.
    ///
    /// # Errors
    ///
    /// If a chunk is outside the world, already stored or listed twice.
    pub fn add_chunks(mut self, chunks: &[NewChunk]) -> Result<Changes, WorldError> {
        self.decoded = self.decoded.map(Decoded::frontier);
        let reliefs = self.check_arrivals(chunks)?;
        let overhung = self.overhung_sections(chunks, &reliefs);
        let arriving = Vec::from_iter(reliefs.keys().copied());
        let shore = self.edits_near(&arriving, |chunk| !reliefs.contains_key(chunk), ..)?;
        let mut engine = LightEngine::new();
        self.reshape(&mut engine, &overhung, |world| {
            for chunk in chunks {
                let at = chunk.coordinates;
                world.reliefs.insert(at, reliefs.get(&at).cloned());
                world.resources.insert(at, chunk.resources.clone());
                world.light_rows.insert(at, BTreeMap::new());
            }
            world.shapes.clear();
        })?;

        let mut changes = Changes::default();
        let reshaped = overhung
            .into_iter()
            .filter(|&at| engine.section(at).is_some());
        changes.stale.extend(reshaped.map(|section| section.chunk));
        for (&chunk, relief) in &reliefs {
            self.insert_sections(&mut engine, chunk, relief)?;
            let sky_section = relief.sky_section();
            changes.chunks.push(ChunkLightRow { chunk, sky_section });
            changes.stale.insert(chunk);
        }
        let Some(frontier) = self.decoded else {
            return self.conclude(engine, changes, BTreeSet::new(), Stirred::Round(&shore));
        };
        let enclosed = self.enclosed_by(&arriving)?;
        let changes = self.conclude(engine, changes, BTreeSet::new(), Stirred::Round(&shore));
        for (chunk, heights) in enclosed {
            frontier.forget(chunk, heights);
        }
        changes
    }

    /// The chunks that now have all their neighbours, and the heights of their sections.
    fn enclosed_by(
        &mut self,
        arriving: &[ChunkCoordinates],
    ) -> Result<Vec<(ChunkCoordinates, RangeInclusive<i32>)>, WorldError> {
        let (size, mut enclosed) = (self.store.size(), Vec::new());
        let near = arriving.iter().flat_map(|chunk| chunk.surrounding());
        for chunk in BTreeSet::from_iter(near) {
            let mut is_there =
                |at| !size.contains_chunk(at) || self.relief(at).is_ok_and(|it| it.is_some());
            if chunk.surrounding().into_iter().all(&mut is_there)
                && let Some(relief) = self.relief(chunk)?
            {
                enclosed.push((
                    chunk,
                    relief.lowest_section() - 1..=relief.sky_section() + 1,
                ));
            }
        }
        Ok(enclosed)
    }

    fn check_arrivals(
        &mut self,
        chunks: &[NewChunk],
    ) -> Result<BTreeMap<ChunkCoordinates, Relief>, WorldError> {
        let mut reliefs = BTreeMap::new();
        for new in chunks {
            let chunk = new.coordinates;
            self.check_inside(chunk)?;
            let relief = Relief::new(self.catalog, chunk, Arc::clone(&new.terrain))?;
            if self.relief(chunk)?.is_some() || reliefs.insert(chunk, relief).is_some() {
                return Err(WorldError::AlreadyStored(chunk));
            }
        }
        Ok(reliefs)
    }

    /// The sections outside the new chunks that their shapes reach into.
    fn overhung_sections(
        &self,
        chunks: &[NewChunk],
        arriving: &BTreeMap<ChunkCoordinates, Relief>,
    ) -> BTreeSet<SectionCoordinates> {
        let mut overhung = BTreeSet::new();
        for chunk in chunks {
            let standing = chunk.resources.iter().filter(|resource| resource.standing);
            for shape in standing.filter_map(|&resource| PlacedShape::new(self.catalog, resource)) {
                let reached = shape.chunks(self.store.dimension());
                let outside = |at: &_| *at != chunk.coordinates && !arriving.contains_key(at);
                overhung.extend(reached.filter(outside).flat_map(|at| shape.sections_in(at)));
            }
        }
        overhung
    }

    /// Gives the engine each section of a new chunk that could hold or pass on any light but the
    /// open sky's.
    fn insert_sections(
        &mut self,
        engine: &mut LightEngine,
        chunk: ChunkCoordinates,
        relief: &Relief,
    ) -> Result<(), WorldError> {
        let (lowest, highest) = self.natural_sections(chunk, relief);
        for y in lowest..=highest {
            let section = SectionCoordinates::new(chunk, y);
            let voxels = self.section_voxels(section, relief)?;
            engine.insert_new(section, Section::dark(voxels));
        }
        // Open sky lights a taller neighbour's caves, and takes in the light of its lamps.
        for y in highest + 1..=self.highest_section_beside(chunk)? {
            engine.insert_new(SectionCoordinates::new(chunk, y), Section::open_sky());
        }
        Ok(())
    }

    /// The lowest and the highest section of `chunk` that its terrain or a shape takes part of.
    pub(super) fn natural_sections(
        &mut self,
        chunk: ChunkCoordinates,
        relief: &Relief,
    ) -> (i32, i32) {
        let (mut lowest, mut highest) = (relief.lowest_section(), relief.sky_section() - 1);
        for shape in self.shapes(chunk).iter() {
            lowest = lowest.min(*shape.sections().start());
            highest = highest.max(*shape.sections().end());
        }
        (lowest, highest)
    }

    /// The highest section beside `chunk` whose stored light is not that of the open sky.
    fn highest_section_beside(&mut self, chunk: ChunkCoordinates) -> Result<i32, WorldError> {
        let mut highest = i32::MIN;
        for link in Link::all() {
            let beside = link.neighbor_of(SectionCoordinates::new(chunk, 0)).chunk;
            if let Some(relief) = self.relief(beside)? {
                let top_row = self.light_rows(beside).keys().next_back().copied();
                highest = highest.max(top_row.unwrap_or(i32::MIN));
                highest = highest.max(relief.sky_section() - 1);
            }
        }
        Ok(highest)
    }
}
