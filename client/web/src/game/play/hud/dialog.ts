import type { PanelPart, Walker } from "../../../core.js";
import { button, element, refresh } from "../../dom.js";
import type { Attempt, Panel, Subject } from "./panel.js";
import { swatch } from "./slots.js";

const LONGEST_FIELD = 120;
const MOST_MOVED = 2 ** 32 - 1;

/** The panel or the container's window that the game has open. */
export function dialogPanel({ walker }: Subject, attempt: Attempt): Panel {
  const [body, update] = (walker.panel?.isContainer ? containerWindow : ownPanel)(walker, attempt);
  return {
    get title() {
      return walker.panel?.title ?? "";
    },
    body,
    update,
  };
}

function stack(walker: Walker, item: string, before = ""): HTMLElement {
  const thing = walker.describe(item);
  return element("span", { className: "stack" }, swatch(thing), before + thing.label);
}

/** Each button ends a row, and so does a paragraph. An update keeps what is typed, unless it gives that field another value. */
function ownPanel(walker: Walker, attempt: Attempt): [HTMLElement, () => void] {
  const body = element("div", { className: "dialog" });
  const inputs = new Map<string, HTMLInputElement>();
  const build = (parts: PanelPart[]): Node[] => {
    const fields = parts.filter((part) => part.kind === "field");
    const written = (): Record<string, string> =>
      Object.fromEntries(fields.map(({ name }) => [name, inputs.get(name)?.value ?? ""]));
    const rows: HTMLElement[] = [];
    let row: HTMLFormElement | undefined;
    for (const part of parts) {
      if (part.kind === "text") {
        rows.push(element("p", {}, part.text));
        row = undefined;
        continue;
      }
      if (!row) rows.push((row = element("form", { onsubmit: (event) => event.preventDefault() })));
      if (part.kind === "item") row.append(stack(walker, part.item, `${part.amount} `));
      if (part.kind === "field") {
        const input = inputs.get(part.name) ?? element("input", { maxLength: LONGEST_FIELD });
        if (input.defaultValue !== part.value) input.value = input.defaultValue = part.value;
        inputs.set(part.name, Object.assign(input, { ariaLabel: part.label }));
        row.append(element("label", {}, part.label, input));
      }
      if (part.kind === "button") {
        const press = (): void => void attempt(walker.press(part.name, written()));
        row.append(button(part.label, press, { type: "submit", ariaLabel: part.label }));
        row = undefined;
      }
    }
    return rows;
  };
  return [body, () => refresh(body, walker.panel?.parts, () => build(walker.panel?.parts ?? []))];
}

/** A row for each item on either side. None goes while it is open, so that no button moves from under a finger. */
function containerWindow(walker: Walker, attempt: Attempt): [HTMLElement, () => void] {
  const amount = element("input", { type: "number", min: "1", placeholder: "All", ariaLabel: "How many to move" });
  const [list, listed] = [element("div", { className: "transfer" }), new Set<string>()];
  const mover = (verb: "store" | "take", item: string, most: number): HTMLElement => {
    const count = (): number => Math.min(Math.max(Math.floor(Number(amount.value || Infinity)), 1), most, MOST_MOVED);
    const words = verb === "store" ? "Store" : "Take";
    const ariaLabel = `${words} ${walker.describe(item).label}`;
    return button(words, () => void attempt(walker[verb](item, count())), { disabled: most === 0, ariaLabel });
  };
  const update = (): void => {
    const inside = new Map(
      walker.panel?.parts.flatMap((part) => (part.kind === "item" ? [[part.item, part.amount]] : [])),
    );
    for (const item of [...inside.keys(), ...walker.items.keys()]) listed.add(item);
    const rows = [...listed].map((item) => [item, walker.items.get(item) ?? 0, inside.get(item) ?? 0] as const);
    refresh(list, rows, () => [
      ...["", "Yours", "", "", "Inside"].map((heading) => element("small", {}, heading)),
      ...rows.flatMap(([item, own, stored]) => [
        stack(walker, item),
        element("b", {}, String(own)),
        mover("store", item, own),
        mover("take", item, stored),
        element("b", {}, String(stored)),
      ]),
    ]);
  };
  return [element("div", {}, element("label", { className: "setting" }, "How many to move", amount), list), update];
}
