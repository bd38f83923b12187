//! A world whose rows are held in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, WorldSize};
use hexfall_light::SectionCoordinates;
use hexfall_terrain::Terrain;

use crate::{
    BlockEdit, BlockId, Catalog, Changes, ChunkView, NewChunk, Resource, SectionRow, VoxelBox,
    World, WorldError, WorldStore, chunk_cost,
};

/// How many sections are lit together at most, which bounds the memory that lighting takes.
const BATCH_COST: u32 = 512;

/// The same rows that a database holds, with no database.
///
/// It can run a world by itself, through [`add_chunks`](Self::add_chunks) and the other changes. A
/// client can also mirror a server's rows in it with the `put_` methods, which relight nothing.
#[derive(Clone, Debug)]
pub struct MemoryWorld {
    catalog: Arc<Catalog>,
    dimension: u32,
    size: WorldSize,
    chunks: BTreeMap<ChunkCoordinates, ChunkRows>,
}

#[derive(Clone, Debug, Default)]
struct ChunkRows {
    terrain: Option<Arc<Terrain>>,
    resources: Vec<Resource>,
    light: BTreeMap<i32, Vec<u8>>,
    edits: BTreeMap<i32, Vec<u8>>,
}

impl MemoryWorld {
    /// A world with no chunks yet.
    pub fn new(catalog: Arc<Catalog>, dimension: u32, size: WorldSize) -> Self {
        let chunks = BTreeMap::new();
        Self {
            catalog,
            dimension,
            size,
            chunks,
        }
    }

    /// The world's catalog.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Changes the catalog, after an update that left terrain and light as they were.
    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        self.catalog = catalog;
    }

    /// A reader of single voxels, which also applies the rules.
    pub fn world(&self) -> World<'_> {
        World::new(&self.catalog, self)
    }

    /// One chunk's blocks and light, decoded.
    pub fn view(&self, chunk: ChunkCoordinates) -> Result<ChunkView, WorldError> {
        ChunkView::new(&self.catalog, self, chunk)
    }

    /// The same without its dark caves, as [`ChunkView::shallow`] makes it.
    pub fn shallow_view(&self, chunk: ChunkCoordinates) -> Result<ChunkView, WorldError> {
        ChunkView::shallow(&self.catalog, self, chunk)
    }

    /// Whether `chunk` is stored.
    pub fn contains(&self, chunk: ChunkCoordinates) -> bool {
        let rows = self.chunks.get(&chunk);
        rows.is_some_and(|rows| rows.terrain.is_some())
    }

    /// The stored chunks, in order.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkCoordinates> {
        let known = self.chunks.keys().copied();
        known.filter(|&chunk| self.contains(chunk))
    }

    /// Lights and stores `chunks`, as [`World::add_chunks`] does. Very many are lit in batches, so
    /// a section may be listed more than once, and an error leaves the earlier batches stored.
    pub fn add_chunks(&mut self, mut chunks: &[NewChunk]) -> Result<Changes, WorldError> {
        let mut all = Changes::default();
        while !chunks.is_empty() {
            let mut cost = 0;
            let fitting = chunks.iter().take_while(|chunk| {
                cost += chunk_cost(&chunk.terrain);
                cost <= BATCH_COST
            });
            let batch;
            (batch, chunks) = chunks.split_at(fitting.count().max(1));

            let mut changes = self.change(|world| world.add_chunks(batch))?;
            for chunk in batch {
                self.put_terrain(chunk.coordinates, Arc::clone(&chunk.terrain));
                self.put_resources(chunk.coordinates, chunk.resources.clone());
            }
            all.chunks.append(&mut changes.chunks);
            all.light.append(&mut changes.light);
            all.edits.append(&mut changes.edits);
            all.drained.append(&mut changes.drained);
            all.stale.append(&mut changes.stale);
            all.voxels.append(&mut changes.voxels);
            all.effort += changes.effort;
        }
        Ok(all)
    }

    /// Makes and stores `edits`, as [`World::set_blocks`] does.
    pub fn set_blocks(&mut self, edits: &[BlockEdit]) -> Result<Changes, WorldError> {
        self.change(|world| world.set_blocks(edits))
    }

    /// Fills a box and stores the result, as [`World::fill`] does.
    pub fn fill(&mut self, region: VoxelBox, block: BlockId) -> Result<Changes, WorldError> {
        self.change(|world| world.fill(region, block))
    }

    /// Fells or regrows `resource` and stores the result, as [`World::set_standing`] does.
    pub fn set_standing(
        &mut self,
        resource: Resource,
        standing: bool,
    ) -> Result<Changes, WorldError> {
        let changes = self.change(|world| world.set_standing(resource, standing))?;
        let owner = ChunkCoordinates::from_hex(resource.origin.to_hex(), self.dimension);
        let resources = &mut self.rows(owner).resources;
        let changed = Resource {
            standing,
            ..resource
        };
        match resources.iter_mut().find(|stored| stored.id == resource.id) {
            Some(stored) => *stored = changed,
            None => resources.push(changed),
        }
        Ok(changes)
    }

    /// Brings a chunk's water to rest and stores the result, as [`World::settle_water`] does.
    pub fn settle_water(&mut self, chunk: ChunkCoordinates) -> Result<Changes, WorldError> {
        self.change(|world| world.settle_water(chunk))
    }

    /// Stores the light and the edits of `changes`.
    pub fn apply(&mut self, changes: &Changes) {
        for row in &changes.light {
            self.put_light(row.section, row.data.clone());
        }
        for row in &changes.edits {
            self.put_edits(row.section, row.data.clone());
        }
    }

    /// Stores a chunk's terrain, which makes the chunk count as stored.
    pub fn put_terrain(&mut self, chunk: ChunkCoordinates, terrain: Arc<Terrain>) {
        self.rows(chunk).terrain = Some(terrain);
    }

    /// Replaces a chunk's resources.
    pub fn put_resources(&mut self, chunk: ChunkCoordinates, resources: Vec<Resource>) {
        self.rows(chunk).resources = resources;
    }

    /// Replaces a section's row of light, or deletes it.
    pub fn put_light(&mut self, section: SectionCoordinates, data: Option<Vec<u8>>) {
        put(&mut self.rows(section.chunk).light, section.y, data);
    }

    /// Replaces a section's row of edits, or deletes it.
    pub fn put_edits(&mut self, section: SectionCoordinates, data: Option<Vec<u8>>) {
        put(&mut self.rows(section.chunk).edits, section.y, data);
    }

    /// Forgets all of a chunk's rows. Its neighbours keep the light that they have.
    pub fn remove_chunk(&mut self, chunk: ChunkCoordinates) {
        self.chunks.remove(&chunk);
    }

    fn change(
        &mut self,
        change: impl FnOnce(World) -> Result<Changes, WorldError>,
    ) -> Result<Changes, WorldError> {
        let changes = change(self.world())?;
        self.apply(&changes);
        Ok(changes)
    }

    fn rows(&mut self, chunk: ChunkCoordinates) -> &mut ChunkRows {
        self.chunks.entry(chunk).or_default()
    }

    fn section_rows(
        &self,
        chunk: ChunkCoordinates,
        table: impl Fn(&ChunkRows) -> &BTreeMap<i32, Vec<u8>>,
    ) -> Vec<SectionRow> {
        let row = |(&y, data): (&i32, &Vec<u8>)| SectionRow {
            section: SectionCoordinates::new(chunk, y),
            data: data.clone(),
        };
        self.chunks
            .get(&chunk)
            .into_iter()
            .flat_map(table)
            .map(row)
            .collect()
    }
}

fn put(table: &mut BTreeMap<i32, Vec<u8>>, y: i32, data: Option<Vec<u8>>) {
    match data {
        Some(data) => table.insert(y, data),
        None => table.remove(&y),
    };
}

impl WorldStore for MemoryWorld {
    fn dimension(&self) -> u32 {
        self.dimension
    }

    fn size(&self) -> WorldSize {
        self.size
    }

    fn terrain(&self, chunk: ChunkCoordinates) -> Option<Arc<Terrain>> {
        self.chunks.get(&chunk)?.terrain.clone()
    }

    fn resources(&self, chunk: ChunkCoordinates) -> Vec<Resource> {
        let rows = self.chunks.get(&chunk);
        rows.map_or_else(Vec::new, |rows| rows.resources.clone())
    }

    fn light(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        self.section_rows(chunk, |rows| &rows.light)
    }

    fn edits(&self, section: SectionCoordinates) -> Option<Vec<u8>> {
        self.chunks
            .get(&section.chunk)?
            .edits
            .get(&section.y)
            .cloned()
    }

    fn chunk_edits(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        self.section_rows(chunk, |rows| &rows.edits)
    }
}
