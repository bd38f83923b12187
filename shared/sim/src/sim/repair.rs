//! Mending chunks that have been spoiled.

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{
    BlockEdit, Changes, ChunkLightRow, SectionChange, SectionEdits, WorldError, WorldStore,
    sky_section,
};
use hexfall_worldgen::Chunk;

use super::Sim;
use super::changing::Source;
use super::chunks::nodes_of;
use super::effort::SLICE;
use crate::{Cause, Dimension, Entity, Node, Refusal, Result, Store};

/// A reset takes back so many edits at a time.
const EDITS_AT_A_TIME: usize = 1024;

/// After so many slices a reset ends by force, as the game must be building what it takes away.
const MOST_SLICES: u32 = 2000;

impl<S: Store> Sim<'_, S> {
    /// Does a slice of returning a stored chunk to how it was generated, after so many `earlier`
    /// ones. Says whether that was the last. Until then no player can change the chunk.
    pub fn reset_chunk(
        &self,
        world: &S::Dimension,
        chunk: ChunkCoordinates,
        earlier: u32,
    ) -> Result<bool> {
        if earlier == 0 {
            let tell = || self.hooks.on_chunk_removed(self, chunk);
            self.holding(|call| &mut call.resetting, Some(chunk), tell)?;
        }
        let fresh = world.generate(chunk)?;
        let is_whole = loop {
            if !self.spill_chunk(chunk)? || self.is_spent() {
                self.store.set_chunk_being_reset(Some(chunk));
                return Ok(false);
            }
            match self.restore_a_part(world, &fresh) {
                _ if earlier >= MOST_SLICES => break false,
                Ok(true) => {}
                Ok(false) => break true,
                // Some row is damaged.
                Err(Refusal::World(_)) => break false,
                Err(refusal) => return Err(refusal),
            }
        };
        self.store.set_chunk_being_reset(None);
        self.replace_rows(world, &fresh, is_whole).map(|()| true)
    }

    /// Takes some edits, a node or some records back. Says whether there were any.
    fn restore_a_part(&self, world: &S::Dimension, fresh: &Chunk) -> Result<bool> {
        let (chunk, source) = (fresh.coordinates, Source::of(Cause::Reset, None));
        for row in world.chunk_edits(chunk) {
            let section = row.section;
            let damaged = |cause| WorldError::DamagedRow {
                what: "edits",
                section,
                cause,
            };
            let edits = SectionEdits::from_bytes(&row.data).map_err(damaged)?;
            let voxels = edits.iter().map(|(index, _)| section.voxel_at(index));
            let edits = Vec::from_iter(voxels.map(BlockEdit::forget).take(EDITS_AT_A_TIME));
            if !edits.is_empty() {
                let changes = world.voxels().set_blocks(&edits)?;
                return self
                    .change(world, source, changes, || Ok(()))
                    .map(|()| true);
            }
        }

        let (stored, whole) = (self.store.nodes_in(chunk), nodes_of(fresh));
        let is_among =
            |node: &Node, nodes: &[Node]| nodes.iter().any(|other| other.resource == node.resource);
        if let Some(node) = stored.iter().find(|node| !is_among(node, &whole)) {
            return self.take_node_away(source, node.resource.id).map(|()| true);
        }
        if let Some(&node) = whole.iter().find(|node| !is_among(node, &stored)) {
            return self.add_node(world, source, node).map(|()| true);
        }
        let effort = world.forget_voxels(chunk, SLICE);
        self.spend(effort);
        Ok(effort >= SLICE)
    }

    /// Stores the chunk afresh, which mends any damage. If its voxels are `whole` already, so is the
    /// water in it, and the light round it.
    fn replace_rows(&self, world: &S::Dimension, fresh: &Chunk, is_whole: bool) -> Result {
        let (chunk, mut rows) = (fresh.coordinates, Changes::default());
        for row in world.chunk_edits(chunk).into_iter().filter(|_| is_whole) {
            let (section, data) = (row.section, Some(row.data));
            rows.edits.push(SectionChange { section, data });
        }
        for entity in self.store.entities_from(chunk) {
            self.discard_entity(entity.id)?;
        }
        world.remove_chunk(chunk);
        let sky_section = sky_section(&fresh.terrain);
        rows.chunks.push(ChunkLightRow { chunk, sky_section });
        world.apply(rows);
        world.insert_chunk(fresh, nodes_of(fresh));

        let affected = Vec::from_iter(chunk.within((!is_whole).into()));
        world.apply(world.voxels().relight_chunks(&affected)?);
        if !is_whole {
            let water = world.voxels().settle_water(chunk)?;
            self.carry_through(world, Source::of(Cause::Reset, None), water, || Ok(()))?;
        }
        self.settle_in(world, affected.into_iter().collect())?;
        self.announce_chunk(chunk)
    }

    /// The entities that stand in a chunk. While the game hears of its reset, they are those that
    /// go with it: the ones that came with it, wherever they are.
    pub fn entities_of(&self, chunk: ChunkCoordinates) -> Vec<Entity> {
        match self.call.borrow().resetting == Some(chunk) {
            true => self.store.entities_from(chunk),
            false => self.store.entities_in(chunk),
        }
    }

    /// Brings some of the water in and at the edge of a stored chunk to rest, as its rules now have
    /// it, from `below` a height downward. Gives the height to go on from, unless that was all.
    pub fn settle_water(
        &self,
        world: &S::Dimension,
        chunk: ChunkCoordinates,
        below: i32,
    ) -> Result<Option<i32>> {
        let (changes, rest) = world.voxels().settle_water_below(chunk, below)?;
        self.spend(changes.effort);
        self.carry_through(world, Source::nature(), changes, || Ok(()))?;
        Ok(rest)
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
        self.edit(world, Source::nature(), &edits, || Ok(()))
    }
}
