//! Blocks that a game's code sets. They heed no zone, move no item, and call no hook of an edit.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_world::{AIR, BlockEdit, Resource};

use super::Sim;
use super::editing::block_row;
use crate::{Dimension, Result, Store};

impl<S: Store> Sim<'_, S> {
    /// Sets up to 4,096 voxels to the blocks named, and relights. Digging one gives its `cost`.
    pub fn set_blocks(&self, dimension: u32, blocks: &[(VoxelCoordinates, &str)]) -> Result {
        let world = self.world(dimension)?;
        self.shape(&world, &edits_of(&world, blocks)?)
    }

    /// The same, but digging one gives its `drops`, as if it had been generated.
    pub fn set_natural_blocks(
        &self,
        dimension: u32,
        blocks: &[(VoxelCoordinates, &str)],
    ) -> Result {
        let world = self.world(dimension)?;
        self.shape_naturally(&world, &edits_of(&world, blocks)?)
    }

    /// Returns up to 4,096 voxels to what the terrain and the shapes have there.
    pub fn restore_blocks(&self, dimension: u32, voxels: &[VoxelCoordinates]) -> Result {
        let edits = Vec::from_iter(voxels.iter().copied().map(BlockEdit::forget));
        self.shape(&self.world(dimension)?, &edits)
    }

    /// Sets the shape of a kind of resource as natural blocks, with no node. A structure's replaces
    /// what is there, and any other fills only air and water.
    pub fn stamp(
        &self,
        dimension: u32,
        resource: &str,
        origin: VoxelCoordinates,
        facing: HexDirection,
    ) -> Result {
        let world = self.world(dimension)?;
        let (catalog, mut voxels, mut edits) = (world.catalog(), world.voxels(), Vec::new());
        let kind = catalog.require_resource(resource)?;
        voxels.block(origin)?;
        let placed = Resource {
            id: 0,
            origin,
            resource_def_id: kind.id,
            facing: facing.to_index(),
            standing: true,
        };
        for (at, block) in placed.shape(catalog) {
            let present = voxels.block(at)?;
            if present != block
                && (kind.is_structure() || [AIR, catalog.water()].contains(&present))
            {
                edits.push(BlockEdit::set(at, block));
            }
        }
        self.shape_naturally(&world, &edits)
    }

    pub(super) fn shape(&self, world: &S::Dimension, edits: &[BlockEdit]) -> Result {
        self.apply_edits(world, edits)?;
        self.forget_authors(world, edits.iter().map(|edit| edit.at));
        Ok(())
    }

    fn shape_naturally(&self, world: &S::Dimension, edits: &[BlockEdit]) -> Result {
        self.shape(world, edits)?;
        for edit in edits {
            let block = block_row(world, edit.block.unwrap_or(AIR))?;
            self.note_payment(world, edit.at, block.id, &block.drops);
        }
        Ok(())
    }
}

fn edits_of(world: &impl Dimension, blocks: &[(VoxelCoordinates, &str)]) -> Result<Vec<BlockEdit>> {
    let edit = |&(at, name)| Ok(BlockEdit::set(at, world.catalog().require_block(name)?.id));
    blocks.iter().map(edit).collect()
}
