//! What the player carries, as the hotbar and the inventory show it.

use std::cmp::Reverse;

use hexfall_play::{Items, times_affordable};
use hexfall_sim::Recipe;
use hexfall_world::{BlockRow, Catalog};

use super::hud::{Card, RecipeLine, Slot};
use super::words::{listed, spaced};

/// The blocks that the player can choose from, and the items that they last held.
#[derive(Default)]
pub(super) struct Pack {
    /// In the order in which they became affordable, so that a number key keeps its block.
    blocks: Vec<String>,
    pub(super) selected: usize,
    last_items: Option<Items>,
}

impl Pack {
    /// Follows the inventory, and describes what it has gained since the last call.
    pub(super) fn update(&mut self, catalog: &Catalog, items: &Items) -> Option<String> {
        self.blocks.retain(|name| {
            catalog
                .block_named(name)
                .is_some_and(|block| !block.cost.is_empty())
        });
        let is_new = |name| !self.blocks.contains(name);
        let affordable = catalog
            .rows()
            .blocks
            .iter()
            .filter(|block| times_affordable(items, &block.cost) > 0);
        let mut new: Vec<_> = affordable.filter(|block| is_new(&block.name)).collect();
        // Lights come first, so that a new player holds a torch.
        new.sort_by_key(|block| (Reverse(block.light), block.cost.len()));
        self.blocks
            .extend(new.into_iter().map(|block| block.name.clone()));
        self.selected = self.selected.min(self.blocks.len().saturating_sub(1));

        let before = self.last_items.replace(items.clone())?;
        let gain = |(item, &amount): (&String, &u64)| {
            let gained = amount.saturating_sub(*before.get(item).unwrap_or(&0));
            (gained > 0).then(|| format!("+{gained} {} ({amount})", spaced(item)))
        };
        let gains: Vec<_> = items.iter().filter_map(gain).collect();
        (!gains.is_empty()).then(|| gains.join(", "))
    }

    /// The name of the chosen block.
    pub(super) fn block(&self) -> Option<&str> {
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
        let cost = &catalog.block_named(self.block()?)?.cost;
        let useful = recipes
            .iter()
            .filter(|recipe| cost.iter().any(|stack| stack.item == recipe.name));
        useful.min_by_key(|recipe| items.get(&recipe.name))
    }

    pub(super) fn slots(&self, catalog: &Catalog, items: &Items) -> Vec<Slot> {
        let blocks = self
            .blocks
            .iter()
            .filter_map(|name| catalog.block_named(name));
        let slot = |block: &BlockRow| Slot {
            name: spaced(&block.name),
            color: block.rgb(),
            count: times_affordable(items, &block.cost),
        };
        blocks.map(slot).collect()
    }
}

pub(super) fn item_list(items: &Items) -> Vec<(String, u64)> {
    items
        .iter()
        .map(|(item, &amount)| (spaced(item), amount))
        .collect()
}

pub(super) fn inventory_card(items: &Items, recipes: &[Recipe]) -> Card {
    let line = |recipe: &Recipe| RecipeLine {
        makes: format!("{} ×{}", spaced(&recipe.name), recipe.makes),
        takes: listed(&recipe.ingredients),
        is_affordable: times_affordable(items, &recipe.ingredients) > 0,
    };
    Card::Inventory {
        items: item_list(items),
        recipes: recipes.iter().map(line).collect(),
    }
}
