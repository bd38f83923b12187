import type { Thing, Walker, World } from "../../core.js";
import { recall, remember } from "../storage.js";

export const SLOTS = 9;

/** The blocks and items under the number keys. Each keeps its key, from one visit to the next too. */
export class Hotbar {
  /** The place of the one in hand. */
  slot = 0;
  /** What is in each place, if this world has it. */
  things: (Thing | undefined)[] = [];
  /** All that the player could hold. */
  holdable: Thing[] = [];
  private names: string[];
  private seen?: { items: unknown; params: unknown };

  constructor(
    private readonly world: World,
    private readonly walker: Walker,
    private readonly key: string,
  ) {
    const kept = recall<{ names?: unknown[]; slot?: number }>(key);
    this.names = Array.from({ length: SLOTS }, (_, slot) => kept?.names?.[slot]).map((name) =>
      typeof name === "string" ? name : "",
    );
    if (Number.isInteger(kept?.slot)) this.choose(Number(kept?.slot));
  }

  /** The one that is chosen. They may have none left. */
  get chosen(): Thing | undefined {
    return this.things[this.slot];
  }

  choose(slot: number): void {
    this.slot = ((slot % SLOTS) + SLOTS) % SLOTS;
    this.keep();
  }

  /** Chooses the next place that has something, on or back. */
  cycle(by: number): void {
    const places = this.things.map((_, step) => (this.slot + (step + 1) * by + SLOTS * SLOTS) % SLOTS);
    this.choose(places.find((slot) => this.things[slot]) ?? this.slot);
  }

  /** Puts something in the chosen place. If it was in another, the two change places. */
  put(name: string): void {
    this.names = this.names.map((own) => (own === name ? (this.names[this.slot] ?? "") : own));
    this.names[this.slot] = name;
    this.keep();
  }

  /** Gives each thing that the player has come by an empty place, or else that of one that is used up. */
  update(): void {
    const [{ items }, { params }, { seen }] = [this.walker, this.world, this];
    if (!params || (seen?.items === items && seen.params === params)) return;
    const [now, before] = [this.walker.holdable, this.holdable.map(({ name }) => name)];
    [this.seen, this.holdable] = [{ items, params }, now.map((name) => this.walker.describe(name))];
    for (const name of now.filter((name) => !before.includes(name) && !this.names.includes(name))) {
      const [empty, spent] = [
        this.names.indexOf(""),
        this.names.findIndex((own, slot) => slot !== this.slot && !now.includes(own)),
      ];
      const slot = empty < 0 && seen ? spent : empty;
      if (slot >= 0) this.names[slot] = name;
    }
    this.keep();
  }

  private keep(): void {
    const isKnown = ({ name, block }: Thing): unknown =>
      block ?? this.world.params?.items.some((it) => it.name === name);
    this.things = this.names.map((name) => [this.walker.describe(name)].find(isKnown));
    this.walker.hold(this.chosen?.name);
    remember(this.key, { names: this.names, slot: this.slot });
  }
}
