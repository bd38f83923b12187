import type { Walker, World } from "hexfall";
import type { Hotbar } from "../hotbar";
import type { Screen } from "../screen";

/** What the HUD shows. */
export interface Subject {
  world: World;
  walker: Walker;
  hotbar: Hotbar;
  screen: Screen;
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
