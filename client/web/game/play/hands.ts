import type { Aim, Block, Walker, World } from "hexfall";
import { spaced } from "../dom";
import type { Work } from "./input";

/** The least seconds between two actions, so that a held button digs at a pace one can follow. */
const LEAST_REST = 0.22;

/** The block in hand, and the actions on what the player looks at. */
export class Hands {
  /** In the order in which they became affordable, so that a number key keeps its block. */
  blocks: Block[] = [];
  slot = 0;
  private rest = 0;
  private seen?: { items: unknown; params: unknown };

  constructor(
    private readonly world: World,
    private readonly walker: Walker,
    private readonly refuse: (reason: string) => void,
  ) {}

  get block(): Block | undefined {
    return this.blocks[this.slot];
  }

  /** One action goes at a time: a second would be aimed at a world that is about to change. */
  get isFree(): boolean {
    return this.rest <= 0 && this.walker.isFree;
  }

  choose(slot: number): void {
    if (slot < this.blocks.length) this.slot = slot;
  }

  cycle(by: number): void {
    this.slot = (this.slot + by + this.blocks.length) % Math.max(this.blocks.length, 1);
  }

  update(seconds: number): void {
    this.rest -= seconds;
    this.followItems();
  }

  /** A thing is used once for each press, however long that is held. */
  work(work: Work, aim: Aim | undefined, isPress: boolean): void {
    const isUse = work === "use" || (work === "apply" && aim?.verb !== undefined);
    if (isPress || !isUse) this.follow(this.attempt(isUse ? "use" : work, aim));
  }

  private followItems(): void {
    const [{ items }, { params }] = [this.walker, this.world];
    if (!params || (this.seen?.items === items && this.seen.params === params)) return;
    this.seen = { items, params };
    const placeable = params.blockDefinitions.filter(({ cost }) => cost.length > 0);
    const kept = this.blocks.flatMap((old) => placeable.filter(({ name }) => name === old.name));
    const gained = placeable.filter((block) => !kept.includes(block) && this.walker.canAfford(block.cost) > 0);
    // Lights come first, so that a new player holds a torch.
    this.blocks = [...kept, ...gained.sort((a, b) => b.light - a.light || a.cost.length - b.cost.length)];
    this.slot = Math.max(Math.min(this.slot, this.blocks.length - 1), 0);
  }

  private follow(action: Promise<void>): void {
    this.rest = Math.max(LEAST_REST, 1 / (this.world.params?.rules.actionsPerSecond ?? Infinity));
    action.catch(({ message }: Error) => this.refuse(message));
  }

  private async attempt(work: Work, aim: Aim | undefined): Promise<void> {
    if (!aim) throw new Error("nothing is in reach");
    const { hit, node, entity } = aim;
    if (!aim.isInReach) throw new Error(`the ${spaced(entity ?? node?.name ?? hit.block)} is out of reach; go closer`);
    if (work === "use") return this.walker.use(aim.toUse);
    if (entity !== undefined) throw new Error(`the ${spaced(entity)} is in the way`);
    if (work === "place" || work === "apply") {
      if (!this.block) throw new Error("you have no blocks; dig some");
      return this.walker.place(hit.before, this.block.name);
    }
    if (node?.item !== undefined && work !== "dig") return this.walker.work(aim.toWorkOn);
    if (work === "harvest") throw new Error(`${spaced(hit.block)} cannot be harvested; dig it`);
    return this.walker.work({ tag: "Block", value: hit.voxel });
  }
}
