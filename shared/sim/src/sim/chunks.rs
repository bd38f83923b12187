//! New chunks: their light, their rows, and the players whom their shapes reach.

use hexfall_hex::ChunkCoordinates;
use hexfall_world::NewChunk;
use hexfall_worldgen::{Chunk, PlacedResource};

use super::Sim;
use super::changing::Source;
use crate::{Dimension, Node, Result, Store};

impl<S: Store> Sim<'_, S> {
    /// Makes `chunk` now, unless it is stored. Refuses one outside the world.
    pub fn ensure_chunk(&self, world: &S::Dimension, chunk: ChunkCoordinates) -> Result {
        world.chunk_id(chunk)?;
        match world.has_chunk(chunk) {
            true => Ok(()),
            false => self.add_chunks(world, &[world.generate(chunk)?]).map(drop),
        }
    }

    /// Lights and stores chunks from the generator. Only a hook can refuse it once it has begun to write.
    /// Gives the bytes of light and water that it wrote.
    pub fn add_chunks(&self, world: &S::Dimension, chunks: &[Chunk]) -> Result<usize> {
        self.require_no_decision()?;
        let new_chunks: Vec<NewChunk> = chunks.iter().map(NewChunk::from).collect();
        let changes = world.voxels().add_chunks(&new_chunks)?;
        let changed_chunks = changes.stale.clone();
        let rows = changes
            .light
            .iter()
            .chain(&changes.edits)
            .filter_map(|row| row.data.as_ref());
        let bytes = rows.map(Vec::len).sum();
        self.spend(changes.effort);
        self.on_behalf_of(None, || {
            self.carry_through(world, Source::nature(), changes, || {
                for chunk in chunks {
                    world.insert_chunk(chunk, nodes_of(chunk));
                }
                Ok(())
            })?;
            // A new chunk's shapes may hang over somebody who stands beside it.
            self.settle_in(world, changed_chunks)?;
            (chunks.iter()).try_for_each(|chunk| self.announce_chunk(chunk.coordinates))
        })?;
        Ok(bytes)
    }

    /// The entities that the game spawns in answer have come with the chunk.
    pub(super) fn announce_chunk(&self, chunk: ChunkCoordinates) -> Result {
        let tell = || self.hooks.on_chunk_generated(self, chunk);
        self.holding(|call| &mut call.generating, Some(chunk), tell)
    }
}

/// The nodes of a chunk that has just been generated.
pub(super) fn nodes_of(chunk: &Chunk) -> Vec<Node> {
    let node = |(resource, placed): (_, &PlacedResource)| Node {
        resource,
        dimension: chunk.coordinates.dimension,
        clump_id: placed.clump_id,
        amount: placed.amount,
        max_amount: placed.amount,
        respawn_at: None,
    };
    let resources = NewChunk::from(chunk).resources.into_iter();
    resources.zip(&chunk.resources).map(node).collect()
}
