import type { Motion } from "../../core.js";
import { isComposing } from "../dom.js";
import type { Input, PanelName, Intent } from "./input.js";

const TURNING = 2.2;
/** A second press of W within this long sprints. */
const DOUBLE_PRESS_MILLISECONDS = 300;

/** Keys go by their place on the keyboard, whatever its layout. */
const HELD: Partial<Record<string, Motion & { intent?: Intent }>> = {
  KeyW: { forward: 1 },
  KeyS: { forward: -1 },
  KeyA: { right: -1 },
  KeyD: { right: 1 },
  Space: { rise: 1 },
  ShiftLeft: { rise: -1 },
  KeyQ: { sprint: 1 },
  ArrowLeft: { turn: -TURNING },
  ArrowRight: { turn: TURNING },
  ArrowUp: { tilt: TURNING / 2 },
  ArrowDown: { tilt: -TURNING / 2 },
  KeyE: { intent: "harvest" },
  KeyF: { intent: "dig" },
  KeyR: { intent: "place" },
  KeyU: { intent: "use" },
};

const PANELS: Partial<Record<string, PanelName>> = { KeyI: "items", KeyM: "map", KeyT: "travel", KeyH: "help" };

export interface Commands {
  /** Opens a panel, or closes it if it is open. With `undefined` it closes any. */
  toggle(panel: PanelName | undefined): void;
  isPanelOpen(): boolean;
  /** Opens the chat, with this much written. */
  chat(start: string): void;
  /** The game's own key with this code. */
  ownKey(code: string): (() => unknown) | undefined;
  choose(slot: number): void;
  cycle(by: number): void;
}

export function listenToKeys(root: HTMLElement, input: Input, commands: Commands, signal: AbortSignal): void {
  let walkedAt = -Infinity;
  const press = (event: KeyboardEvent): void => {
    const { code, target } = event;
    // The rest of the page keeps its keys.
    if (isComposing(event) || !(target === document.body || root.contains(target as Node))) return;
    if (code === "Escape") return commands.toggle(undefined);
    const isTyping = target instanceof HTMLElement && target.matches("input, select, textarea, [contenteditable]");
    const isButton =
      ["Space", "Enter"].includes(code) &&
      target instanceof HTMLButtonElement &&
      target.closest(".panel, .chat, .notice-screen, .overlay");
    if (isTyping || isButton || event.ctrlKey || event.metaKey || event.altKey) return;
    const line = { Enter: "", "/": "/" }[event.key];
    const once = commands.ownKey(code) ?? (line === undefined ? undefined : (): void => commands.chat(line));
    if (once) {
      event.preventDefault();
      return void (event.repeat || once());
    }
    const [held, panel, digit] = [HELD[code], event.key === "?" ? "help" : PANELS[code], /^Digit([1-9])$/.exec(code)];
    if (!held && !panel && !digit) return;
    event.preventDefault();
    if (event.repeat) return;
    const isDouble = code === "KeyW" && event.timeStamp - walkedAt < DOUBLE_PRESS_MILLISECONDS;
    if (code === "KeyW") walkedAt = event.timeStamp;
    if (held) input.hold(code, isDouble ? { ...held, sprint: 1 } : held);
    if (panel) commands.toggle(panel);
    if (digit) commands.choose(Number(digit[1]) - 1);
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", ({ code }) => input.held.delete(code), { signal });
  // A key that is let go in another window is never heard of.
  addEventListener("blur", () => input.held.clear(), { signal });
}
