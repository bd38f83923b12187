//! The rows of inventories, debts and recipes.

use std::collections::BTreeMap;

use hexfall_sim::{self as sim, Result};
use hexfall_wire::Row;
use spacetimedb::{Identity, ReducerContext, Table};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::own_feed;
use crate::tables::{Inventory, ItemStack, Recipe, WorldDebt, inventory, world_debt};

/// Ids stay within the integers that JavaScript holds exactly.
const ID_MASK: u64 = (1 << 53) - 1;

pub(super) fn count(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    find(ctx, owner, item).map_or(0, |stack| stack.amount)
}

pub(super) fn all(ctx: &ReducerContext, owner: Identity) -> BTreeMap<String, u64> {
    let rows = ctx.db.inventory().owner().filter(owner);
    rows.map(|row| (row.item, row.amount)).collect()
}

pub(super) fn change(
    ctx: &ReducerContext,
    owner: Identity,
    item: &str,
    change: impl FnOnce(u64) -> Result<u64>,
) -> Result {
    let stack = find(ctx, owner, item);
    let amount = change(stack.as_ref().map_or(0, |stack| stack.amount))?;
    own_feed::tell(ctx, owner, || Row::Item(item.to_owned(), amount));
    let table = ctx.db.inventory();
    match (stack, amount) {
        (None, 0) => {}
        (Some(stack), 0) => drop(table.id().delete(stack.id)),
        (Some(stack), _) => drop(table.id().update(Inventory { amount, ..stack })),
        (None, _) => drop(table.insert(Inventory {
            id: free_id(ctx, owner, item),
            owner,
            item: item.to_owned(),
            amount,
        })),
    }
    Ok(())
}

pub(super) fn debt(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    let mut rows = ctx.db.world_debt().stack().filter((owner, item));
    rows.next().map_or(0, |row| row.amount)
}

pub fn set_debt(ctx: &ReducerContext, owner: Identity, item: &str, amount: u64) {
    ctx.db.world_debt().stack().delete((owner, item));
    if amount > 0 {
        let item = item.to_owned();
        ctx.db.world_debt().insert(WorldDebt {
            owner,
            item,
            amount,
        });
    }
}

pub fn debts(ctx: &ReducerContext, owner: Identity) -> Vec<ItemStack> {
    let stack = |row: WorldDebt| ItemStack {
        item: row.item,
        amount: u32::try_from(row.amount).unwrap_or(u32::MAX),
    };
    ctx.db
        .world_debt()
        .stack()
        .filter(owner)
        .map(stack)
        .collect()
}

fn find(ctx: &ReducerContext, owner: Identity, item: &str) -> Option<Inventory> {
    ctx.db.inventory().stack().filter((owner, item)).next()
}

/// Ids are derived, because `auto_inc` may repeat them after a restart.
fn free_id(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    let seed = xxh3_64_with_seed(&owner.to_byte_array(), 0);
    let mut id = xxh3_64_with_seed(item.as_bytes(), seed) & ID_MASK;
    while ctx.db.inventory().id().find(id).is_some() {
        id = (id + 1) & ID_MASK;
    }
    id
}

pub fn from_rows(stacks: Vec<ItemStack>) -> Vec<hexfall_world::ItemStack> {
    let stack = |ItemStack { item, amount }| hexfall_world::ItemStack { item, amount };
    stacks.into_iter().map(stack).collect()
}

pub fn to_rows(stacks: Vec<hexfall_world::ItemStack>) -> Vec<ItemStack> {
    let stack = |hexfall_world::ItemStack { item, amount }| ItemStack { item, amount };
    stacks.into_iter().map(stack).collect()
}

impl From<Recipe> for sim::Recipe {
    fn from(row: Recipe) -> Self {
        Self {
            name: row.name,
            makes: row.makes,
            ingredients: from_rows(row.ingredients),
        }
    }
}

impl From<sim::Recipe> for Recipe {
    fn from(recipe: sim::Recipe) -> Self {
        Self {
            name: recipe.name,
            makes: recipe.makes,
            ingredients: to_rows(recipe.ingredients),
        }
    }
}
