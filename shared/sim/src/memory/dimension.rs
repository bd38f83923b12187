//! One world of a [`MemoryStore`].

use std::rc::Rc;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_world::{
    Catalog, Changes, Effort, Resource, SectionCoordinates, SectionRow, WorldStore,
};
use hexfall_worldgen::definition::Definition;
use hexfall_worldgen::{Chunk, Plan, Terrain};

use super::MemoryStore;
use super::tables::{Planned, Sections, ids_in, sections_of};
use crate::{Dimension, Node, Receipt, Refusal, Result};

/// A handle to one world of a [`MemoryStore`].
#[derive(Clone)]
pub struct MemoryDimension<Id> {
    pub(super) store: MemoryStore<Id>,
    pub(super) dimension: u32,
    pub(super) planned: Rc<Planned>,
}

impl<Id: Copy + Ord> MemoryDimension<Id> {
    /// The plan that its chunks are made from.
    pub fn plan(&self) -> &Plan {
        &self.planned.plan
    }

    /// The nodes whose origins lie in `chunk`, in order of id.
    pub fn nodes(&self, chunk: ChunkCoordinates) -> Vec<Node> {
        let tables = self.store.read();
        let nodes = tables.nodes.range(ids_in(chunk));
        nodes.map(|(_, &node)| node).collect()
    }
}

impl<Id: Copy + Ord> WorldStore for MemoryDimension<Id> {
    fn dimension(&self) -> u32 {
        self.dimension
    }

    fn size(&self) -> WorldSize {
        self.plan().recipe().size()
    }

    fn terrain(&self, chunk: ChunkCoordinates) -> Option<Arc<Terrain>> {
        self.store.read().terrain.get(&chunk).cloned()
    }

    fn resources(&self, chunk: ChunkCoordinates) -> Vec<Resource> {
        let nodes = self.nodes(chunk).into_iter();
        nodes.map(|node| node.resource).collect()
    }

    fn light(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        section_rows(&self.store.read().light, chunk)
    }

    fn edits(&self, section: SectionCoordinates) -> Option<Vec<u8>> {
        let tables = self.store.read();
        tables.edits.get(&(section.chunk, section.y)).cloned()
    }

    fn chunk_edits(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        section_rows(&self.store.read().edits, chunk)
    }
}

impl<Id: Copy + Ord> Dimension for MemoryDimension<Id> {
    fn catalog(&self) -> &Catalog {
        &self.planned.catalog
    }

    fn definition(&self) -> &Definition {
        self.plan().recipe().definition()
    }

    fn has_chunk(&self, chunk: ChunkCoordinates) -> bool {
        self.store.read().terrain.contains_key(&chunk)
    }

    fn generate(&self, chunk: ChunkCoordinates) -> Result<Chunk> {
        let made = self.plan().chunks(&[chunk]);
        Ok(made
            .map_err(|error| Refusal::Store(error.to_string()))?
            .swap_remove(0))
    }

    fn insert_chunk(&self, chunk: &Chunk, nodes: Vec<Node>) {
        let (mut tables, at) = (self.store.write(), chunk.coordinates);
        tables.terrain.set(at, Some(Arc::clone(&chunk.terrain)));
        for node in nodes {
            tables.nodes.set((at, node.resource.id), Some(node));
        }
    }

    fn remove_chunk(&self, chunk: ChunkCoordinates) {
        self.store.write().remove_chunk(chunk);
    }

    fn forget_voxels(&self, chunk: ChunkCoordinates, _: Effort) -> Effort {
        self.store.write().forget_voxels(chunk);
        Effort::default()
    }

    fn receipt(&self, at: VoxelCoordinates) -> Option<Receipt> {
        self.store
            .read()
            .receipts
            .get(&(self.chunk_of(at), at))
            .cloned()
    }

    fn put_receipt(&self, at: VoxelCoordinates, receipt: Option<Receipt>) {
        self.store
            .write()
            .receipts
            .set((self.chunk_of(at), at), receipt);
    }

    fn apply(&self, changes: Changes) {
        let mut tables = self.store.write();
        if changes.chunks.is_empty() {
            for chunk in changes.stale {
                tables.played_in.set(chunk, Some(()));
            }
        }
        for row in changes.light {
            let key = (row.section.chunk, row.section.y);
            tables.light.set(key, row.data);
        }
        for row in changes.edits {
            let key = (row.section.chunk, row.section.y);
            tables.edits.set(key, row.data);
        }
    }
}

fn section_rows(table: &Sections, chunk: ChunkCoordinates) -> Vec<SectionRow> {
    let row = |(&(_, y), data): (&(_, i32), &Vec<u8>)| SectionRow {
        section: SectionCoordinates::new(chunk, y),
        data: data.clone(),
    };
    table.range(sections_of(chunk)).map(row).collect()
}
