//! Opening and shutting doors, and setting blocks that have a facing.

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_world::{BlockEdit, WorldError, WorldStore};

use super::Sim;
use super::changing::Source;
use super::editing::block_row;
use crate::{Cause, Dimension, Result, Store};

impl<S: Store> Sim<'_, S> {
    /// Opens or shuts the door that has a part at `at`. It refuses to shut it on anybody.
    pub fn set_door(&self, dimension: u32, at: VoxelCoordinates, is_open: bool) -> Result {
        self.swing(&self.world(dimension)?, self.game(), at, is_open)
    }

    /// Sets a door or a ladder that is so many voxels high, from its `foot` up, and hangs on one side of its cell.
    pub fn set_fitting(
        &self,
        dimension: u32,
        block: &str,
        foot: VoxelCoordinates,
        height: u8,
        facing: HexDirection,
    ) -> Result {
        let world = self.world(dimension)?;
        let fitting = world.catalog().require_block(block)?.fitting();
        let fitting = fitting.ok_or(WorldError::DoesNotFit(
            "only a door or a ladder has a facing",
        ))?;
        let fitting = fitting.turned(facing.to_index());
        let part = |up: u8| {
            let at = VoxelCoordinates::from_hex(foot.to_hex(), foot.y.saturating_add(up.into()));
            BlockEdit::set(at, if up == 0 { fitting } else { fitting.upper() }.id())
        };
        self.shape(&world, &Vec::from_iter((0..height).map(part)), false)
    }

    /// It is in no history, and leaves the door's own as it is: an undo takes a door open or shut.
    pub(super) fn swing(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        at: VoxelCoordinates,
        is_open: bool,
    ) -> Result {
        let mut voxels = world.voxels();
        let (mut edits, mut natural) = (voxels.swing(at, is_open)?, Vec::new());
        for edit in &mut edits {
            if !is_open && source.cause != Cause::Undo {
                self.require_room(world, edit.at, None)?;
            }
            let block = voxels.block(edit.at)?;
            if voxels.edit_at(edit.at)?.is_none() {
                natural.push((edit.at, block_row(world, block)?));
            } else if self
                .store
                .last_change_at(world.dimension(), edit.at)
                .is_some()
            {
                // Somebody has placed it, even if it is like the one that was there first.
                edit.block = voxels.door_at(edit.at).map(|it| it.with_open(is_open).id());
            }
        }
        self.edit(world, source, &edits, || {
            for (at, block) in natural {
                self.note_payment(world, at, block.id, &block.drops);
            }
            Ok(())
        })
    }
}
