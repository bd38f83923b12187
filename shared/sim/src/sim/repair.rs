//! Mending chunks that have been spoiled.

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{BlockEdit, Changes, ChunkLightRow, WorldStore, sky_section};

use super::Sim;
use super::chunks::nodes_of;
use super::editing::store;
use crate::{Dimension, Result, Store};

impl<S: Store> Sim<'_, S> {
    /// Returns a stored chunk to how it was generated, with all the light that this changes.
    pub fn reset_chunk(&self, world: &S::Dimension, chunk: ChunkCoordinates) -> Result {
        self.hooks.on_chunk_removed(self, chunk)?;
        let fresh = world.generate(chunk)?;
        let nodes = nodes_of(&fresh);
        let mut resources = world.resources(chunk);
        resources.sort_by_key(|resource| resource.id);
        let mut whole = Vec::from_iter(nodes.iter().map(|node| node.resource));
        whole.sort_by_key(|resource| resource.id);
        let changes_blocks = resources != whole || !world.chunk_edits(chunk).is_empty();

        world.remove_chunk(chunk);
        let mut arrival = Changes::default();
        let sky_section = sky_section(&fresh.terrain);
        arrival.chunks.push(ChunkLightRow { chunk, sky_section });
        world.apply(arrival);
        world.insert_chunk(&fresh, nodes);

        let affected = Vec::from_iter(chunk.within(changes_blocks.into()));
        world.apply(world.voxels().relight_chunks(&affected)?);
        self.settle_water(world, chunk)?;
        self.settle_in(world, affected.into_iter().collect())?;
        self.hooks.on_chunk_generated(self, chunk)
    }

    /// Brings the water in and at the edge of a stored chunk to rest, as its rules now have it.
    pub fn settle_water(&self, world: &S::Dimension, chunk: ChunkCoordinates) -> Result {
        let drained = store(world, world.voxels().settle_water(chunk)?);
        self.settle_on(world, drained)
    }

    /// Makes a stored chunk's light again, from its blocks.
    pub fn relight_chunk(&self, world: &S::Dimension, chunk: ChunkCoordinates) -> Result {
        world.apply(world.voxels().relight_chunks(&[chunk])?);
        Ok(())
    }

    /// Puts the ground back under the resources of `chunk` that stand or will return on nothing.
    pub fn restore_supports(&self, world: &S::Dimension, chunk: ChunkCoordinates) -> Result {
        let (mut voxels, mut edits) = (world.voxels(), Vec::new());
        for resource in world.resources(chunk) {
            if voxels.is_undermined(resource)?
                && voxels
                    .resources_on(resource.origin.to_hex())
                    .contains(&resource)
            {
                edits.extend(voxels.supports(resource).into_iter().map(BlockEdit::forget));
            }
        }
        self.apply_edits(world, &edits)
    }
}
