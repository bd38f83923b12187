//! A world over a store: it loads rows as they are needed, and writes none itself.

pub(crate) mod arrival;
pub(crate) mod building;
mod comparing;
pub(crate) mod editing;
mod fittings;
pub(crate) mod flow;
mod following;
mod footing;
mod lighting;
mod movement;
pub(crate) mod painting;
pub(crate) mod paths;
mod props;
pub(crate) mod reading;
mod repair;
mod sight;
mod spawning;
mod support;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, MAX_DIMENSION};
use hexfall_light::{ChunkLightMap, SectionCoordinates};

use crate::relief::Relief;
use crate::shape::{ChunkShapes, PlacedShape, chunks_near, is_within};
use crate::{Catalog, Decoded, Effort, Resource, SectionEdits, WorldError, WorldStore, effort};
use footing::Slice;
use reading::Column;

/// Reads a world's voxels, applies its rules, and works out what a change does to its rows.
///
/// It is cheap to make, and remembers what it has read. So make one for each action, and do not
/// keep it while the store changes.
///
/// The methods that change the world consume it. They expect the store as it was before the change,
/// and return the [`Changes`](crate::Changes) to store.
pub struct World<'a> {
    catalog: &'a Catalog,
    store: &'a dyn WorldStore,
    decoded: Option<&'a Decoded>,
    reliefs: BTreeMap<ChunkCoordinates, Option<Relief>>,
    resources: BTreeMap<ChunkCoordinates, Vec<Resource>>,
    light_rows: BTreeMap<ChunkCoordinates, BTreeMap<i32, Vec<u8>>>,
    edits: BTreeMap<SectionCoordinates, SectionEdits>,
    shapes: BTreeMap<ChunkCoordinates, Rc<ChunkShapes<'a>>>,
    columns: BTreeMap<HexCoordinates, Column>,
    slices: Vec<Option<Slice>>,
    slices_cut: usize,
    light_maps: BTreeMap<SectionCoordinates, ChunkLightMap>,
    /// What it has done so far.
    effort: Effort,
    water_effort: Effort,
    reach: u32,
}

impl<'a> World<'a> {
    /// The world whose rows are in `store`. Nothing is read yet.
    pub fn new(catalog: &'a Catalog, store: &'a dyn WorldStore) -> Self {
        Self {
            catalog,
            store,
            decoded: store.decoded(),
            reliefs: BTreeMap::new(),
            resources: BTreeMap::new(),
            light_rows: BTreeMap::new(),
            edits: BTreeMap::new(),
            shapes: BTreeMap::new(),
            columns: BTreeMap::new(),
            slices: Vec::new(),
            slices_cut: 0,
            light_maps: BTreeMap::new(),
            effort: Effort::default(),
            water_effort: Effort::UNLIMITED,
            reach: catalog.rules().reach,
        }
    }

    /// Has a change leave its water [unsettled](crate::Changes::unsettled), from the top down, once
    /// moving it has taken `most`.
    #[must_use]
    pub fn with_water_effort(self, most: Effort) -> Self {
        Self {
            water_effort: most,
            ..self
        }
    }

    /// Has the checks of access allow so many cells and voxels, in place of the rules' `reach`.
    #[must_use]
    pub fn with_reach(self, reach: u32) -> Self {
        Self { reach, ..self }
    }

    pub(crate) fn catalog(&self) -> &'a Catalog {
        self.catalog
    }

    /// Checks that `chunk` is one of this world's, stored or not.
    pub(crate) fn check_inside(&self, chunk: ChunkCoordinates) -> Result<(), WorldError> {
        let (dimension, size) = (self.store.dimension(), self.store.size());
        if dimension > MAX_DIMENSION {
            Err(WorldError::NoSuchDimension(dimension))
        } else if chunk.dimension != dimension {
            Err(WorldError::OtherDimension { chunk, dimension })
        } else if !size.contains_chunk(chunk) {
            Err(WorldError::ChunkOutsideWorld { chunk, size })
        } else {
            Ok(())
        }
    }

    fn contains(&self, chunk: ChunkCoordinates) -> bool {
        self.check_inside(chunk).is_ok()
    }

    /// A chunk's terrain, if the chunk is stored.
    pub(crate) fn relief(&mut self, chunk: ChunkCoordinates) -> Result<Option<Relief>, WorldError> {
        if let Some(known) = self.reliefs.get(&chunk) {
            return Ok(known.clone());
        }
        self.effort += effort::CHUNK;
        let terrain = self.contains(chunk).then(|| self.store.terrain(chunk));
        let measure = |terrain| {
            if let Some(kept) = self.decoded.and_then(|it| it.relief(chunk, &terrain)) {
                return Ok(kept);
            }
            let relief = Relief::new(self.catalog, chunk, terrain)?;
            self.decoded.inspect(|it| it.keep_relief(chunk, &relief));
            Ok(relief)
        };
        let relief = terrain.flatten().map(measure).transpose()?;
        self.reliefs.insert(chunk, relief.clone());
        Ok(relief)
    }

    /// The terrain of the chunk that holds `cell`, which has to be stored.
    fn relief_at(&mut self, cell: HexCoordinates) -> Result<Relief, WorldError> {
        let size = self.store.size();
        if !size.contains_hex(cell) {
            return Err(WorldError::OutsideWorld { cell, size });
        }
        let chunk = ChunkCoordinates::from_hex(cell, self.store.dimension());
        self.relief(chunk)?.ok_or(WorldError::NotGenerated(chunk))
    }

    fn resources(&mut self, chunk: ChunkCoordinates) -> &mut Vec<Resource> {
        let (store, exists) = (self.store, self.contains(chunk));
        let load = || {
            if exists {
                store.resources(chunk)
            } else {
                Vec::new()
            }
        };
        self.resources.entry(chunk).or_insert_with(load)
    }

    /// The resources whose shapes or perimeters could reach `cell`.
    fn resources_near(&mut self, cell: HexCoordinates) -> Vec<Resource> {
        let reach = self.catalog.widest_reach();
        let is_near = |resource: &&Resource| resource.origin.to_hex().distance_to(cell) <= reach;
        let mut near = Vec::new();
        for chunk in chunks_near(cell, reach, self.store.dimension()) {
            near.extend(self.resources(chunk).iter().filter(is_near));
        }
        near
    }

    /// The standing shapes that reach into `chunk`.
    pub(crate) fn shapes(&mut self, chunk: ChunkCoordinates) -> Rc<ChunkShapes<'a>> {
        if let Some(known) = self.shapes.get(&chunk) {
            return Rc::clone(known);
        }
        let catalog = self.catalog;
        let mut reaching = Vec::new();
        for owner in chunk.surrounding() {
            let resources = self.resources(owner).iter();
            let standing =
                resources.filter(|it| it.standing && is_within(it, catalog.widest_reach(), chunk));
            let shapes = standing.filter_map(|&resource| PlacedShape::new(catalog, resource));
            reaching.extend(shapes.filter(|shape| shape.reaches(chunk)));
        }
        let shapes = Rc::new(ChunkShapes::new(chunk, reaching));
        self.shapes.insert(chunk, Rc::clone(&shapes));
        shapes
    }

    fn edits(&mut self, section: SectionCoordinates) -> Result<&SectionEdits, WorldError> {
        let exists = self.contains(section.chunk);
        Ok(match self.edits.entry(section) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => match exists.then(|| self.store.edits(section)).flatten() {
                Some(bytes) => unknown.insert(decode_edits(section, &bytes)?),
                None => unknown.insert(SectionEdits::default()),
            },
        })
    }

    /// A stored chunk's rows of light, by the height of their sections.
    pub(crate) fn light_rows(&mut self, chunk: ChunkCoordinates) -> &BTreeMap<i32, Vec<u8>> {
        self.light_rows.entry(chunk).or_insert_with(|| {
            let rows = self.store.light(chunk).into_iter();
            rows.map(|row| (row.section.y, row.data)).collect()
        })
    }

    /// The stored light of one section of the chunk with this `relief`.
    pub(crate) fn stored_light(
        &mut self,
        section: SectionCoordinates,
        relief: &Relief,
    ) -> Result<ChunkLightMap, WorldError> {
        let decoded = self.decoded;
        let Some(bytes) = self.light_rows(section.chunk).get(&section.y) else {
            return Ok(ChunkLightMap::filled(relief.unstored_light(section.y)));
        };
        if let Some(kept) = decoded.and_then(|it| it.light(section, bytes)) {
            return Ok(kept);
        }
        let map = ChunkLightMap::from_bytes(bytes).map_err(|cause| WorldError::DamagedRow {
            what: "light",
            section,
            cause,
        })?;
        decoded.inspect(|it| it.keep_light(section, bytes, &map));
        Ok(map)
    }
}

pub(crate) fn decode_edits(
    section: SectionCoordinates,
    bytes: &[u8],
) -> Result<SectionEdits, WorldError> {
    SectionEdits::from_bytes(bytes).map_err(|cause| WorldError::DamagedRow {
        what: "edits",
        section,
        cause,
    })
}
