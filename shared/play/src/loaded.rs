//! The part of a world that the client holds: its rows, and the chunks decoded from them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, WorldSize};
use hexfall_sim::WATER_IN_ONE_CALL;
use hexfall_world::{BlockEdit, Catalog, ChunkView, MemoryWorld, Resource, WorldError, WorldStore};
use lru::LruCache;

use crate::interest::{SLACK, view_radius};
use crate::{ChunkData, Interest};

/// Decoding is spread over frames. An edit changes at most this many chunks, so it shows at once.
const DECODES_PER_FRAME: usize = 9;

/// Rows, and an LRU of decoded chunks.
pub struct LoadedWorld {
    memory: MemoryWorld,
    /// The units left in each resource, by chunk and id.
    amounts: HashMap<ChunkCoordinates, HashMap<u64, u32>>,
    /// Chunks that are held only for the sake of those beside them. They have no new views.
    margin: HashSet<ChunkCoordinates>,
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
            margin: HashSet::new(),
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
        self.outdate(&changed);
        let amounts = data
            .resources
            .iter()
            .map(|(resource, left)| (resource.id, *left));
        self.amounts.insert(chunk, amounts.collect());
        put_chunk(&mut self.memory, chunk, data);
        changed
    }

    /// All that is held of `chunk`.
    pub fn data(&self, chunk: ChunkCoordinates) -> Option<ChunkData> {
        let resources = self.memory.resources(chunk).into_iter();
        Some(ChunkData {
            terrain: self.memory.terrain(chunk)?,
            resources: resources
                .map(|resource| (resource, self.amount(resource)))
                .collect(),
            light: self.memory.light(chunk),
            edits: self.memory.chunk_edits(chunk),
        })
    }

    /// Whether `chunk` is held, and is to be seen.
    pub fn shows(&self, chunk: ChunkCoordinates) -> bool {
        self.memory.contains(chunk) && !self.margin.contains(&chunk)
    }

    /// Says whether a chunk that is held is to be seen, as it is at first.
    pub fn set_shown(&mut self, chunk: ChunkCoordinates, is_shown: bool) {
        match is_shown {
            true => self.margin.remove(&chunk),
            false => self.margin.insert(chunk),
        };
    }

    /// Drops a chunk, view and all.
    pub fn remove(&mut self, chunk: ChunkCoordinates) {
        self.drop_rows(chunk);
        self.views.pop(&chunk);
    }

    /// Drops a chunk's rows. Its view stays a while.
    pub(crate) fn drop_rows(&mut self, chunk: ChunkCoordinates) {
        self.memory.remove_chunk(chunk);
        self.amounts.remove(&chunk);
        self.margin.remove(&chunk);
    }

    /// Makes an edit, with its light and water, and gives the chunks that it alters.
    pub(crate) fn edit(
        &mut self,
        edits: &[BlockEdit],
    ) -> Result<BTreeSet<ChunkCoordinates>, WorldError> {
        let voxels = self.memory.world().with_water_effort(WATER_IN_ONE_CALL);
        let changes = voxels.set_blocks(edits)?;
        self.memory.apply(&changes);
        self.outdate(&changes.stale);
        Ok(changes.stale)
    }

    /// Leaves at most `left` units in `resource`, and fells it if that is none. Gives the chunks
    /// that this alters.
    pub(crate) fn harvest(
        &mut self,
        resource: Resource,
        left: u32,
    ) -> Result<BTreeSet<ChunkCoordinates>, WorldError> {
        let home = self.chunk_of(resource.origin.to_hex());
        let mut altered = BTreeSet::from([home]);
        if left == 0 {
            altered.append(&mut self.memory.set_standing(resource, false)?.stale);
            self.outdate(&altered);
        }
        let amount = self.amounts.entry(home).or_default().entry(resource.id);
        amount.and_modify(|amount| *amount = left.min(*amount));
        Ok(altered)
    }

    fn outdate<'a>(&mut self, chunks: impl IntoIterator<Item = &'a ChunkCoordinates>) {
        for chunk in chunks {
            if let Some(decoded) = self.views.peek_mut(chunk) {
                decoded.is_stale = true;
            }
        }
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
            self.views.get(chunk).is_none_or(|decoded| decoded.is_stale) && self.shows(*chunk)
        });
        for chunk in due.into_iter().take(DECODES_PER_FRAME) {
            self.current_view(chunk)?;
        }
        Ok(())
    }

    /// The view of a chunk as its rows are now, or `None` if it is not to be seen.
    pub fn current_view(
        &mut self,
        chunk: ChunkCoordinates,
    ) -> Result<Option<&ChunkView>, WorldError> {
        if !self.shows(chunk) {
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

/// Replaces all that `memory` has of `chunk`.
pub(crate) fn put_chunk(memory: &mut MemoryWorld, chunk: ChunkCoordinates, data: ChunkData) {
    memory.remove_chunk(chunk);
    memory.put_terrain(chunk, data.terrain);
    memory.put_resources(
        chunk,
        data.resources
            .into_iter()
            .map(|(resource, _)| resource)
            .collect(),
    );
    for row in data.light {
        memory.put_light(row.section, Some(row.data));
    }
    for row in data.edits {
        memory.put_edits(row.section, Some(row.data));
    }
}

/// Room for what is in sight with its slack, and as much again for the way back.
fn capacity(catalog: &Catalog) -> NonZeroUsize {
    let side = 2 * (view_radius(catalog) + SLACK) as usize + 1;
    NonZeroUsize::new(2 * side * side).unwrap_or(NonZeroUsize::MIN)
}
