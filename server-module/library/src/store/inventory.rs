//! The rows of inventories, debts and recipes.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_sim::{self as sim, Result};
use hexfall_wire::Row;
use spacetimedb::{Identity, ReducerContext, Table};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{cluster, own_feed};
use crate::tables::{Inventory, ItemStack, Recipe, WorldDebt, inventory, world_debt};

/// Ids stay within the integers that JavaScript holds exactly.
const ID_MASK: u64 = (1 << 53) - 1;

pub(super) fn count(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    find_as_heir(ctx, owner, item)
        .1
        .map_or(0, |stack| stack.amount)
}

/// Removes all that `owner` holds and all that they owe, and gives both.
pub fn take_all(ctx: &ReducerContext, owner: Identity) -> Result<[BTreeMap<String, u64>; 2]> {
    let (items, debts) = (all(ctx, owner), ctx.db.world_debt());
    (items.keys()).try_for_each(|item| change(ctx, owner, item, |_| Ok(0)))?;
    let owed = BTreeMap::from_iter(
        debts
            .stack()
            .filter(owner)
            .map(|row| (row.item, row.amount)),
    );
    owed.keys().for_each(|item| set_debt(ctx, owner, item, 0));
    Ok([items, owed])
}

/// Adds those to what `owner` has. Nobody owes what they hold.
pub fn add_all(
    ctx: &ReducerContext,
    owner: Identity,
    [items, debts]: [BTreeMap<String, u64>; 2],
) -> Result {
    for item in BTreeSet::from_iter(items.keys().chain(debts.keys())) {
        let [gained, owed] = [&items, &debts].map(|it| it.get(item).copied().unwrap_or(0));
        let (held, owed) = (
            count(ctx, owner, item),
            debt(ctx, owner, item).saturating_add(owed),
        );
        let total = held.saturating_add(gained);
        if total.saturating_sub(owed) > sim::MAX_ITEMS {
            let item = item.clone();
            return Err(sim::Refusal::TooManyItems { item, held });
        }
        change(ctx, owner, item, |_| Ok(total.saturating_sub(owed)))?;
        set_debt(ctx, owner, item, owed.saturating_sub(total));
    }
    Ok(())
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
    let (owner, stack) = find_as_heir(ctx, owner, item);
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
    let owner = cluster::heir(ctx, owner);
    let mut rows = ctx.db.world_debt().stack().filter((owner, item));
    rows.next().map_or(0, |row| row.amount)
}

pub fn set_debt(ctx: &ReducerContext, owner: Identity, item: &str, amount: u64) {
    let owner = cluster::heir(ctx, owner);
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
        .filter(cluster::heir(ctx, owner))
        .map(stack)
        .collect()
}

/// An adopted guest holds nothing, so only a stack that is missing can be an account's.
fn find_as_heir(
    ctx: &ReducerContext,
    owner: Identity,
    item: &str,
) -> (Identity, Option<Inventory>) {
    match find(ctx, owner, item).ok_or_else(|| cluster::heir(ctx, owner)) {
        Err(heir) if heir != owner => (heir, find(ctx, heir, item)),
        stack => (owner, stack.ok()),
    }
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
