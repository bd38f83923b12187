import type { Recipe } from "../../../core.js";
import { button, element, refresh } from "../../dom.js";
import type { Attempt, Panel, Subject } from "./panel.js";
import { thingButton, fillSlots } from "./slots.js";

/** A few times, and the most that the server makes in one go. */
const [FEW, MOST] = [4, 64];

/** What the player holds, their hotbar, and every recipe. */
export function itemsPanel(subject: Subject, attempt: Attempt): Panel {
  const { walker, hotbar } = subject;
  const label = (item: string): string => walker.describe(item).label;
  const [slots, blocks] = [element("div", { className: "slots" }), element("div", { className: "slots blocks" })];
  const items = element("ul", { className: "items" });
  const recipes = element("ul", { className: "rows" });
  const search = element("input", { type: "search", placeholder: "Find a recipe", ariaLabel: "Find a recipe" });

  const row = ({ name, makes, ingredients }: Recipe, affordable: number): HTMLElement => {
    const takes = ingredients.map(({ item, amount }) => `${amount} ${label(item)}`).join(", ");
    const craft = (words: string, times: number, more: string): HTMLElement =>
      button(words, () => void attempt(walker.craft(name, times)), {
        disabled: times === 0 || affordable < times,
        ariaLabel: `Craft ${label(name)}${more}`,
      });
    const buttons = [craft("Craft", 1, ""), craft(`×${FEW}`, FEW, `, ${FEW} times`), craft("All", affordable, ", all")];
    return element(
      "li",
      {},
      element("span", {}, `${makes} ${label(name)} `, element("small", {}, `from ${takes}`)),
      ...buttons,
    );
  };
  const update = (): void => {
    const held = [...walker.items].sort(([a], [b]) => a.localeCompare(b));
    refresh(items, held, () =>
      held.length === 0
        ? [element("small", {}, "Nothing yet. Harvest or dig.")]
        : held.map(([item, amount]) => element("li", {}, element("b", {}, String(amount)), ` ${label(item)}`)),
    );
    const wanted = search.value.trim().toLowerCase();
    const found = walker.recipes.filter(({ name }) => label(name).toLowerCase().includes(wanted));
    const judged = found.map((recipe) => [recipe, Math.min(walker.canAfford(recipe.ingredients), MOST)] as const);
    refresh(recipes, judged, () => judged.map(([recipe, affordable]) => row(recipe, affordable)));
    fillSlots(slots, hotbar, true);
    refresh(blocks, hotbar.holdable, () =>
      hotbar.holdable.map((thing) =>
        Object.assign(
          thingButton(thing, () => hotbar.put(thing.name)),
          { ariaLabel: `Put ${thing.label} there` },
        ),
      ),
    );
    search.hidden = walker.recipes.length <= 8;
  };
  const arranging = [
    element("h3", {}, "Hotbar ", element("small", {}, "Choose a place, and then what goes in it")),
    slots,
    blocks,
  ];
  return {
    title: "Items",
    body: element("div", {}, items, element("h3", {}, "Recipes"), search, recipes, ...arranging),
    update,
  };
}
