//! Chunks' terrain: its rows, and a cache of them.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_worldgen::{Terrain, Underground};
use lru::LruCache;
use spacetimedb::{ReducerContext, Table};

use super::LiveWorld;
use crate::tables::{
    TerrainChunk, WorldSource, WorldUnderground, chunk_light, terrain_chunk, world_underground,
};

/// About 25 MB: the surroundings of a hundred players, all in different places.
const CACHED_CHUNKS: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

thread_local! {
    /// Terrain follows from the key alone. Only the tables know whether a chunk is stored.
    static TERRAIN: RefCell<LruCache<(WorldSource, ChunkId), Arc<Terrain>>> =
        RefCell::new(LruCache::new(CACHED_CHUNKS));
}

impl TerrainChunk {
    fn new(world: &LiveWorld, id: ChunkId, terrain: &Terrain) -> Self {
        let chunk = ChunkCoordinates::from_index(id);
        Self {
            chunk_id: id.get(),
            dimension: chunk.dimension,
            chunk_x: chunk.x,
            chunk_z: chunk.z,
            is_generated: true,
            generation_seed: world.source.seed,
            biome_distribution: terrain.biome_distribution(),
            elevation: terrain.elevation.clone(),
            water_level: terrain.water_level.clone(),
            water_body_type: terrain.water_body_type.clone(),
            flow_direction: terrain.flow_direction.clone(),
            biome_id: terrain.biome_id.clone(),
            second_biome_id: terrain.second_biome_id.clone(),
            biome_blend: terrain.biome_blend.clone(),
            vegetation_density: terrain.vegetation_density.clone(),
            zoning_type: terrain.zoning_type.clone(),
            original_elevation: terrain.original_elevation.clone(),
            distance_to_water: terrain.distance_to_water.clone(),
            distance_to_sea: terrain.distance_to_sea.clone(),
        }
    }

    fn into_terrain(self, underground: Underground) -> Option<Terrain> {
        let terrain = Terrain {
            elevation: self.elevation,
            water_level: self.water_level,
            water_body_type: self.water_body_type,
            flow_direction: self.flow_direction,
            biome_id: self.biome_id,
            second_biome_id: self.second_biome_id,
            biome_blend: self.biome_blend,
            vegetation_density: self.vegetation_density,
            zoning_type: self.zoning_type,
            original_elevation: self.original_elevation,
            distance_to_water: self.distance_to_water,
            distance_to_sea: self.distance_to_sea,
            underground,
        };
        terrain.is_complete().then_some(terrain)
    }
}

/// The `chunk_id` of the rows of `chunk`. No row has the one of a chunk beyond every world.
pub fn key(chunk: ChunkCoordinates) -> i64 {
    chunk.to_index().map_or(0, ChunkId::get)
}

pub(super) fn dimension_of(chunk_id: i64) -> u32 {
    let chunk = ChunkId::new(chunk_id).map(ChunkCoordinates::from_index);
    chunk.unwrap_or_default().dimension
}

/// The `chunk_id` and the `voxel_id` of a voxel that can be edited.
pub(super) fn voxel_keys(dimension: u32, at: VoxelCoordinates) -> (i64, u64) {
    let chunk = ChunkCoordinates::from_hex(at.to_hex(), dimension);
    let cell = (chunk.to_index()).map_or(0, |id| id.to_cell_id(at.to_hex().cell_index()));
    (key(chunk), cell << u16::BITS | u64::from(at.y as u16))
}

/// Whether the chunk has been generated. It asks the smallest of the chunk's rows.
pub fn is_stored(ctx: &ReducerContext, id: ChunkId) -> bool {
    ctx.db.chunk_light().chunk_id().find(id.get()).is_some()
}

/// The terrain of a stored chunk.
pub(super) fn terrain(
    ctx: &ReducerContext,
    world: &LiveWorld,
    id: ChunkId,
) -> Option<Arc<Terrain>> {
    let load = || {
        let underground = match ctx.db.world_underground().chunk_id().find(id.get()) {
            Some(row) => Underground::from_bytes(&row.data).ok()?,
            None => Underground::default(),
        };
        let row = ctx.db.terrain_chunk().chunk_id().find(id.get())?;
        row.into_terrain(underground).map(Arc::new)
    };
    TERRAIN.with_borrow_mut(|cache| {
        let terrain = cache.try_get_or_insert((world.source, id), || load().ok_or(()));
        terrain.ok().cloned()
    })
}

/// Keeps terrain from the generator at hand. Says whether the generator has just made it, which
/// shows in its not being the very copy that was kept before.
pub(super) fn remember(world: &LiveWorld, id: ChunkId, terrain: &Arc<Terrain>) -> bool {
    let old = TERRAIN.with_borrow_mut(|cache| cache.put((world.source, id), Arc::clone(terrain)));
    old.is_none_or(|old| !Arc::ptr_eq(&old, terrain))
}

pub(super) fn insert_terrain(
    ctx: &ReducerContext,
    world: &LiveWorld,
    id: ChunkId,
    terrain: &Terrain,
) {
    ctx.db
        .terrain_chunk()
        .insert(TerrainChunk::new(world, id, terrain));
    if !terrain.underground.is_empty() {
        ctx.db.world_underground().insert(WorldUnderground {
            chunk_id: id.get(),
            data: terrain.underground.to_bytes(),
        });
    }
}
