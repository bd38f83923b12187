//! New chunks: their light, their rows, and the players whom their shapes reach.

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{NewChunk, WorldStore};
use hexfall_worldgen::{Chunk, PlacedResource};

use super::Sim;
use crate::{Dimension, Node, Result, Store};

impl<S: Store> Sim<'_, S> {
    /// Makes `chunk` now, unless it is stored. Refuses one outside the world.
    pub fn ensure_chunk(&self, world: &S::Dimension, chunk: ChunkCoordinates) -> Result {
        world.chunk_id(chunk)?;
        match world.has_chunk(chunk) {
            true => Ok(()),
            false => self.add_chunks(world, &[world.generate(chunk)?]),
        }
    }

    /// Lights and stores chunks from the generator. It writes nothing unless all of it succeeds.
    pub fn add_chunks(&self, world: &S::Dimension, chunks: &[Chunk]) -> Result {
        let new_chunks: Vec<NewChunk> = chunks.iter().map(NewChunk::from).collect();
        let changes = world.voxels().add_chunks(&new_chunks)?;
        let changed_chunks = changes.stale.clone();
        world.apply(changes);

        let node = |(resource, placed): (_, &PlacedResource)| Node {
            resource,
            dimension: world.dimension(),
            clump_id: placed.clump_id,
            amount: placed.amount,
            max_amount: placed.amount,
            respawn_at: None,
        };
        for (chunk, new) in chunks.iter().zip(new_chunks) {
            let resources = new.resources.into_iter().zip(&chunk.resources);
            world.insert_chunk(chunk, resources.map(node).collect());
        }
        // A new chunk's shapes may hang over somebody who stands beside it.
        self.settle(world, self.players_in(changed_chunks));
        Ok(())
    }
}
