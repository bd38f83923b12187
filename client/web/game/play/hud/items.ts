import type { Recipe } from "hexfall";
import { button, element, refresh, spaced } from "../../dom";
import type { Attempt, Panel, Subject } from "./panel";

/** What the player holds, and every recipe. */
export function itemsPanel({ walker }: Subject, attempt: Attempt): Panel {
  const items = element("ul", { className: "items" });
  const recipes = element("ul", { className: "rows" });
  const search = element("input", { type: "search", placeholder: "Find a recipe", ariaLabel: "Find a recipe" });

  const row = ({ name, makes, ingredients }: Recipe, isAffordable: boolean): HTMLElement => {
    const takes = ingredients.map(({ item, amount }) => `${amount} ${spaced(item)}`).join(", ");
    const craft = button("Craft", () => void attempt(walker.craft(name)), {
      disabled: !isAffordable,
      ariaLabel: `Craft ${spaced(name)}`,
    });
    return element(
      "li",
      {},
      element("span", {}, `${makes} ${spaced(name)} `, element("small", {}, `from ${takes}`)),
      craft,
    );
  };
  const update = (): void => {
    const held = [...walker.items].sort(([a], [b]) => a.localeCompare(b));
    refresh(items, held, () =>
      held.length === 0
        ? [element("small", {}, "Nothing yet. Harvest or dig.")]
        : held.map(([item, amount]) => element("li", {}, element("b", {}, String(amount)), ` ${spaced(item)}`)),
    );
    const wanted = search.value.trim().toLowerCase();
    const found = walker.recipes.filter(({ name }) => spaced(name).toLowerCase().includes(wanted));
    const judged = found.map((recipe) => [recipe, walker.canAfford(recipe.ingredients) > 0] as const);
    refresh(recipes, judged, () => judged.map(([recipe, isAffordable]) => row(recipe, isAffordable)));
    search.hidden = walker.recipes.length <= 8;
  };
  return { title: "Items", body: element("div", {}, items, element("h3", {}, "Recipes"), search, recipes), update };
}
