//! The items that each identity holds. They belong to no world, and outlast all of them.

use hexfall_world::ItemStack;

use super::Sim;
use crate::{Refusal, Result, Store, require_printable};

/// The most of one item that an inventory holds: the largest integer that JavaScript holds exactly.
pub const MAX_ITEMS: u64 = (1 << 53) - 1;

const MAX_ITEM_CHARS: usize = 64;

impl<S: Store> Sim<'_, S> {
    /// Adds items to an inventory, less any that its owner owes since an undo. Refuses if it would
    /// hold more than [`MAX_ITEMS`] of them.
    pub fn give_items(&self, owner: S::Id, item: &str, amount: u64) -> Result {
        self.credit(owner, item, amount)?;
        self.remember_gift(owner, item, amount);
        Ok(())
    }

    /// The same for what the rules themselves give.
    pub(super) fn credit(&self, owner: S::Id, item: &str, amount: u64) -> Result {
        if let repaid @ 1.. = self.refund(owner, item, amount)? {
            let words = format!("{repaid} {item} went toward what you owe since an admin's undo.");
            // They need not be in any world.
            let _ = self.tell(owner, &words);
        }
        Ok(())
    }

    pub(super) fn credit_all(&self, owner: S::Id, stacks: &[ItemStack]) -> Result {
        (stacks.iter()).try_for_each(|stack| self.credit(owner, &stack.item, stack.amount.into()))
    }

    /// Adds items, and gives how many of them went to a debt.
    pub(super) fn refund(&self, owner: S::Id, item: &str, amount: u64) -> Result<u64> {
        let mut debt = 0;
        self.store.change_item_count(owner, item, |held| {
            // Nobody owes what they hold.
            debt = if held == 0 {
                self.store.debt(owner, item)
            } else {
                0
            };
            let total = held.checked_add(amount.saturating_sub(debt));
            let total = total.filter(|&total| total <= MAX_ITEMS);
            total.ok_or_else(|| Refusal::TooManyItems {
                item: item.to_owned(),
                held,
            })
        })?;
        if debt > 0 {
            self.store
                .set_debt(owner, item, debt.saturating_sub(amount));
        }
        Ok(debt.min(amount))
    }

    /// Takes items back. What `owner` no longer holds, they owe.
    pub(super) fn reclaim(&self, owner: S::Id, stacks: &[ItemStack]) -> Result {
        for ItemStack { item, amount } in stacks {
            let held = self.store.item_count(owner, item).min((*amount).into());
            self.take_items(owner, item, held)?;
            if let lacking @ 1.. = u64::from(*amount) - held {
                let debt = self.store.debt(owner, item).saturating_add(lacking);
                self.store.set_debt(owner, item, debt);
            }
        }
        Ok(())
    }

    /// Removes items from an inventory. Refuses if it holds too few.
    pub fn take_items(&self, owner: S::Id, item: &str, amount: u64) -> Result {
        self.store.change_item_count(owner, item, |held| {
            held.checked_sub(amount)
                .ok_or_else(|| Refusal::TooFewItems {
                    item: item.to_owned(),
                    needed: amount,
                    held,
                })
        })
    }

    /// Adds items that an admin has named.
    pub(super) fn grant_items(&self, owner: S::Id, item: &str, amount: u64) -> Result {
        require_item_name(item)?;
        match amount {
            0 => Err(Refusal::Zero("the amount")),
            _ => self.credit(owner, item, amount),
        }
    }
}

pub(super) fn require_item_name(item: &str) -> Result {
    require_printable("an item's name", item, MAX_ITEM_CHARS)
}
