//! The one path by which blocks change. It charges for the work, asks and tells the game, and
//! brings along all that stands on the blocks.

use std::collections::BTreeSet;
use std::time::Duration;

use hexfall_hex::HexCoordinates;
use hexfall_world::{BlockEdit, ChangedVoxel, Changes, Effort, Resource, WorldStore};

use super::Sim;
use crate::{BlockChange, Cause, Dimension, Refusal, Result, Store, Target};

/// Work that was begun this long ago has been given up. None takes more than ten minutes.
const WORK_LASTS: Duration = Duration::from_secs(3600);

/// Looking for the resources that stand on a cell.
const CELL: Effort = Effort::micros(3);

/// Whose a change is.
#[derive(Clone, Copy)]
pub(super) struct Source<Id> {
    pub cause: Cause,
    pub author: Option<Id>,
    pub is_continued: bool,
}

impl<Id> Source<Id> {
    pub fn of(cause: Cause, author: Option<Id>) -> Self {
        Self {
            cause,
            author,
            is_continued: false,
        }
    }

    pub fn by(cause: Cause, author: Id) -> Self {
        Self::of(cause, Some(author))
    }

    pub fn admin(author: Id) -> Self {
        Self::by(Cause::Admin, author)
    }

    pub fn nature() -> Self {
        Self::of(Cause::Nature, None)
    }

    fn event<'a>(
        self,
        world: &'a impl Dimension,
        voxels: &'a [ChangedVoxel],
    ) -> BlockChange<'a, Id> {
        BlockChange {
            cause: self.cause,
            author: self.author,
            dimension: world.dimension(),
            voxels,
            is_continued: self.is_continued,
            catalog: world.catalog(),
        }
    }
}

impl<S: Store> Sim<'_, S> {
    /// Makes `edits`. Once they are allowed, `write` stores whatever else goes with them.
    pub(super) fn edit(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        edits: &[BlockEdit],
        write: impl FnOnce() -> Result,
    ) -> Result {
        let changes = world.voxels().set_blocks(edits)?;
        self.change(world, source, changes, write)?;
        self.fell_undermined(world, source, edits.iter().map(|edit| edit.at.to_hex()))
    }

    /// Gives `resource` its shape or takes it away, as it now says, and has `write` store its row.
    pub(super) fn reshape(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        resource: Resource,
        write: impl FnOnce() -> Result,
    ) -> Result {
        let changes = world.voxels().set_standing(resource, resource.standing)?;
        self.change(world, source, changes, write)
    }

    pub(super) fn change(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        changes: Changes,
        write: impl FnOnce() -> Result,
    ) -> Result {
        self.allow(world, source, &changes)?;
        self.carry_through(world, source, changes, write)
    }

    /// Charges for `changes`, and refuses those that may not be made. It writes nothing.
    pub(super) fn allow(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        changes: &Changes,
    ) -> Result {
        self.require_no_decision()?;
        self.spend(changes.effort);
        let Some(first) = changes.voxels.first() else {
            return Ok(());
        };
        if source.cause == Cause::Player {
            if !source.is_continued {
                if self.store.chunk_being_reset() == Some(world.chunk_of(first.at)) {
                    return Err(Refusal::BeingReset);
                }
                self.require_still_water(world, changes)?;
            }
            world.voxels().check_water_stays_out(&changes.voxels)?;
        }
        let ask = || (self.hooks).before_change(self, &source.event(world, &changes.voxels));
        let answer = self.holding(|call| &mut call.is_deciding, true, ask);
        answer.map_err(|refusal| Refusal::Vetoed(refusal.to_string()))
    }

    /// Rows that were worked out before the game's word would be wrong after another change.
    pub(super) fn require_no_decision(&self) -> Result {
        match self.call.borrow().is_deciding {
            true => Err(Refusal::ChangeWhileDeciding),
            false => Ok(()),
        }
    }

    /// Stores `changes`, and tells the game.
    pub(super) fn carry_through(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        mut changes: Changes,
        write: impl FnOnce() -> Result,
    ) -> Result {
        let voxels = std::mem::take(&mut changes.voxels);
        let unsettled = std::mem::take(&mut changes.unsettled);
        world.apply(changes);
        self.call.borrow_mut().changes += 1;
        let first = (!unsettled.is_empty()).then(|| self.store.changes_made() + 1);
        write()?;
        self.begin_flood(world, (source, first), &voxels, unsettled);
        if voxels.is_empty() {
            return Ok(());
        }
        let cells = BTreeSet::from_iter(voxels.iter().map(|voxel| voxel.at.to_hex()));
        self.cancel_work(world, &cells, &voxels);
        self.spill_blocks(world, &voxels)?;
        // Callers pass over the other kinds of refusal, for which nothing has been written.
        let told = self.hooks.after_change(self, &source.event(world, &voxels));
        told.map_err(|refusal| Refusal::Game(refusal.to_string()))?;
        self.settle_on(world, cells)
    }

    /// Work belongs to the block or the node that it began on.
    fn cancel_work(
        &self,
        world: &S::Dimension,
        cells: &BTreeSet<HexCoordinates>,
        voxels: &[ChangedVoxel],
    ) {
        let chunk_of = |&cell| hexfall_hex::ChunkCoordinates::from_hex(cell, world.dimension());
        for chunk in BTreeSet::from_iter(cells.iter().map(chunk_of)) {
            for (worker, work) in self.store.work_in(chunk) {
                let has_gone = match work.target {
                    Target::Block(at) => {
                        cells.contains(&at.to_hex())
                            && (voxels.iter())
                                .any(|voxel| voxel.at == at && voxel.before != voxel.after)
                    }
                    Target::Node(id) => {
                        (self.store.node(id)).is_none_or(|node| !node.resource.standing)
                    }
                    Target::Entity(_) => false,
                };
                if has_gone || work.since + WORK_LASTS < self.now {
                    self.store.set_work(worker, None);
                }
            }
        }
    }

    /// Fells the resources on `cells` that have lost their ground.
    pub(super) fn fell_undermined(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        cells: impl IntoIterator<Item = HexCoordinates>,
    ) -> Result {
        let (mut voxels, mut undermined) = (world.voxels(), BTreeSet::new());
        let cells = BTreeSet::from_iter(cells);
        self.spend(CELL * cells.len());
        for cell in cells {
            for resource in voxels.resources_on(cell) {
                if resource.standing && voxels.is_undermined(resource)? {
                    undermined.insert(resource.id);
                }
            }
        }
        for node in undermined.into_iter().filter_map(|id| self.store.node(id)) {
            // By now the edit has been written, so all of it must be undone.
            (self.deplete(world, source, node, || Ok(()))).map_err(|refusal| match refusal {
                Refusal::Vetoed(words) => Refusal::Game(words),
                other => other,
            })?;
        }
        Ok(())
    }
}
