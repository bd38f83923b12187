import type { Walker, World } from "../../../core.js";
import type { Hotbar } from "../hotbar.js";
import type { Screen } from "../screen.js";

/** A key, which also has a button on the screen and a line in the help. */
export interface Key {
  /** As a `KeyboardEvent` has it, such as `KeyB`. */
  code: string;
  label: string;
  press: () => unknown;
}

/** What is printed on a key. */
export function capOf({ code }: Key): string {
  return code.replace(/^(Key|Digit)/, "");
}

/** What the HUD shows. */
export interface Subject {
  world: World;
  walker: Walker;
  hotbar: Hotbar;
  screen: Screen;
  /** The keys of the page's own, and those of the game's named actions. */
  keys(): Key[];
  account?: () => HTMLElement;
}

/** What the player can open over the view. */
export interface Panel {
  title: string;
  body: HTMLElement;
  /** Brings it up to date, several times a second. */
  update(): void;
}

/** Waits for a call, and tells the player if it is refused. Says whether it was done. */
export type Attempt = (call: Promise<void>) => Promise<boolean>;
