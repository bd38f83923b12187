//! Light and block edits, and the bridge between the tables and `hexfall-world`.

pub mod editing;

use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, ChunkId, WorldSize};
use hexfall_world::{
    Changes, Resource, SectionChange, SectionCoordinates, SectionRow, World, WorldStore,
    section_key,
};
use hexfall_worldgen::Terrain;
use spacetimedb::{ReducerContext, Table, table};

use crate::world::LiveWorld;
use crate::{chunk, resource};

/// Says that a chunk is stored and lit. Written once.
#[table(name = chunk_light, public)]
pub struct ChunkLight {
    #[primary_key]
    pub chunk_id: i64,
    /// A section with no row in `section_light` is open sky from here up, and dark below.
    sky_section: i32,
}

/// The light of a section that is neither plain sky nor plain dark.
#[table(name = section_light, public)]
pub struct SectionLight {
    /// `chunk_id * 1024 + section_y + 512`
    #[primary_key]
    id: u64,
    #[index(btree)]
    chunk_id: i64,
    section_y: i32,
    data: Vec<u8>,
}

/// The blocks that have been dug or placed in a section.
#[table(name = section_edit, public)]
pub struct SectionEdit {
    /// `chunk_id * 1024 + section_y + 512`
    #[primary_key]
    id: u64,
    #[index(btree)]
    chunk_id: i64,
    section_y: i32,
    data: Vec<u8>,
}

/// One world's rows, as `hexfall-world` reads them.
pub struct Tables<'a> {
    ctx: &'a ReducerContext,
    world: &'a LiveWorld,
}

impl<'a> Tables<'a> {
    pub fn new(ctx: &'a ReducerContext, world: &'a LiveWorld) -> Self {
        Self { ctx, world }
    }

    /// A reader of the voxels. It remembers what it reads, so make another after a change.
    pub fn voxels(&self) -> World<'_> {
        World::new(&self.world.catalog, self)
    }

    /// Writes the rows that a change altered.
    pub fn store(&self, changes: Changes) {
        let db = &self.ctx.db;
        for row in changes.chunks {
            if let Some(id) = row.chunk.to_index() {
                db.chunk_light().insert(ChunkLight {
                    chunk_id: id.get(),
                    sky_section: row.sky_section,
                });
            }
        }
        for (id, chunk_id, section_y, data) in changes.light.into_iter().filter_map(columns) {
            db.section_light().id().delete(id);
            if let Some(data) = data {
                db.section_light().insert(SectionLight {
                    id,
                    chunk_id,
                    section_y,
                    data,
                });
            }
        }
        for (id, chunk_id, section_y, data) in changes.edits.into_iter().filter_map(columns) {
            db.section_edit().id().delete(id);
            if let Some(data) = data {
                db.section_edit().insert(SectionEdit {
                    id,
                    chunk_id,
                    section_y,
                    data,
                });
            }
        }
    }
}

impl WorldStore for Tables<'_> {
    fn dimension(&self) -> u32 {
        self.world.dimension()
    }

    fn size(&self) -> WorldSize {
        self.world.size
    }

    fn terrain(&self, chunk: ChunkCoordinates) -> Option<Arc<Terrain>> {
        chunk::terrain(self.ctx, self.world, chunk.to_index()?)
    }

    fn resources(&self, chunk: ChunkCoordinates) -> Vec<Resource> {
        let load = |id| resource::in_chunk(self.ctx, id);
        chunk.to_index().map(load).unwrap_or_default()
    }

    fn light(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        let by_chunk = self.ctx.db.section_light().chunk_id();
        let rows = chunk.to_index().map(|id| by_chunk.filter(id.get()));
        let section_row = |row: SectionLight| SectionRow {
            section: SectionCoordinates::new(chunk, row.section_y),
            data: row.data,
        };
        rows.into_iter().flatten().map(section_row).collect()
    }

    fn edits(&self, section: SectionCoordinates) -> Option<Vec<u8>> {
        let row = self.ctx.db.section_edit().id().find(section_key(section)?);
        row.map(|row| row.data)
    }
}

/// Removes a chunk's light and edits, and gives the number of sections' rows.
pub fn delete_in_chunk(ctx: &ReducerContext, chunk: ChunkId) -> u64 {
    ctx.db.chunk_light().chunk_id().delete(chunk.get());
    ctx.db.section_light().chunk_id().delete(chunk.get())
        + ctx.db.section_edit().chunk_id().delete(chunk.get())
}

/// The `id`, `chunk_id`, `section_y` and `data` of a changed section's row.
fn columns(change: SectionChange) -> Option<(u64, i64, i32, Option<Vec<u8>>)> {
    let SectionChange { section, data } = change;
    let chunk_id = section.chunk.to_index()?.get();
    Some((section_key(section)?, chunk_id, section.y, data))
}
