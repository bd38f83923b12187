//! Your game's rules. This is the one file that you need to touch.
//!
//! The rest of the module calls the hooks here, inside the caller's transaction: an error from
//! any of them refuses the call and undoes all of it. Reach the world through [`crate::api`], and
//! add your own tables and reducers freely.
//!
//! As it ships, this is the sample game: a starter kit, and a `craft` reducer.

use anyhow::{Context, Result};
use hexfall_world::sample_game::{RECIPES, STARTER_KIT};
use spacetimedb::{Identity, ReducerContext, Table, reducer, table};

use crate::api::{self, Edit, Harvest, ItemStack, Quoted};

/// Runs when the module is first published, and within a second of every restart or republish.
pub fn on_start(ctx: &ReducerContext) {
    publish_recipes(ctx);
}

/// Runs after every `join`. `is_newcomer` is true once for each identity.
pub fn on_join(ctx: &ReducerContext, player: Identity, is_newcomer: bool) -> Result<()> {
    if is_newcomer {
        for &(item, amount) in STARTER_KIT {
            api::give_items(ctx, player, item, amount.into())?;
        }
    }
    Ok(())
}

/// Runs before a harvest changes anything.
pub fn before_harvest(_ctx: &ReducerContext, _harvest: &Harvest) -> Result<()> {
    Ok(())
}

/// Runs once a harvest's items are in the inventory.
pub fn after_harvest(_ctx: &ReducerContext, _harvest: &Harvest) -> Result<()> {
    Ok(())
}

/// Runs before a dig or a placement changes anything.
pub fn before_edit(_ctx: &ReducerContext, _edit: &Edit) -> Result<()> {
    Ok(())
}

/// Runs once a dig or a placement has changed the block, the light and the inventory.
pub fn after_edit(_ctx: &ReducerContext, _edit: &Edit) -> Result<()> {
    Ok(())
}

/// What `craft` can make.
#[table(name = recipe, public)]
pub struct Recipe {
    /// The item that it makes.
    #[primary_key]
    name: String,
    /// How many of them.
    makes: u32,
    ingredients: Vec<ItemStack>,
}

/// Turns the ingredients of the recipe for `item` into that item.
#[reducer]
pub fn craft(ctx: &ReducerContext, item: String) -> Result<()> {
    api::charge_action(ctx)?;
    let recipe = ctx.db.recipe().name().find(&item).with_context(|| {
        let names: Vec<&str> = RECIPES.iter().map(|recipe| recipe.name).collect();
        format!(
            "no recipe makes {}; there are {}",
            Quoted(&item),
            names.join(", ")
        )
    })?;
    for ingredient in &recipe.ingredients {
        api::take_items(ctx, ctx.sender, &ingredient.item, ingredient.amount.into())?;
    }
    api::give_items(ctx, ctx.sender, &recipe.name, recipe.makes.into())
}

/// Rewrites the table from the code, so that a republish changes the recipes. Subscribers hear
/// only of the rows that differ.
fn publish_recipes(ctx: &ReducerContext) {
    for old in ctx.db.recipe().iter() {
        ctx.db.recipe().delete(old);
    }
    let stack = |&(item, amount): &(&str, u32)| ItemStack {
        item: item.to_owned(),
        amount,
    };
    for recipe in RECIPES {
        ctx.db.recipe().insert(Recipe {
            name: recipe.name.to_owned(),
            makes: recipe.makes,
            ingredients: recipe.ingredients.iter().map(stack).collect(),
        });
    }
}
