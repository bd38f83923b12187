//! Putting back what a player has changed. It makes no item: what it returns to the world it takes
//! from them, or they owe.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockEdit, ItemStack, Resource, WorldStore};

use super::Sim;
use super::changing::Source;
use super::upkeep::WIDEST_SEARCH;
use crate::{
    BlockSubject, Cause, Change, Dimension, EditKind, Holder, Node, Refusal, RemovedNode, Result,
    Store, Subject, Timestamp, Undo,
};

/// A search starts with so many numbers, and widens while it finds nothing.
const FIRST_SEARCH: u64 = 32;

impl<S: Store> Sim<'_, S> {
    /// An undo of all that `author` has changed `since` then, of which nothing is done yet.
    pub fn begin_undo(&self, author: S::Id, since: Timestamp) -> Undo<S::Id> {
        Undo {
            author,
            since,
            next: self.store.changes_made(),
            restored: 0,
            skipped: 0,
            gone: 0,
        }
    }

    /// Does a slice of `undo`, and gives it as it then is. If it `is_careful`, it undoes no
    /// change but the one whose number is `next`, so that a failure is that one's.
    pub fn undo(&self, mut undo: Undo<S::Id>, is_careful: bool) -> Result<Undo<S::Id>> {
        let first = undo.next;
        let (expired, mut width) = (self.store.history_marks().expired, FIRST_SEARCH);
        'search: while undo.next > expired {
            if self.is_spent() {
                return Ok(undo);
            }
            let rest = undo.next.saturating_sub(width);
            let changes = self.search(undo.author, rest + 1..=undo.next);
            for change in changes.iter().rev() {
                undo.next = change.number;
                if change.time < undo.since {
                    break 'search;
                } else if self.is_spent() || (is_careful && change.number != first) {
                    return Ok(undo);
                }
                match self.undo_change(change)? {
                    true => undo.restored += 1,
                    false => undo.skipped += 1,
                }
            }
            undo.next = rest;
            if changes.is_empty() {
                width = WIDEST_SEARCH.min(2 * width);
            }
        }
        Ok(Undo {
            next: 0,
            gone: self.losses_since(undo.author, undo.since),
            ..undo
        })
    }

    /// Undoes the change with this `number`, with what the game made of it in the same call.
    pub(super) fn undo_act(&self, author: S::Id, number: u64) -> Result {
        let Some(act) = self.store.change(number) else {
            return Ok(());
        };
        let mut changes = self.search(author, number - 1..=number + FIRST_SEARCH);
        changes.retain(|change| change.time == act.time);
        changes.retain(|change| change.number >= number || change.subject == Subject::Gift);
        (changes.iter().rev()).try_for_each(|change| self.undo_change(change).map(drop))
    }

    /// Says whether it could. One that is left stays in the history, for another try.
    fn undo_change(&self, change: &Change<S::Id>) -> Result<bool> {
        // What a hook makes of an undo is nobody's act.
        let outcome = self.on_behalf_of(None, || match change.place {
            None => self.undo_items(change),
            Some((dimension, at)) => match self.world(dimension) {
                Ok(world) => self.undo_at(&world, at, change),
                // It is being deleted.
                Err(_) => Ok(false),
            },
        });
        match outcome {
            Ok(true) => self.drop_change(change, false),
            Ok(false) | Err(Refusal::Vetoed(_)) => return Ok(false),
            Err(refusal) => return Err(refusal),
        }
        Ok(true)
    }

    /// A craft whose product has gone stays made. Its ingredients are then owed, if they are due.
    fn undo_items(&self, change: &Change<S::Id>) -> Result<bool> {
        let is_held = |stack: &ItemStack| {
            self.store.item_count(change.author, &stack.item) >= stack.amount.into()
        };
        if change.subject == Subject::Craft && !change.gained.iter().all(is_held) {
            return Ok(false);
        }
        self.settle_up(change).map(|()| true)
    }

    fn undo_at(
        &self,
        world: &S::Dimension,
        at: VoxelCoordinates,
        change: &Change<S::Id>,
    ) -> Result<bool> {
        let source = Source::by(Cause::Undo, change.author);
        match change.subject {
            Subject::Block(subject) => return self.undo_block(world, at, change, subject),
            Subject::Harvest(id) => {
                let units = change.gained.first().map_or(0, |stack| stack.amount);
                if let Some(node) = self.store.node(id)
                    && !self.refill(source, node, units)?
                {
                    return Ok(false);
                }
                self.settle_up(change)?;
            }
            Subject::SpawnedNode(id, _) if self.store.node(id).is_some() => {
                self.take_node_away(source, id)?;
            }
            Subject::RemovedNode(removed) => return self.put_node_back(world, source, at, removed),
            Subject::SpawnedEntity(id, _) => self.discard_entity(id)?,
            Subject::Transfer(entity) => {
                let holder = entity.map_or(Holder::Block(world.dimension(), at), Holder::Entity);
                return self.undo_transfer(holder, change);
            }
            Subject::SpawnedNode(..) | Subject::Craft | Subject::Gift => {}
        }
        Ok(true)
    }

    fn undo_block(
        &self,
        world: &S::Dimension,
        at: VoxelCoordinates,
        change: &Change<S::Id>,
        subject: BlockSubject,
    ) -> Result<bool> {
        let (dimension, BlockSubject { kind, before, .. }) = (world.dimension(), subject);
        let (last, edit) = (
            self.store.last_change_at(dimension, at),
            world.voxels().edit_at(at)?,
        );
        let shut = |edit: Option<_>| edit.map(|block| world.catalog().shut(block));
        if (last, shut(edit)) != (Some(change.number), shut(subject.after)) {
            // As after a reset: the ground that they dug is back, so they do not keep it too.
            let is_back = (kind, before, edit) == (Some(EditKind::Dig), None, None);
            return is_back
                .then(|| self.settle_up(change))
                .transpose()
                .map(|done| done.is_some());
        }
        let source = Source::by(Cause::Undo, change.author);
        self.edit(world, source, &[BlockEdit { at, block: before }], || {
            let previous = subject
                .previous
                .filter(|&number| self.store.change(number).is_some());
            self.store.set_last_change_at(dimension, at, previous);
            world.put_receipt(at, None);
            match (kind, before) {
                (Some(EditKind::Dig), Some(block)) => {
                    self.note_payment(world, at, block, &change.gained);
                }
                (None, Some(block)) => self.note_payment(world, at, block, &change.paid),
                _ => {}
            }
            kind.map_or(Ok(()), |_| self.settle_up(change))
        })?;
        Ok(true)
    }

    fn put_node_back(
        &self,
        world: &S::Dimension,
        source: Source<S::Id>,
        origin: VoxelCoordinates,
        removed: RemovedNode,
    ) -> Result<bool> {
        let resource = Resource {
            id: removed.id,
            origin,
            resource_def_id: removed.kind,
            facing: removed.facing,
            standing: true,
        };
        let (Some(kind), None) = (
            world.definition().resource(removed.kind),
            self.store.node(removed.id),
        ) else {
            // A reset has brought it back.
            return Ok(true);
        };
        if self.is_blocked(world, resource)? {
            return Ok(false);
        }
        let node = Node {
            resource,
            dimension: world.dimension(),
            clump_id: kind.clump_id,
            amount: removed.amount,
            max_amount: removed.max_amount,
            respawn_at: None,
        };
        self.add_node(world, source, node).map(|()| true)
    }

    /// Returns what the author paid, and takes what they gained.
    fn settle_up(&self, change: &Change<S::Id>) -> Result {
        self.reclaim(change.author, &change.gained)?;
        for stack in &change.paid {
            self.refund(change.author, &stack.item, stack.amount.into())?;
        }
        Ok(())
    }
}
