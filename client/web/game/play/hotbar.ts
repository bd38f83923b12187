import type { Block, Walker, World } from "hexfall";
import { recall, remember } from "../storage";

export const SLOTS = 9;

/** The blocks under the number keys. A block keeps its key, from one visit to the next too. */
export class Hotbar {
  /** The place of the one in hand. */
  slot = 0;
  private names: string[];
  private seen?: { items: unknown; params: unknown; affordable: Set<string> };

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

  /** The block in each place, if this world has it. */
  get blocks(): (Block | undefined)[] {
    return this.names.map((name) => this.placeable.find((block) => block.name === name));
  }

  /** The one in hand. */
  get block(): Block | undefined {
    return this.placeable.find(({ name }) => name === this.names[this.slot]);
  }

  /** All that the player can pay for. Lights come first, so that a new player holds a torch. */
  get affordable(): Block[] {
    const all = this.placeable.filter(({ cost }) => this.walker.canAfford(cost) > 0);
    return all.sort((a, b) => b.light - a.light || a.cost.length - b.cost.length);
  }

  choose(slot: number): void {
    this.slot = ((slot % SLOTS) + SLOTS) % SLOTS;
    this.keep();
  }

  /** Chooses the next place that has a block, on or back. */
  cycle(by: number): void {
    const { blocks } = this;
    const places = blocks.map((_, step) => (this.slot + (step + 1) * by + SLOTS * SLOTS) % SLOTS);
    this.choose(places.find((slot) => blocks[slot]) ?? this.slot);
  }

  /** Puts a block in the chosen place. If it was in another, the two change places. */
  put(name: string): void {
    this.names = this.names.map((own) => (own === name ? (this.names[this.slot] ?? "") : own));
    this.names[this.slot] = name;
    this.keep();
  }

  /** Gives each block that the player has come by an empty place, or else that of one that is used up. */
  update(): void {
    const [{ items }, { params }, { seen }] = [this.walker, this.world, this];
    if (!params || (seen?.items === items && seen.params === params)) return;
    const affordable = new Set(this.affordable.map(({ name }) => name));
    this.seen = { items, params, affordable };
    for (const name of [...affordable].filter((name) => !seen?.affordable.has(name) && !this.names.includes(name))) {
      const [empty, spent] = [
        this.names.indexOf(""),
        this.names.findIndex((own, slot) => slot !== this.slot && !affordable.has(own)),
      ];
      const slot = empty < 0 && seen ? spent : empty;
      if (slot >= 0) this.names[slot] = name;
    }
    this.keep();
  }

  private get placeable(): Block[] {
    return this.world.params?.blockDefinitions.filter(({ cost }) => cost.length > 0) ?? [];
  }

  private keep(): void {
    remember(this.key, { names: this.names, slot: this.slot });
  }
}
