//! One world's tables, as the rules and the voxels read and write them.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_sim::{Dimension, Node, Receipt, Refusal, Result};
use hexfall_world::{
    BlockId, Catalog, Changes, Decoded, Effort, ItemStack, Resource, SectionChange,
    SectionCoordinates, SectionRow, WorldStore,
};
use hexfall_worldgen::definition::Definition;
use hexfall_worldgen::{Chunk, GenerateError, Generator, Terrain};
use spacetimedb::{ReducerContext, Table};

use super::counters::Counter;
use super::plan::StoredPlan;
use super::sections::Sections;
use super::{
    LiveWorld, chunks, history, inventory, land_cache, outbox, packing, queue, settings, status,
};
use crate::tables::*;

/// One world, during one call.
#[derive(Clone)]
pub struct StoredDimension<'a> {
    pub(crate) ctx: &'a ReducerContext,
    pub(crate) live: Rc<LiveWorld>,
}

impl<'a> StoredDimension<'a> {
    /// The world in `dimension`, whatever its phase.
    pub(crate) fn load(ctx: &'a ReducerContext, dimension: u32) -> anyhow::Result<Self> {
        land_cache::check(ctx);
        LiveWorld::load(ctx, dimension).map(|live| Self { ctx, live })
    }

    /// Runs the generator for `chunk`, and shows `on_terrain` each terrain that it had to make.
    pub(crate) fn generate_watched(
        &self,
        chunk: ChunkCoordinates,
        mut on_terrain: impl FnMut(&Terrain),
    ) -> Result<Chunk> {
        let plan = StoredPlan {
            ctx: self.ctx,
            dimension: self.dimension(),
        };
        let generate = |generator: &mut Generator| {
            // Resources depend on the terrain round their chunk. Making that is most of the work
            // for a lone chunk, and none of it for one among others.
            let reach = u16::from(!self.live.definition.resources().is_empty());
            for near in chunk.within(reach) {
                if let Some(id) = self.size().chunk_id(near) {
                    let terrain = generator.terrain(&plan, near)?;
                    if chunks::remember(&self.live, id, &terrain) {
                        on_terrain(&terrain);
                    }
                }
            }
            generator.chunk(&plan, chunk)
        };
        let made = self.live.with_generator(generate);
        made.map_err(|error: GenerateError| Refusal::Store(error.to_string()))
    }
}

impl WorldStore for StoredDimension<'_> {
    fn dimension(&self) -> u32 {
        self.live.dimension()
    }

    fn size(&self) -> WorldSize {
        self.live.size
    }

    fn terrain(&self, chunk: ChunkCoordinates) -> Option<Arc<Terrain>> {
        chunks::terrain(
            self.ctx,
            &self.live,
            chunk.to_index().filter(|_| self.has_chunk(chunk))?,
        )
    }

    fn resources(&self, chunk: ChunkCoordinates) -> Vec<Resource> {
        let read = || {
            let by_chunk = self.ctx.db.resource_node().chunk_id();
            by_chunk
                .filter(chunks::key(chunk))
                .map(|node| node.to_resource())
                .collect()
        };
        land_cache::with(chunk, |kept| {
            kept.resources.get_or_insert_with(read).clone()
        })
    }

    fn decoded(&self) -> Option<&Decoded> {
        Some(land_cache::decoded())
    }

    fn light(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        Sections::Light.read(self.ctx, chunk, |_| true)
    }

    fn edits(&self, section: SectionCoordinates) -> Option<Vec<u8>> {
        let mut rows = Sections::Edits.read(self.ctx, section.chunk, |y| y == section.y);
        rows.pop().map(|row| row.data)
    }

    fn chunk_edits(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        Sections::Edits.read(self.ctx, chunk, |_| true)
    }
}

impl Dimension for StoredDimension<'_> {
    fn catalog(&self) -> &Catalog {
        &self.live.catalog
    }

    fn definition(&self) -> &Definition {
        &self.live.definition
    }

    fn has_chunk(&self, chunk: ChunkCoordinates) -> bool {
        land_cache::with(chunk, |kept| {
            kept.is_stored = kept.is_stored
                || (chunk.to_index()).is_some_and(|id| chunks::is_stored(self.ctx, id));
            kept.is_stored
        })
    }

    fn generate(&self, chunk: ChunkCoordinates) -> Result<Chunk> {
        self.generate_watched(chunk, |_| {})
    }

    fn insert_chunk(&self, chunk: &Chunk, nodes: Vec<Node>) {
        land_cache::forget_resources(self.ctx, chunk.coordinates);
        for node in nodes {
            self.ctx.db.resource_node().insert(node.into());
        }
        if let Some(id) = chunk.coordinates.to_index() {
            chunks::insert_terrain(self.ctx, &self.live, id, &chunk.terrain);
            queue::remove(self.ctx, chunk.coordinates);
        }
    }

    fn remove_chunk(&self, chunk: ChunkCoordinates) {
        let (db, id) = (&self.ctx.db, chunks::key(chunk));
        // These outlast the chunk until its world goes.
        let places = Vec::from_iter(db.last_place().chunk_id().filter(id));
        let harvests = Vec::from_iter(db.harvest_result().chunk_id().filter(id));
        let entities = Vec::from_iter(db.world_entity().chunk_id().filter(id));
        let figures = Vec::from_iter(db.world_figure().chunk_id().filter(id));
        delete_chunk_rows(self.ctx, id);
        land_cache::forget(self.ctx, chunk);
        for figure in figures {
            db.world_figure().insert(figure);
        }
        history::forget_voxels(self.ctx, chunk, Effort::UNLIMITED);
        for entity in entities {
            db.world_entity().insert(entity);
        }
        for place in places {
            db.last_place().insert(place);
        }
        for harvest in harvests {
            db.harvest_result().insert(harvest);
        }
        status::change(self.ctx, self.dimension(), |status| {
            status.chunks_generated = status.chunks_generated.saturating_sub(1);
        });
    }

    fn forget_voxels(&self, chunk: ChunkCoordinates, most: Effort) -> Effort {
        history::forget_voxels(self.ctx, chunk, most)
    }

    fn apply(&self, changes: Changes) {
        let db = &self.ctx.db;
        if !changes.chunks.is_empty() {
            land_cache::note_write(self.ctx);
            status::change(self.ctx, self.dimension(), |status| {
                status.chunks_generated += changes.chunks.len() as u32;
                let missing = Counter::MissingChunk(self.dimension());
                let is_missing = |chunk| chunks::key(chunk).unsigned_abs() == missing.get(self.ctx);
                if !status.error.is_empty()
                    && changes.chunks.iter().any(|row| is_missing(row.chunk))
                {
                    status.error.clear();
                    missing.set(self.ctx, 0);
                }
            });
        }
        for row in changes.chunks {
            packing::add_chunk(self.ctx, row.chunk);
            db.chunk_light().insert(ChunkLight {
                chunk_id: chunks::key(row.chunk),
                sky_section: row.sky_section,
            });
        }
        let sections = changes.light.iter().chain(&changes.edits);
        for chunk in BTreeSet::from_iter(sections.map(|row| row.section.chunk)) {
            let is_here = |row: &&SectionChange| row.section.chunk == chunk;
            outbox::change_chunk(self.ctx, chunk, |noted| {
                for SectionChange { section, .. } in changes.light.iter().filter(is_here) {
                    noted.mark_light(section.y);
                }
                for SectionChange { section, data } in changes.edits.iter().filter(is_here) {
                    noted.mark_edits(section.y, self.edits(*section).as_deref(), data.as_deref());
                }
            });
        }
        Sections::Light.write(self.ctx, changes.light);
        Sections::Edits.write(self.ctx, changes.edits);
    }

    fn first_cost(&self, block: BlockId) -> Option<Vec<ItemStack>> {
        settings::first_cost(self.ctx, self.dimension(), block)
    }

    fn receipt(&self, at: VoxelCoordinates) -> Option<Receipt> {
        let (_, voxel_id) = chunks::voxel_keys(self.dimension(), at);
        let row = self.ctx.db.world_receipt().voxel_id().find(voxel_id)?;
        Some(Receipt {
            block: row.block,
            paid: inventory::from_rows(row.paid),
        })
    }

    fn put_receipt(&self, at: VoxelCoordinates, receipt: Option<Receipt>) {
        let (chunk_id, voxel_id) = chunks::voxel_keys(self.dimension(), at);
        self.ctx.db.world_receipt().voxel_id().delete(voxel_id);
        if let Some(Receipt { block, paid }) = receipt {
            let paid = inventory::to_rows(paid);
            self.ctx.db.world_receipt().insert(WorldReceipt {
                voxel_id,
                chunk_id,
                block,
                paid,
            });
        }
    }

    fn prefetch_around(&self, centre: ChunkCoordinates) {
        let is_packing = packing::has_new_chunks(self.ctx);
        for chunk in centre.within(self.rules().view_radius as u16) {
            if let Some(id) = self
                .size()
                .chunk_id(chunk)
                .filter(|_| is_packing || !self.has_chunk(chunk))
            {
                queue::add(self.ctx, id, chunk.distance_to(centre) as u8);
            }
        }
    }
}
