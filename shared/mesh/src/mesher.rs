//! Keeps the meshes of a changing world current, a section at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use hexfall_hex::{CellIndex, ChunkCoordinates, OffsetCoordinates};
use hexfall_light::{SECTION_SIZE, SectionCoordinates};
use hexfall_look::material::Materials;
use hexfall_world::{Catalog, ChunkView, Resource};

use crate::column::{Column, DEEPEST_WATER, Surroundings};
use crate::grid::TALLEST_BAND;
use crate::{Dress, Mesh, band};

/// The sections in a slab, and how many of those of level 0 lie under a height of 0.
const SLAB_SECTIONS: i32 = 8;
const SLAB_DEPTH: i32 = 4;

/// Eight of a chunk's sections as one mesh, so that they take few draw calls. In most worlds, level 0 is all of a chunk.
#[derive(Debug)]
#[non_exhaustive]
pub struct Slab<'a> {
    /// Whose it is.
    pub chunk: ChunkCoordinates,
    /// Level 0 has the heights from -128 to 127.
    pub level: i32,
    /// The heights of those of its sections that were due.
    pub changed: Vec<i32>,
    /// The triangles of them all.
    pub mesh: &'a Mesh,
}

/// The views of the loaded chunks, and which of their sections are due to be meshed.
pub struct Mesher {
    catalog: Arc<Catalog>,
    materials: Materials,
    views: BTreeMap<ChunkCoordinates, ChunkView>,
    resource_models: BTreeMap<u16, u16>,
    /// The resources that stand and have a model, with that.
    modelled: BTreeMap<ChunkCoordinates, Vec<(Resource, u16)>>,
    due: BTreeSet<(ChunkCoordinates, i32)>,
    /// The sections that may have had a part in their last mesh.
    drawn: BTreeSet<(ChunkCoordinates, i32)>,
    /// The latest mesh, whose room the next one takes over.
    mesh: Mesh,
}

impl Mesher {
    /// A mesher with no chunks.
    pub fn new(catalog: &Arc<Catalog>) -> Self {
        Self {
            catalog: Arc::clone(catalog),
            materials: Materials::new(catalog),
            views: BTreeMap::new(),
            resource_models: BTreeMap::new(),
            modelled: BTreeMap::new(),
            due: BTreeSet::new(),
            drawn: BTreeSet::new(),
            mesh: Mesh::default(),
        }
    }

    /// Takes new blocks or colours. Every chunk then needs a new view, and is meshed again.
    pub fn set_catalog(&mut self, catalog: &Arc<Catalog>) {
        *self = Self {
            drawn: std::mem::take(&mut self.drawn),
            ..Self::new(catalog)
        };
    }

    /// The same, with a renderer's art. The new views must be made with the catalog that this gives.
    pub fn dress(&mut self, catalog: &Arc<Catalog>, dress: &Dress) -> Arc<Catalog> {
        let (catalog, materials) = dress.apply(catalog);
        self.set_catalog(&catalog);
        (self.materials, self.resource_models) = (materials, dress.resource_models.clone());
        catalog
    }

    /// Takes the resources of a chunk that has a view, for the sake of those with a model.
    pub fn set_resources(&mut self, chunk: ChunkCoordinates, resources: &[Resource]) {
        let standing = resources.iter().filter(|resource| resource.standing);
        let new = Vec::from_iter(standing.filter_map(|&resource| {
            Some((
                resource,
                *self.resource_models.get(&resource.resource_def_id)?,
            ))
        }));
        let old = self.modelled.remove(&chunk).unwrap_or_default();
        if old != new {
            let heights = old.iter().chain(&new).map(|it| it.0.origin.y);
            self.due
                .extend(heights.map(|y| (chunk, y.div_euclid(SECTION_SIZE))));
        }
        self.modelled.insert(chunk, new);
    }

    /// The catalog's materials.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// The latest view of a chunk.
    pub fn view(&self, chunk: ChunkCoordinates) -> Option<&ChunkView> {
        self.views.get(&chunk)
    }

    /// Takes a chunk that is new or has changed. Only the sections in which a voxel differs, or
    /// lies next to one that does, come due.
    pub fn set_view(&mut self, view: ChunkView) {
        let chunk = view.coordinates();
        let old = self
            .views
            .remove(&chunk)
            .filter(|old| old.terrain() == view.terrain());
        if let Some(old) = &old {
            self.note_differences(old, &view);
        }
        self.views.insert(chunk, view);
        if old.is_none() {
            chunk.within(1).for_each(|chunk| self.note_whole(chunk));
        }
    }

    /// Forgets a chunk. Its neighbours keep the faces that they have toward it.
    pub fn remove(&mut self, chunk: ChunkCoordinates) {
        self.views.remove(&chunk);
        self.modelled.remove(&chunk);
        self.due.retain(|due| due.0 != chunk);
        self.drawn.retain(|drawn| drawn.0 != chunk);
    }

    /// Whether any section of `chunk` is due.
    pub fn is_due(&self, chunk: ChunkCoordinates) -> bool {
        self.due.range(sections_of(chunk)).next().is_some()
    }

    /// The chunk nearest to `centre` that has a section due.
    pub fn next_chunk(&self, centre: ChunkCoordinates) -> Option<ChunkCoordinates> {
        let chunks = self.due.iter().map(|&(chunk, _)| chunk);
        chunks.min_by_key(|chunk| (chunk.x - centre.x).pow(2) + (chunk.z - centre.z).pow(2))
    }

    /// Meshes the due section that is nearest to `centre`. An empty mesh means that the section
    /// has nothing to draw, or nothing any more.
    pub fn next_mesh(&mut self, centre: ChunkCoordinates) -> Option<(SectionCoordinates, &Mesh)> {
        let chunk = self.next_chunk(centre)?;
        let &(_, y) = self.due.range(sections_of(chunk)).next()?;
        Some((SectionCoordinates::new(chunk, y), self.mesh(chunk, y..=y)))
    }

    /// Like [`next_mesh`](Self::next_mesh), with all the other sections of the same slab.
    pub fn next_slab(&mut self, centre: ChunkCoordinates) -> Option<Slab<'_>> {
        let chunk = self.next_chunk(centre)?;
        let due = self.due.range(sections_of(chunk)).map(|due| due.1);
        let level = (due.clone().next()? + SLAB_DEPTH).div_euclid(SLAB_SECTIONS);
        let first = level * SLAB_SECTIONS - SLAB_DEPTH;
        let heights = first..=first + SLAB_SECTIONS - 1;
        Some(Slab {
            chunk,
            level,
            changed: due.take_while(|y| heights.contains(y)).collect(),
            mesh: self.mesh(chunk, heights),
        })
    }

    /// Meshes the sections at `heights`. Each band costs a pass over the cells, so there are as few as can be.
    fn mesh(&mut self, chunk: ChunkCoordinates, heights: RangeInclusive<i32>) -> &Mesh {
        let mut mesh = std::mem::take(&mut self.mesh);
        mesh.clear();
        for y in heights.clone() {
            self.due.remove(&(chunk, y));
            self.drawn.remove(&(chunk, y));
        }
        let modelled = self.modelled.get(&chunk).map_or(&[][..], Vec::as_slice);
        let seen = (modelled.iter().map(|it| it.0.origin.y))
            .fold(self.seen_heights(chunk), |seen, y| {
                seen.start.min(y)..seen.end.max(y + 1)
            });
        let end = seen.end.min((heights.end() + 1) * SECTION_SIZE);
        for start in (seen.start.max(heights.start() * SECTION_SIZE)..end).step_by(TALLEST_BAND) {
            let (band, before) = (start..end.min(start + TALLEST_BAND as i32), mesh.size());
            band::add(
                &mut mesh,
                &self.catalog,
                &self.surroundings(chunk),
                &band,
                modelled,
            );
            if mesh.size() > before {
                self.drawn.extend(sections(band).map(|y| (chunk, y)));
            }
        }
        mesh.gather();
        self.mesh = mesh;
        &self.mesh
    }

    fn surroundings(&self, centre: ChunkCoordinates) -> Surroundings<'_> {
        let view =
            |place: usize| self.view(centre.shifted(place as i32 % 3 - 1, place as i32 / 3 - 1));
        Surroundings {
            materials: &self.materials,
            centre,
            views: std::array::from_fn(view),
        }
    }

    /// The heights at which a chunk may have faces.
    fn seen_heights(&self, chunk: ChunkCoordinates) -> Range<i32> {
        let Some(view) = self.view(chunk) else {
            return 0..0;
        };
        // A cliff at the border goes down as far as the neighbour's ground.
        let surroundings = self.surroundings(chunk);
        let corner = chunk.offset_at(CellIndex::default());
        let mut bedrock = i32::MAX;
        for cell in CellIndex::all() {
            bedrock = bedrock.min(Column::new(&self.materials, view, cell).bedrock());
        }
        for along in -1..=SECTION_SIZE {
            for (row, col) in [
                (-1, along),
                (SECTION_SIZE, along),
                (along, -1),
                (along, SECTION_SIZE),
            ] {
                let cell = OffsetCoordinates::new(corner.row + row, corner.col + col);
                bedrock =
                    (surroundings.column(cell)).map_or(bedrock, |it| it.bedrock().min(bedrock));
            }
        }
        // The floor of a cave or a pit is the top of the bedrock.
        bedrock - 1..view.highest_top()
    }

    fn note_whole(&mut self, chunk: ChunkCoordinates) {
        self.due
            .extend(sections(self.seen_heights(chunk)).map(|y| (chunk, y)));
        self.due.extend(self.drawn.range(sections_of(chunk)));
    }

    fn note_differences(&mut self, old: &ChunkView, new: &ChunkView) {
        let chunk = new.coordinates();
        for cell in CellIndex::all() {
            let [before, after] = [old, new].map(|view| Column::new(&self.materials, view, cell));
            let [first, second] = [old, new].map(|view| view.detailed_heights(cell));
            let differs =
                |&y: &i32| (before.block(y), before.light(y)) != (after.block(y), after.light(y));
            let hex = chunk.hex_at(cell);
            let mut due = BTreeSet::new();
            for y in (first.start.min(second.start)..first.end.max(second.end)).filter(differs) {
                // What lies under water shows how deep it is, and the light at the surface.
                let is_wet = |below: &i32| before.is_wet(y - below) || after.is_wet(y - below);
                let wet = (1..=DEEPEST_WATER).take_while(is_wet).count() as i32;
                due.extend(sections(y - wet - 1..y + 2));
            }
            for y in due {
                let near = hex
                    .within(1)
                    .map(|hex| ChunkCoordinates::from_hex(hex, chunk.dimension));
                let loaded = near.filter(|near| *near == chunk || self.views.contains_key(near));
                self.due.extend(loaded.map(|near| (near, y)));
            }
        }
    }
}

fn sections(heights: Range<i32>) -> RangeInclusive<i32> {
    heights.start.div_euclid(SECTION_SIZE)..=(heights.end - 1).div_euclid(SECTION_SIZE)
}

fn sections_of(chunk: ChunkCoordinates) -> RangeInclusive<(ChunkCoordinates, i32)> {
    (chunk, i32::MIN)..=(chunk, i32::MAX)
}
