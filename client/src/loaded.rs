//! The part of a world that the client holds: its rows, and the chunks decoded from them.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, WorldSize};
use hexfall_world::{Catalog, ChunkView, MemoryWorld, Resource, WorldError, WorldStore};
use lru::LruCache;

/// How many chunks past the view radius a chunk is kept, so that pacing a border reloads nothing.
pub(crate) const SLACK: u32 = 1;
/// The widest view radius that the client follows, whatever the rules say.
const LARGEST_RADIUS: u32 = 8;
/// Decoding is spread over frames. An edit changes at most this many chunks, so it shows at once.
const DECODES_PER_FRAME: usize = 9;

/// Rows, and an LRU of decoded chunks.
pub(crate) struct LoadedWorld {
    /// Whoever changes this tells [`Self::mark_stale`].
    pub(crate) memory: MemoryWorld,
    /// The units left in each resource, by chunk and id.
    amounts: HashMap<ChunkCoordinates, HashMap<u64, u32>>,
    /// A view outlives its rows, which lets the map show where the player has just been.
    views: LruCache<ChunkCoordinates, Decoded>,
}

struct Decoded {
    view: Arc<ChunkView>,
    is_stale: bool,
}

impl LoadedWorld {
    pub(crate) fn new(catalog: Arc<Catalog>, dimension: u32, size: WorldSize) -> Self {
        Self {
            views: LruCache::new(capacity(&catalog)),
            memory: MemoryWorld::new(catalog, dimension, size),
            amounts: HashMap::new(),
        }
    }

    pub(crate) fn catalog(&self) -> &Arc<Catalog> {
        self.memory.catalog()
    }

    /// Takes new colours, rules or blocks for the same terrain.
    pub(crate) fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        self.views.resize(capacity(&catalog));
        self.views
            .iter_mut()
            .for_each(|(_, decoded)| decoded.is_stale = true);
        self.memory.set_catalog(catalog);
    }

    /// How many chunks are seen on each side of the player's own.
    pub(crate) fn radius(&self) -> u32 {
        view_radius(self.catalog())
    }

    pub(crate) fn chunk_of(&self, cell: HexCoordinates) -> ChunkCoordinates {
        ChunkCoordinates::from_hex(cell, self.memory.dimension())
    }

    /// The world's chunks within sight of `centre`, nearest first.
    pub(crate) fn in_sight_of(&self, centre: ChunkCoordinates) -> Vec<ChunkCoordinates> {
        let square = centre.within(self.radius() as u16);
        let mut chunks: Vec<_> = square
            .filter(|&chunk| self.memory.size().contains_chunk(chunk))
            .collect();
        chunks.sort_by_key(|chunk| (chunk.x - centre.x).pow(2) + (chunk.z - centre.z).pow(2));
        chunks
    }

    /// The stored chunks that a player in `centre` has left behind.
    pub(crate) fn left_behind(&self, centre: ChunkCoordinates) -> Vec<ChunkCoordinates> {
        self.memory
            .chunks()
            .filter(|chunk| chunk.distance_to(centre) > self.radius() + SLACK)
            .collect()
    }

    /// Notes that the blocks or light of `chunks` may have changed.
    pub(crate) fn mark_stale(&mut self, chunks: impl IntoIterator<Item = ChunkCoordinates>) {
        for chunk in chunks {
            if let Some(decoded) = self.views.peek_mut(&chunk) {
                decoded.is_stale = true;
            }
        }
    }

    /// Drops a chunk's rows.
    pub(crate) fn forget(&mut self, chunk: ChunkCoordinates) {
        self.memory.remove_chunk(chunk);
        self.amounts.remove(&chunk);
    }

    /// Drops a chunk that no longer exists, view and all.
    pub(crate) fn erase(&mut self, chunk: ChunkCoordinates) {
        self.forget(chunk);
        self.views.pop(&chunk);
    }

    /// The units left in `resource`.
    pub(crate) fn amount(&self, resource: Resource) -> u32 {
        let chunk = self.amounts.get(&self.chunk_of(resource.origin.to_hex()));
        chunk
            .and_then(|amounts| amounts.get(&resource.id))
            .copied()
            .unwrap_or(0)
    }

    pub(crate) fn set_amount(&mut self, resource: Resource, amount: u32) {
        let chunk = self.chunk_of(resource.origin.to_hex());
        self.amounts
            .entry(chunk)
            .or_default()
            .insert(resource.id, amount);
    }

    /// Brings a frame's worth of the views round `centre` up to date, and keeps them all in use.
    pub(crate) fn decode_around(&mut self, centre: ChunkCoordinates) -> Result<(), WorldError> {
        let mut due = self.in_sight_of(centre);
        due.retain(|chunk| {
            self.views.get(chunk).is_none_or(|decoded| decoded.is_stale)
                && self.memory.contains(*chunk)
        });
        due.into_iter()
            .take(DECODES_PER_FRAME)
            .try_for_each(|chunk| self.decode(chunk).map(drop))
    }

    /// An up-to-date view of a stored chunk.
    pub(crate) fn decode(&mut self, chunk: ChunkCoordinates) -> Result<Arc<ChunkView>, WorldError> {
        if let Some(decoded) = self.views.get(&chunk).filter(|decoded| !decoded.is_stale) {
            return Ok(Arc::clone(&decoded.view));
        }
        let view = Arc::new(self.memory.view(chunk)?);
        self.views.put(
            chunk,
            Decoded {
                view: Arc::clone(&view),
                is_stale: false,
            },
        );
        Ok(view)
    }

    /// The latest view of a chunk, which may be a frame or two behind its rows.
    pub(crate) fn view(&self, chunk: ChunkCoordinates) -> Option<&ChunkView> {
        self.views.peek(&chunk).map(|decoded| decoded.view.as_ref())
    }
}

fn view_radius(catalog: &Catalog) -> u32 {
    catalog.rules().view_radius.clamp(1, LARGEST_RADIUS)
}

/// Room for what is in sight with its slack, and as much again for the way back.
fn capacity(catalog: &Catalog) -> NonZeroUsize {
    let side = 2 * (view_radius(catalog) + SLACK) as usize + 1;
    NonZeroUsize::new(2 * side * side).unwrap_or(NonZeroUsize::MIN)
}
