//! Blocks that a game's code sets. They heed no zone, move no item, and are no player's edit.

use std::collections::BTreeMap;

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_world::{AIR, BlockEdit, BlockId, ItemStack, MAX_FILL_VOXELS, Resource};

use super::Sim;
use super::changing::Source;
use super::editing::{block_row, price_paid};
use crate::{BlockSubject, Cause, Dimension, Result, Store};

impl<S: Store> Sim<'_, S> {
    /// Sets up to 4,096 voxels to the blocks named, and relights. Digging one gives its `cost`.
    pub fn set_blocks(&self, dimension: u32, blocks: &[(VoxelCoordinates, &str)]) -> Result {
        let world = self.world(dimension)?;
        self.shape(&world, &edits_of(&world, blocks)?, false)
    }

    /// The same, but digging one gives its `drops`, as if it had been generated.
    pub fn set_natural_blocks(
        &self,
        dimension: u32,
        blocks: &[(VoxelCoordinates, &str)],
    ) -> Result {
        let world = self.world(dimension)?;
        self.shape(&world, &edits_of(&world, blocks)?, true)
    }

    /// Returns up to 4,096 voxels to what the terrain and the shapes have there.
    pub fn restore_blocks(&self, dimension: u32, voxels: &[VoxelCoordinates]) -> Result {
        let edits = Vec::from_iter(voxels.iter().copied().map(BlockEdit::forget));
        self.shape(&self.world(dimension)?, &edits, false)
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
        self.shape(&world, &edits, true)
    }

    /// What the game's code makes is a change by.
    pub(super) fn game(&self) -> Source<S::Id> {
        Source::of(Cause::Game, self.author())
    }

    pub(super) fn shape(
        &self,
        world: &S::Dimension,
        edits: &[BlockEdit],
        is_natural: bool,
    ) -> Result {
        let mut voxels = world.voxels();
        // The last edit to a voxel wins.
        let mut steps = BTreeMap::new();
        for edit in edits.iter().take(MAX_FILL_VOXELS as usize) {
            steps.insert(edit.at, (voxels.edit_at(edit.at)?, edit.block));
        }
        self.edit(world, self.game(), edits, || {
            for (at, (before, after)) in steps {
                let block = block_row(world, after.unwrap_or(AIR))?;
                match self.author() {
                    Some(author) if before != after => {
                        let subject = BlockSubject {
                            kind: None,
                            block: block.id,
                            before,
                            after,
                            previous: None,
                        };
                        let items = (price_of(world, at, before), Vec::new());
                        self.remember_block(world, author, at, subject, items);
                        world.put_receipt(at, None);
                    }
                    Some(_) => world.put_receipt(at, None),
                    None => self.forget_authors(world, [at]),
                }
                if is_natural {
                    self.note_payment(world, at, block.id, &block.drops);
                }
            }
            Ok(())
        })
    }
}

/// What digging up the edit at `at` would give.
fn price_of(world: &impl Dimension, at: VoxelCoordinates, edit: Option<BlockId>) -> Vec<ItemStack> {
    let cost = |block| Some(world.catalog().block(block)?.cost.clone());
    let price = edit.and_then(|block| price_paid(world, at, block).or_else(|| cost(block)));
    price.unwrap_or_default()
}

fn edits_of(world: &impl Dimension, blocks: &[(VoxelCoordinates, &str)]) -> Result<Vec<BlockEdit>> {
    let edit = |&(at, name)| Ok(BlockEdit::set(at, world.catalog().require_block(name)?.id));
    blocks.iter().map(edit).collect()
}
