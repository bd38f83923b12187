import type { Recipe } from "hexfall";
import { button, element, refresh, spaced } from "../../dom";
import type { Attempt, Panel, Subject } from "./panel";
import { blockButton, fillSlots } from "./slots";

/** A few times, and the most that the server makes in one go. */
const [FEW, MOST] = [4, 64];

/** What the player holds, their hotbar, and every recipe. */
export function itemsPanel(subject: Subject, attempt: Attempt): Panel {
  const { walker, hotbar } = subject;
  const [slots, blocks] = [element("div", { className: "slots" }), element("div", { className: "slots blocks" })];
  const items = element("ul", { className: "items" });
  const recipes = element("ul", { className: "rows" });
  const search = element("input", { type: "search", placeholder: "Find a recipe", ariaLabel: "Find a recipe" });

  const row = ({ name, makes, ingredients }: Recipe, affordable: number): HTMLElement => {
    const takes = ingredients.map(({ item, amount }) => `${amount} ${spaced(item)}`).join(", ");
    const craft = (label: string, times: number, more: string): HTMLElement =>
      button(label, () => void attempt(walker.craft(name, times)), {
        disabled: times === 0 || affordable < times,
        ariaLabel: `Craft ${spaced(name)}${more}`,
      });
    const buttons = [craft("Craft", 1, ""), craft(`×${FEW}`, FEW, `, ${FEW} times`), craft("All", affordable, ", all")];
    return element(
      "li",
      {},
      element("span", {}, `${makes} ${spaced(name)} `, element("small", {}, `from ${takes}`)),
      ...buttons,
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
    const judged = found.map((recipe) => [recipe, Math.min(walker.canAfford(recipe.ingredients), MOST)] as const);
    refresh(recipes, judged, () => judged.map(([recipe, affordable]) => row(recipe, affordable)));
    fillSlots(slots, subject, true);
    const { affordable } = hotbar;
    refresh(blocks, [affordable, held], () =>
      affordable.map((block) =>
        Object.assign(
          blockButton(walker, block, () => hotbar.put(block.name)),
          { ariaLabel: `Put ${spaced(block.name)} there` },
        ),
      ),
    );
    search.hidden = walker.recipes.length <= 8;
  };
  const arranging = [
    element("h3", {}, "Hotbar ", element("small", {}, "Choose a place, and then a block for it")),
    slots,
    blocks,
  ];
  return {
    title: "Items",
    body: element("div", {}, items, element("h3", {}, "Recipes"), search, recipes, ...arranging),
    update,
  };
}
