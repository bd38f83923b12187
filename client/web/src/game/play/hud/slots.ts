import type { Art, Thing } from "../../../core.js";
import { button, css, element, refresh } from "../../dom.js";
import type { Hotbar } from "../hotbar.js";

/** A hexagon in the colour of an item or a block. */
export function swatch(thing: Thing | undefined): HTMLElement {
  const made = element("i", { className: "swatch" });
  made.style.backgroundColor = thing ? css(thing.color) : "";
  made.dataset.thing = thing?.name ?? "";
  return made;
}

/** Puts its icon in the place of each such hexagon, for those that have one. */
export function showIcons(root: HTMLElement, art: Art): void {
  for (const swatch of root.querySelectorAll<HTMLElement>(".swatch")) {
    const icon = art.icon(swatch.dataset.thing ?? "");
    swatch.classList.toggle("pictured", icon !== undefined);
    swatch.style.backgroundImage = icon ? `url("${icon.url}")` : "";
  }
}

/** A button that shows an item or a block, and how many of it the player has. */
export function thingButton(thing: Thing | undefined, choose: () => void, key = ""): HTMLButtonElement {
  const [made, count] = [button("", choose), element("b", {}, thing && String(thing.count))];
  made.append(
    element("span", {}, element("kbd", {}, key), swatch(thing), count),
    element("small", {}, element("bdi", {}, thing?.label)),
  );
  return made;
}

/** Shows the hotbar in `row`: all of its places, or else those up to the last that is in use. */
export function fillSlots(row: HTMLElement, hotbar: Hotbar, isWhole: boolean): void {
  const [things, chosen] = [[...hotbar.things], hotbar.slot];
  while (!isWhole && things.length > chosen + 1 && !things.at(-1)) things.pop();
  const facts = things.map((thing) => thing && [thing.name, thing.label, thing.color, thing.count]);
  refresh(row, [facts, chosen], () =>
    things.map((thing, slot) =>
      Object.assign(
        thingButton(thing, () => hotbar.choose(slot), String(slot + 1)),
        {
          ariaLabel: `Place ${slot + 1}: ${thing?.label ?? "empty"}`,
          ariaPressed: String(slot === chosen),
          tabIndex: isWhole ? 0 : -1,
        },
      ),
    ),
  );
}
