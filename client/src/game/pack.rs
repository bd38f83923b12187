//! What the player carries, as the hotbar and the inventory show it.

use hexfall_play::{Items, State, times_affordable};
use hexfall_sim::Recipe;
use hexfall_world::{Catalog, ItemStack};

use super::hud::{Card, RecipeLine, Slot};

/// So many recipes at a time have a number key.
pub(super) const RECIPE_KEYS: usize = 9;

/// The blocks and the items that the player can choose from, and what they last had.
#[derive(Default)]
pub(super) struct Pack {
    /// In the order in which they became affordable, so that a number key keeps its block.
    blocks: Vec<String>,
    pub(super) selected: usize,
    last_items: Option<Items>,
}

impl Pack {
    /// Follows the inventory, and describes what it has gained since the last call.
    pub(super) fn update(&mut self, state: &State) -> Option<String> {
        let (catalog, items) = (state.world.as_ref()?.catalog(), &state.items);
        let exists = |name: &String| {
            state.kit.item(name).is_some() || catalog.placeable().any(|it| it.name == *name)
        };
        self.blocks.retain(exists);
        for (name, _) in state.holdable() {
            if !self.blocks.iter().any(|known| known == name) {
                self.blocks.push(name.to_owned());
            }
        }
        self.selected = self.selected.min(self.blocks.len().saturating_sub(1));

        let before = self.last_items.replace(items.clone())?;
        let gain = |(item, &amount): (&String, &u64)| {
            let gained = amount.saturating_sub(*before.get(item).unwrap_or(&0));
            (gained > 0).then(|| format!("+{gained} {} ({amount})", state.kit.label(item)))
        };
        let gains: Vec<_> = items.iter().filter_map(gain).collect();
        (!gains.is_empty()).then(|| gains.join(", "))
    }

    /// The name of the chosen block or item.
    pub(super) fn chosen(&self) -> Option<&str> {
        self.blocks.get(self.selected).map(String::as_str)
    }

    /// Chooses a block by its place, if there is one there.
    pub(super) fn choose(&mut self, place: usize) {
        if place < self.blocks.len() {
            self.selected = place;
        }
    }

    /// Chooses the next block, or with -1 the one before.
    pub(super) fn cycle(&mut self, by: isize) {
        self.selected =
            (self.selected as isize + by).rem_euclid(self.blocks.len().max(1) as isize) as usize;
    }

    /// The recipe for the scarcest of the items that the chosen block costs.
    pub(super) fn recipe<'a>(
        &self,
        catalog: &Catalog,
        items: &Items,
        recipes: &'a [Recipe],
    ) -> Option<&'a Recipe> {
        let name = self.chosen()?;
        let cost = catalog
            .block_named(name)
            .map_or(&[][..], |block| &block.cost);
        let useful = recipes.iter().filter(|recipe| {
            cost.iter().any(|stack| stack.item == recipe.name)
                || (cost.is_empty() && recipe.name == name)
        });
        useful.min_by_key(|recipe| items.get(&recipe.name))
    }

    pub(super) fn slots(&self, state: &State) -> Vec<Slot> {
        let counts = state.holdable();
        let slot = |name: &String| {
            let [_, color @ ..] = state.color_of(name).to_be_bytes();
            Slot {
                name: state.kit.label(name),
                color,
                count: counts.iter().find(|it| it.0 == name).map_or(0, |it| it.1),
            }
        };
        self.blocks.iter().map(slot).collect()
    }
}

pub(super) fn item_list(state: &State) -> Vec<(String, u64)> {
    (state
        .items
        .iter()
        .map(|(item, &amount)| (state.kit.label(item), amount)))
    .collect()
}

pub(super) fn inventory_card(state: &State, first_recipe: usize) -> Card {
    let words = |stack: &ItemStack| format!("{} {}", stack.amount, state.kit.label(&stack.item));
    let line = |recipe: &Recipe| RecipeLine {
        makes: format!("{} ×{}", state.kit.label(&recipe.name), recipe.makes),
        takes: Vec::from_iter(recipe.ingredients.iter().map(words)).join(", "),
        is_affordable: times_affordable(&state.items, &recipe.ingredients) > 0,
    };
    Card::Inventory {
        items: item_list(state),
        recipes: (state
            .recipes
            .iter()
            .skip(first_recipe)
            .take(RECIPE_KEYS)
            .map(line))
        .collect(),
        has_more: state.recipes.len() > RECIPE_KEYS,
    }
}
