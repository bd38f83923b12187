//! Digging, building and filling. Each stores its blocks and all the light that they change.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockEdit, BlockId, BlockRow, VoxelBox, WorldError, WorldStore, body};

use super::Sim;
use super::gate::Actor;
use crate::{Dimension, Edit, EditKind, Refusal, Result, Store};

impl<S: Store> Sim<'_, S> {
    pub(super) fn dig(&self, actor: &Actor<S::Id>, at: VoxelCoordinates) -> Result {
        let world = self.world_in_reach(actor, at)?;
        let dig = world.voxels().check_dig(at)?;

        let edit = Edit {
            by: actor.id,
            kind: EditKind::Dig,
            dimension: world.dimension(),
            at,
            block: block_row(&world, dig.block)?,
        };
        self.hooks.before_edit(self, &edit)?;
        for stack in &dig.gives {
            self.give_items(actor.id, &stack.item, stack.amount.into())?;
        }
        self.apply_edits(&world, &[dig.edit])?;
        self.hooks.after_edit(self, &edit)
    }

    pub(super) fn place(&self, actor: &Actor<S::Id>, at: VoxelCoordinates, block: &str) -> Result {
        let world = self.world_in_reach(actor, at)?;
        let block = world.catalog().require_block(block)?;
        let place = world.voxels().check_place(at, block.id)?;
        if block.solid {
            self.require_nobody_at(&world, at)?;
        }

        let edit = Edit {
            by: actor.id,
            kind: EditKind::Place,
            dimension: world.dimension(),
            at,
            block,
        };
        self.hooks.before_edit(self, &edit)?;
        for stack in &place.cost {
            self.take_items(actor.id, &stack.item, stack.amount.into())?;
        }
        self.apply_edits(&world, &[place.edit])?;
        self.hooks.after_edit(self, &edit)
    }

    pub(super) fn fill(&self, dimension: u32, region: VoxelBox, block: &str) -> Result {
        let world = self.world(dimension)?;
        let block = world.catalog().require_block(block)?.id;
        world.apply(world.voxels().fill(region, block)?);
        self.settle(&world, self.players_on(&world, region.cells()));
        Ok(())
    }

    /// Sets up to 4,096 voxels to the blocks named, and relights. It heeds no zone, moves no item
    /// and calls no hook.
    pub fn set_blocks(&self, dimension: u32, blocks: &[(VoxelCoordinates, &str)]) -> Result {
        let world = self.world(dimension)?;
        let edit = |&(at, name)| Ok(BlockEdit::set(at, world.catalog().require_block(name)?.id));
        let edits: Vec<BlockEdit> = blocks.iter().map(edit).collect::<Result<_>>()?;
        self.apply_edits(&world, &edits)
    }

    /// The block at a voxel of a generated chunk.
    pub fn block_at(&self, dimension: u32, at: VoxelCoordinates) -> Result<BlockRow> {
        let world = self.world(dimension)?;
        block_row(&world, world.voxels().block(at)?).cloned()
    }

    /// Makes `edits`, and lets the players whom they bury or undermine come to rest.
    fn apply_edits(&self, world: &S::Dimension, edits: &[BlockEdit]) -> Result {
        world.apply(world.voxels().set_blocks(edits)?);
        let cells = edits.iter().map(|edit| edit.at.to_hex());
        self.settle(world, self.players_on(world, cells));
        Ok(())
    }

    /// The world that `actor` acts in, if they can reach `at` there.
    fn world_in_reach(&self, actor: &Actor<S::Id>, at: VoxelCoordinates) -> Result<S::Dimension> {
        let world = self.world(actor.dimension())?;
        if let Some(player) = actor.restricted() {
            world.catalog().check_reach(player.feet, at)?;
        }
        Ok(world)
    }

    fn require_nobody_at(&self, world: &S::Dimension, at: VoxelCoordinates) -> Result {
        let mut players = self.players_on(world, [at.to_hex()]).into_iter();
        match players.find(|player| body(player.feet).contains(&at)) {
            Some(player) => Err(Refusal::PlayerInTheWay {
                name: player.name,
                at,
            }),
            None => Ok(()),
        }
    }
}

fn block_row(world: &impl Dimension, id: BlockId) -> Result<&BlockRow> {
    let row = world.catalog().block(id);
    Ok(row.ok_or(WorldError::UnknownBlockId(id))?)
}
