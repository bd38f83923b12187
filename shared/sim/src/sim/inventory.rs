//! The items that each identity holds. They belong to no world, and outlast all of them.

use super::Sim;
use crate::{Refusal, Result, Store, require_printable};

/// The most of one item that an inventory holds: the largest integer that JavaScript holds exactly.
pub const MAX_ITEMS: u64 = (1 << 53) - 1;

const MAX_ITEM_CHARS: usize = 64;

impl<S: Store> Sim<'_, S> {
    /// Adds items to an inventory. Refuses if it would hold more than [`MAX_ITEMS`] of them.
    pub fn give_items(&self, owner: S::Id, item: &str, amount: u64) -> Result {
        self.store.change_item_count(owner, item, |held| {
            let total = held.checked_add(amount).filter(|&total| total <= MAX_ITEMS);
            total.ok_or_else(|| Refusal::TooManyItems {
                item: item.to_owned(),
                held,
            })
        })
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
            _ => self.give_items(owner, item, amount),
        }
    }
}

pub(super) fn require_item_name(item: &str) -> Result {
    require_printable("an item's name", item, MAX_ITEM_CHARS)
}
