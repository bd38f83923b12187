//! The part of a world that the client holds: its rows, and the chunks decoded from them.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, WorldSize};
use hexfall_world::{
    Catalog, ChunkView, MemoryWorld, Resource, SectionRow, WorldError, WorldStore,
};
use hexfall_worldgen::Terrain;
use lru::LruCache;

use crate::Interest;
use crate::interest::{SLACK, view_radius};

/// Decoding is spread over frames. An edit changes at most this many chunks, so it shows at once.
const DECODES_PER_FRAME: usize = 9;

/// All the rows of one chunk, as a server has them.
pub struct ChunkData {
    /// Its terrain.
    pub terrain: Arc<Terrain>,
    /// Its resources in order of id, each with the units left in it.
    pub resources: Vec<(Resource, u32)>,
    /// Its encoded light.
    pub light: Vec<SectionRow>,
    /// Its encoded edits.
    pub edits: Vec<SectionRow>,
}

/// Rows, and an LRU of decoded chunks.
pub struct LoadedWorld {
    memory: MemoryWorld,
    /// The units left in each resource, by chunk and id.
    amounts: HashMap<ChunkCoordinates, HashMap<u64, u32>>,
    /// A view outlives its rows, which lets the map show where the player has just been.
    views: LruCache<ChunkCoordinates, Decoded>,
}

struct Decoded {
    view: ChunkView,
    is_stale: bool,
}

impl LoadedWorld {
    /// A world with no chunks yet.
    pub fn new(catalog: Arc<Catalog>, dimension: u32, size: WorldSize) -> Self {
        Self {
            views: LruCache::new(capacity(&catalog)),
            memory: MemoryWorld::new(catalog, dimension, size),
            amounts: HashMap::new(),
        }
    }

    /// The loaded rows, with their voxels and the rules that a client predicts by.
    pub fn memory(&self) -> &MemoryWorld {
        &self.memory
    }

    /// The world's blocks, biomes, resources and rules.
    pub fn catalog(&self) -> &Arc<Catalog> {
        self.memory.catalog()
    }

    /// Takes new colours, rules or blocks for the same terrain.
    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        self.views.resize(capacity(&catalog));
        self.views
            .iter_mut()
            .for_each(|(_, decoded)| decoded.is_stale = true);
        self.memory.set_catalog(catalog);
    }

    /// The chunk that holds `cell`.
    pub fn chunk_of(&self, cell: HexCoordinates) -> ChunkCoordinates {
        ChunkCoordinates::from_hex(cell, self.memory.dimension())
    }

    /// What to stream to a player who stands in `cell`.
    pub fn interest(&self, cell: HexCoordinates) -> Interest {
        Interest::new(self.catalog(), self.memory.size(), self.chunk_of(cell))
    }

    /// Replaces all that is held of `chunk`, and gives the chunks whose voxels may have changed.
    pub fn insert(&mut self, chunk: ChunkCoordinates, data: ChunkData) -> Vec<ChunkCoordinates> {
        let resources = Vec::from_iter(data.resources.iter().map(|&(resource, _)| resource));
        // Shapes hang over chunk borders.
        let reach = u16::from(resources != self.memory.resources(chunk));
        let changed = Vec::from_iter(chunk.within(reach));
        for chunk in &changed {
            if let Some(decoded) = self.views.peek_mut(chunk) {
                decoded.is_stale = true;
            }
        }

        let amounts = data
            .resources
            .iter()
            .map(|(resource, left)| (resource.id, *left));
        self.amounts.insert(chunk, amounts.collect());
        self.memory.remove_chunk(chunk);
        self.memory.put_terrain(chunk, data.terrain);
        self.memory.put_resources(chunk, resources);
        for row in data.light {
            self.memory.put_light(row.section, Some(row.data));
        }
        for row in data.edits {
            self.memory.put_edits(row.section, Some(row.data));
        }
        changed
    }

    /// Drops the rows of the chunks that `interest` has left behind. Their views stay a while.
    pub fn retain(&mut self, interest: Interest) {
        let far = self.memory.chunks().filter(|&chunk| !interest.keeps(chunk));
        for chunk in Vec::from_iter(far) {
            self.drop_rows(chunk);
        }
    }

    /// Drops a chunk, view and all.
    pub fn remove(&mut self, chunk: ChunkCoordinates) {
        self.drop_rows(chunk);
        self.views.pop(&chunk);
    }

    fn drop_rows(&mut self, chunk: ChunkCoordinates) {
        self.memory.remove_chunk(chunk);
        self.amounts.remove(&chunk);
    }

    /// The units left in `resource`.
    pub fn amount(&self, resource: Resource) -> u32 {
        let chunk = self.amounts.get(&self.chunk_of(resource.origin.to_hex()));
        chunk
            .and_then(|amounts| amounts.get(&resource.id))
            .copied()
            .unwrap_or(0)
    }

    /// Brings a frame's worth of the views in `interest` up to date, and keeps them all in use.
    pub fn decode(&mut self, interest: Interest) -> Result<(), WorldError> {
        let mut due = interest.chunks();
        due.retain(|chunk| {
            self.views.get(chunk).is_none_or(|decoded| decoded.is_stale)
                && self.memory.contains(*chunk)
        });
        for chunk in due.into_iter().take(DECODES_PER_FRAME) {
            self.current_view(chunk)?;
        }
        Ok(())
    }

    /// The view of a chunk as its rows are now, or `None` if they are not held.
    pub fn current_view(
        &mut self,
        chunk: ChunkCoordinates,
    ) -> Result<Option<&ChunkView>, WorldError> {
        if !self.memory.contains(chunk) {
            return Ok(None);
        }
        if self
            .views
            .peek(&chunk)
            .is_none_or(|decoded| decoded.is_stale)
        {
            let (view, is_stale) = (self.memory.view(chunk)?, false);
            self.views.put(chunk, Decoded { view, is_stale });
        }
        Ok(self.view(chunk))
    }

    /// The latest view of a chunk, which may be a frame or two behind its rows.
    pub fn view(&self, chunk: ChunkCoordinates) -> Option<&ChunkView> {
        self.views.peek(&chunk).map(|decoded| &decoded.view)
    }
}

/// Room for what is in sight with its slack, and as much again for the way back.
fn capacity(catalog: &Catalog) -> NonZeroUsize {
    let side = 2 * (view_radius(catalog) + SLACK) as usize + 1;
    NonZeroUsize::new(2 * side * side).unwrap_or(NonZeroUsize::MIN)
}
