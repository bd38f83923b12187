//! What a [`World`](crate::World) has worked out, kept for those that come after it.

use std::cell::{OnceCell, RefCell};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::{Arc, Weak};

use hexfall_hex::ChunkCoordinates;
use hexfall_light::parts::are_same;
use hexfall_light::{ChunkLightMap, ChunkVoxels, SectionCoordinates};
use hexfall_terrain::Terrain;
use lru::LruCache;

use crate::Resource;
use crate::relief::Relief;
use crate::world::painting::Purpose;

/// A chunk's terrain takes 20 kB, and a section's light and its voxels up to 32 and 24.
const KEPT: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// Measured terrain, painted sections and decoded light, up to about 80 MB, and as much again for new chunks.
///
/// Each is kept with what it was made from, and used only for the very same. So nothing need tell
/// it of a change, or of a transaction that is taken back. A world whose catalog changes what its
/// blocks do to light or water must give its terrain in new `Arc`s.
pub struct Decoded {
    reliefs: RefCell<LruCache<ChunkCoordinates, Relief>>,
    painted: RefCell<LruCache<(SectionCoordinates, Purpose), Painted>>,
    light: RefCell<LruCache<SectionCoordinates, (Vec<u8>, ChunkLightMap)>>,
    frontier: OnceCell<Box<Self>>,
}

/// A section before any edits, and what it was painted from.
struct Painted {
    terrain: Weak<Terrain>,
    resources: Vec<Resource>,
    voxels: ChunkVoxels,
}

impl Default for Decoded {
    fn default() -> Self {
        Self {
            reliefs: RefCell::new(LruCache::new(KEPT)),
            painted: RefCell::new(LruCache::new(KEPT)),
            light: RefCell::new(LruCache::new(KEPT)),
            frontier: OnceCell::new(),
        }
    }
}

impl Decoded {
    /// Another, for new chunks, whose neighbours soon come and light them again. Here they would push
    /// out what players have in use.
    pub(crate) fn frontier(&self) -> &Self {
        self.frontier.get_or_init(Box::default)
    }

    /// Frees the sections of a chunk.
    pub(crate) fn forget(&self, chunk: ChunkCoordinates, heights: RangeInclusive<i32>) {
        for section in heights.map(|y| SectionCoordinates::new(chunk, y)) {
            self.painted.borrow_mut().pop(&(section, Purpose::Light));
            self.light.borrow_mut().pop(&section);
        }
    }

    pub(crate) fn relief(&self, chunk: ChunkCoordinates, terrain: &Arc<Terrain>) -> Option<Relief> {
        let reliefs = self.reliefs.borrow_mut();
        let kept = reliefs.peek(&chunk);
        kept.filter(|kept| Arc::ptr_eq(&kept.terrain, terrain))
            .cloned()
    }

    pub(crate) fn keep_relief(&self, chunk: ChunkCoordinates, relief: &Relief) {
        self.reliefs.borrow_mut().put(chunk, relief.clone());
    }

    /// What `paint` gives for a section with this `terrain` and the shapes of these `resources`.
    pub(crate) fn painted(
        &self,
        key: (SectionCoordinates, Purpose),
        (terrain, resources): (&Arc<Terrain>, Vec<Resource>),
        paint: impl FnOnce() -> ChunkVoxels,
    ) -> ChunkVoxels {
        let (mut painted, terrain) = (self.painted.borrow_mut(), Arc::downgrade(terrain));
        match painted.get(&key) {
            Some(kept) if kept.terrain.ptr_eq(&terrain) && kept.resources == resources => {
                kept.voxels.clone()
            }
            _ => {
                let voxels = paint();
                painted.put(
                    key,
                    Painted {
                        terrain,
                        resources,
                        voxels: voxels.clone(),
                    },
                );
                voxels
            }
        }
    }

    /// The light that is stored as `bytes`.
    pub(crate) fn light(&self, section: SectionCoordinates, bytes: &[u8]) -> Option<ChunkLightMap> {
        let mut light = self.light.borrow_mut();
        let kept = light.get(&section).filter(|kept| are_same(&kept.0, bytes));
        kept.map(|kept| kept.1.clone())
    }

    /// The bytes of a section's new light, which is kept in place of its last.
    pub(crate) fn encode(&self, section: SectionCoordinates, map: &ChunkLightMap) -> Vec<u8> {
        let bytes = match self.light.borrow().peek(&section) {
            Some((bytes, earlier)) => map.to_bytes_after(earlier, bytes),
            None => map.to_bytes(),
        };
        self.keep_light(section, &bytes, map);
        bytes
    }

    pub(crate) fn keep_light(
        &self,
        section: SectionCoordinates,
        bytes: &[u8],
        map: &ChunkLightMap,
    ) {
        (self.light.borrow_mut()).put(section, (bytes.to_vec(), map.clone()));
    }
}
