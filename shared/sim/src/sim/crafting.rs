//! Recipes, and turning their ingredients into items.

use std::collections::BTreeSet;

use hexfall_world::ItemStack;

use super::Sim;
use super::inventory::require_item_name;
use crate::{Recipe, Refusal, Result, Store, Subject};

/// How many recipes the refusal of an unknown one lists.
const LISTED_RECIPES: usize = 8;

impl<S: Store> Sim<'_, S> {
    /// Makes `recipes` the game's only ones, beside any that it has added. Refuses two for one item, or one that makes nothing.
    pub fn set_recipes(&self, recipes: Vec<Recipe>) -> Result {
        let mut names = BTreeSet::new();
        for recipe in &recipes {
            require_sound(recipe)?;
            if !names.insert(&recipe.name) {
                return Err(Refusal::DuplicateRecipe(recipe.name.clone()));
            }
        }
        self.store.put_recipes(recipes);
        Ok(())
    }

    /// Adds a recipe in place of any other for its item. It lasts until it is removed.
    pub fn add_recipe(&self, recipe: Recipe) -> Result {
        require_sound(&recipe)?;
        self.store.add_recipe(recipe);
        Ok(())
    }

    /// Removes the recipe for `item`.
    pub fn remove_recipe(&self, item: &str) -> Result {
        self.store
            .recipe(item)
            .ok_or_else(|| self.unknown_recipe(item))?;
        self.store.remove_recipe(item);
        Ok(())
    }

    pub(super) fn craft(&self, crafter: S::Id, item: &str) -> Result {
        let recipe = self.store.recipe(item);
        let recipe = recipe.ok_or_else(|| self.unknown_recipe(item))?;
        self.hooks.before_craft(self, crafter, &recipe)?;
        for stack in &recipe.ingredients {
            self.take_items(crafter, &stack.item, stack.amount.into())?;
        }
        let made = vec![ItemStack {
            item: recipe.name,
            amount: recipe.makes,
        }];
        self.credit_all(crafter, &made)?;
        self.remember(crafter, None, Subject::Craft, recipe.ingredients, made);
        Ok(())
    }

    fn unknown_recipe(&self, item: &str) -> Refusal {
        let recipes = self.store.recipes().into_iter();
        let mut names: Vec<String> = recipes.map(|recipe| recipe.name).collect();
        names.sort();
        let known = match names.len() {
            0 => "none".to_owned(),
            1..=LISTED_RECIPES => names.join(", "),
            _ => names[..LISTED_RECIPES].join(", ") + ", …",
        };
        let item = item.to_owned();
        Refusal::UnknownRecipe { item, known }
    }
}

fn require_sound(recipe: &Recipe) -> Result {
    require_item_name(&recipe.name)?;
    match recipe.makes {
        0 => Err(Refusal::Zero("what a recipe makes")),
        _ => Ok(()),
    }
}
