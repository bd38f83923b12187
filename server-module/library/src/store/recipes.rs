//! The rows of recipes: those that the game lists, and those that its code has added.

use hexfall_sim::Recipe;
use spacetimedb::{ReducerContext, Table};

use super::outbox;
use crate::tables::{WorldAddedRecipe, recipe, world_added_recipe};

/// Subscribers hear only of the rows that differ.
pub(super) fn put_listed(ctx: &ReducerContext, recipes: Vec<Recipe>) {
    outbox::change_recipes(ctx);
    let is_listed = |name: &String| ctx.db.world_added_recipe().name().find(name).is_none();
    for old in ctx.db.recipe().iter().filter(|old| is_listed(&old.name)) {
        ctx.db.recipe().delete(old);
    }
    for new in recipes.into_iter().filter(|new| is_listed(&new.name)) {
        ctx.db.recipe().insert(new.into());
    }
}

pub(super) fn add(ctx: &ReducerContext, recipe: Recipe) {
    let name = recipe.name.clone();
    remove(ctx, &name);
    ctx.db
        .world_added_recipe()
        .insert(WorldAddedRecipe { name });
    ctx.db.recipe().insert(recipe.into());
}

pub(super) fn remove(ctx: &ReducerContext, item: &str) {
    outbox::change_recipes(ctx);
    ctx.db.world_added_recipe().name().delete(item.to_owned());
    ctx.db.recipe().name().delete(item.to_owned());
}
