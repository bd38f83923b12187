import type { Meter } from "../core.js";

type Child = Node | string | false | undefined;

/** Makes an element. A string among its children is always text. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(label: string, onclick: () => void, more: Partial<HTMLButtonElement> = {}): HTMLButtonElement {
  return element("button", { type: "button", onclick, ...more }, label);
}

/** Sets an element's text, and hides it while it has none. */
export function say(where: HTMLElement, text: string): void {
  if (where.textContent !== text) where.textContent = text;
  if (where.hidden !== !text) where.hidden = !text;
}

const shown = new WeakMap<Element, string>();

/** Builds an element's children again, if `facts` differ from those that it last showed. The focus stays on the control with the same label. */
export function refresh(where: Element, facts: unknown, build: () => Node[]): void {
  const key = JSON.stringify(facts);
  if (shown.get(where) === key) return;
  shown.set(where, key);
  const focused = where.contains(document.activeElement) ? document.activeElement?.ariaLabel : undefined;
  where.replaceChildren(...build());
  const controls = focused ? [...where.querySelectorAll<HTMLElement>("button, input")] : [];
  controls.find(({ ariaLabel }) => ariaLabel === focused)?.focus();
}

/** A name from a definition, as it is read aloud. */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

/** `0xRRGGBB` as a style's colour. */
export function css(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** Whether a key belongs to an input method. Safari says so only by the code. */
export function isComposing({ isComposing, keyCode }: { isComposing: boolean; keyCode: number }): boolean {
  return isComposing || keyCode === 229;
}

export function bar({ name, value, max, color }: Meter): HTMLElement {
  const made = element("progress", { max, value, ariaLabel: name });
  made.style.color = css(color);
  return made;
}
