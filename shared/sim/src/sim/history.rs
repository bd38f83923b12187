//! Remembering who changed what, and putting it back.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockEdit, ItemStack, WorldStore};

use super::Sim;
use crate::{
    Change, Dimension, Edit, EditKind, HISTORY_LENGTH, Harvest, MAX_ITEMS, Result, Store, Subject,
    Undo,
};

/// What a slice of an undo may spend, and what it spends on a change that it undoes. Reading
/// somebody else's costs 1.
const UNDO_BUDGET: u32 = 4000;
const UNDO_COST: u32 = 400;

impl<S: Store> Sim<'_, S> {
    /// Remembers an edit that is about to be made.
    pub(super) fn remember_edit(
        &self,
        world: &S::Dimension,
        edit: &Edit<S::Id>,
        after: BlockEdit,
        items: Vec<ItemStack>,
    ) -> Result {
        let subject = Subject::Block {
            kind: edit.kind,
            block: edit.block.id,
            before: world.voxels().edit_at(edit.at)?,
            after: after.block,
            previous: self.store.last_change_at(edit.dimension, edit.at),
        };
        let number = self.next_change_number();
        self.store.put_change(Change {
            number,
            author: edit.by,
            time: self.now,
            dimension: edit.dimension,
            at: edit.at,
            items,
            subject,
        });
        (self.store).set_last_change_at(edit.dimension, edit.at, Some(number));
        Ok(())
    }

    pub(super) fn remember_harvest(&self, harvest: &Harvest<S::Id>) {
        self.store.put_change(Change {
            number: self.next_change_number(),
            author: harvest.by,
            time: self.now,
            dimension: harvest.dimension,
            at: harvest.at,
            items: vec![ItemStack {
                item: harvest.resource.item.clone(),
                amount: harvest.harvested,
            }],
            subject: Subject::Node(harvest.resource_id),
        });
    }

    /// Takes a number, and forgets the change that it pushes out of the history.
    fn next_change_number(&self) -> u64 {
        let number = self.store.count_change();
        let oldest = number.checked_sub(HISTORY_LENGTH);
        if let Some(old) = oldest.and_then(|oldest| self.store.change(oldest)) {
            self.store.remove_change(old.number);
            if self.store.last_change_at(old.dimension, old.at) == Some(old.number) {
                self.store.set_last_change_at(old.dimension, old.at, None);
            }
        }
        number
    }

    /// Has an undo leave `voxels` alone, and a dig give no price, since no player has set them.
    pub(super) fn forget_authors(
        &self,
        world: &S::Dimension,
        voxels: impl IntoIterator<Item = VoxelCoordinates>,
    ) {
        for at in voxels {
            self.store.set_last_change_at(world.dimension(), at, None);
            world.put_receipt(at, None);
        }
    }

    /// Does a slice of `undo`, and gives what is left of it.
    pub fn undo(&self, mut undo: Undo<S::Id>) -> Result<Option<Undo<S::Id>>> {
        let forgotten = self.store.changes_made().saturating_sub(HISTORY_LENGTH);
        let mut spent = 0;
        for next in (forgotten + 1..=undo.next).rev() {
            if spent >= UNDO_BUDGET {
                return Ok(Some(Undo { next, ..undo }));
            }
            spent += 1;
            match self.store.change(next) {
                Some(change) if change.time < undo.since => break,
                Some(change) if change.author == undo.author => {
                    spent += UNDO_COST;
                    self.undo_change(&change, &mut undo)?;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn undo_change(&self, change: &Change<S::Id>, undo: &mut Undo<S::Id>) -> Result {
        // A world that is being deleted needs no mending.
        let Ok(world) = self.world(change.dimension) else {
            return Ok(());
        };
        let at = change.at;
        match change.subject {
            Subject::Block {
                kind,
                block,
                before,
                after,
                previous,
            } => {
                let last = self.store.last_change_at(world.dimension(), at);
                if last != Some(change.number) || world.voxels().edit_at(at)? != after {
                    return Ok(());
                }
                self.apply_edits(&world, &[BlockEdit { at, block: before }])?;
                let previous = previous.filter(|&number| self.store.change(number).is_some());
                (self.store).set_last_change_at(world.dimension(), at, previous);
                world.put_receipt(at, None);
                if kind == EditKind::Dig && before.is_some() {
                    self.note_payment(&world, at, block, &change.items);
                }
                for stack in &change.items {
                    let amount = i64::from(stack.amount);
                    self.settle_up(
                        undo,
                        &stack.item,
                        if kind == EditKind::Dig {
                            -amount
                        } else {
                            amount
                        },
                    )?;
                }
            }
            Subject::Node(id) => {
                if let Some((node, stack)) = self.store.node(id).zip(change.items.first()) {
                    let returned = self.refill(node, stack.amount)?;
                    self.settle_up(undo, &stack.item, -i64::from(returned))?;
                }
            }
        }
        self.store.remove_change(change.number);
        Ok(())
    }

    /// Adds `amount` to the author's items, less what they owe. What they cannot pay, they owe.
    fn settle_up(&self, undo: &mut Undo<S::Id>, item: &str, amount: i64) -> Result {
        let debt = undo.owed.extract_if(.., |stack| stack.item == item).next();
        let balance = amount - debt.map_or(0, |debt| debt.amount.into());
        self.store.change_item_count(undo.author, item, |held| {
            let balance = balance.saturating_add_unsigned(held);
            if balance < 0 {
                let (item, amount) = (item.to_owned(), u32::try_from(-balance).unwrap_or(u32::MAX));
                undo.owed.push(ItemStack { item, amount });
            }
            Ok(balance.max(0).unsigned_abs().min(MAX_ITEMS))
        })
    }
}
