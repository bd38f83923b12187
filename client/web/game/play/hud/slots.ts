import type { Block, Walker } from "hexfall";
import { button, css, element, refresh, spaced } from "../../dom";
import type { Subject } from "./panel";

/** A button that shows a block, and how many of it the player can pay for. */
export function blockButton(walker: Walker, block: Block | undefined, choose: () => void, key = ""): HTMLButtonElement {
  const [made, swatch] = [button("", choose), element("i")];
  swatch.style.background = block ? css(block.color) : "";
  const count = element("b", {}, block && String(walker.canAfford(block.cost)));
  made.append(
    element("span", {}, element("kbd", {}, key), swatch, count),
    element("small", {}, spaced(block?.name ?? "")),
  );
  return made;
}

/** Shows the hotbar in `row`: all of its places, or else those up to the last that is in use. */
export function fillSlots(row: HTMLElement, { hotbar, walker }: Subject, isWhole: boolean): void {
  const { blocks, slot: chosen } = hotbar;
  while (!isWhole && blocks.length > chosen + 1 && !blocks.at(-1)) blocks.pop();
  const facts = blocks.map((block) => block && [block.name, block.color, walker.canAfford(block.cost)]);
  refresh(row, [facts, chosen], () =>
    blocks.map((block, slot) =>
      Object.assign(
        blockButton(walker, block, () => hotbar.choose(slot), String(slot + 1)),
        {
          ariaLabel: `Place ${slot + 1}: ${spaced(block?.name ?? "empty")}`,
          ariaPressed: String(slot === chosen),
          tabIndex: isWhole ? 0 : -1,
        },
      ),
    ),
  );
}
