//! The items that each identity holds. They belong to no world, and outlast all of them.

use anyhow::{Context, Result, ensure};
use spacetimedb::{Identity, ReducerContext, Table, reducer, table};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::access;
use crate::text::{self, Quoted};

/// The largest integer that JavaScript holds exactly. Ids and amounts stay within it.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

const MAX_ITEM_CHARS: usize = 64;

/// How many of one item an identity holds. The row goes when the amount reaches 0.
#[table(name = inventory, public, index(name = stack, btree(columns = [owner, item])))]
pub struct Inventory {
    #[primary_key]
    id: u64,
    #[index(btree)]
    owner: Identity,
    item: String,
    amount: u64,
}

/// Adds `amount` of `item` to the inventory of `identity`, who need not have joined.
#[reducer]
pub fn give_item(
    ctx: &ReducerContext,
    identity: Identity,
    item: String,
    amount: u64,
) -> Result<()> {
    access::require_admin(ctx, "give_item")?;
    text::require_printable("an item's name", &item, MAX_ITEM_CHARS)?;
    ensure!(amount > 0, "the amount must be at least 1");
    give(ctx, identity, &item, amount)
}

/// How many of `item` the identity `owner` holds.
pub fn count(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    find(ctx, owner, item).map_or(0, |stack| stack.amount)
}

/// Adds items to an inventory. Refuses if it would hold more than 2^53 - 1 of them.
pub fn give(ctx: &ReducerContext, owner: Identity, item: &str, amount: u64) -> Result<()> {
    let stack = find(ctx, owner, item);
    let held = stack.as_ref().map_or(0, |stack| stack.amount);
    let total = held.saturating_add(amount);
    ensure!(
        total <= MAX_SAFE_INTEGER,
        "an inventory holds at most {MAX_SAFE_INTEGER} of {}, and this one has {held}",
        Quoted(item)
    );
    match stack {
        Some(stack) => set_amount(ctx, stack, total),
        None if amount > 0 => {
            ctx.db.inventory().insert(Inventory {
                id: free_id(ctx, owner, item),
                owner,
                item: item.to_owned(),
                amount,
            });
        }
        None => {}
    }
    Ok(())
}

/// Removes items from an inventory. Refuses if it holds too few.
pub fn take(ctx: &ReducerContext, owner: Identity, item: &str, amount: u64) -> Result<()> {
    let stack = find(ctx, owner, item);
    let held = stack.as_ref().map_or(0, |stack| stack.amount);
    let left = held
        .checked_sub(amount)
        .with_context(|| format!("you need {amount} of {} and have {held}", Quoted(item)))?;
    if let Some(stack) = stack {
        set_amount(ctx, stack, left);
    }
    Ok(())
}

fn find(ctx: &ReducerContext, owner: Identity, item: &str) -> Option<Inventory> {
    ctx.db.inventory().stack().filter((owner, item)).next()
}

fn set_amount(ctx: &ReducerContext, stack: Inventory, amount: u64) {
    let ids = ctx.db.inventory().id();
    if amount == 0 {
        ids.delete(stack.id);
    } else {
        ids.update(Inventory { amount, ..stack });
    }
}

/// Ids are derived, because `auto_inc` may repeat them after a restart.
fn free_id(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    let seed = xxh3_64_with_seed(&owner.to_byte_array(), 0);
    let mut id = xxh3_64_with_seed(item.as_bytes(), seed) & MAX_SAFE_INTEGER;
    while ctx.db.inventory().id().find(id).is_some() {
        id = (id + 1) & MAX_SAFE_INTEGER;
    }
    id
}
