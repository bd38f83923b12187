import type { Aim, Block, Walker, World } from "hexfall";
import { spaced } from "../dom";
import type { Work } from "./input";

/** The least seconds between two actions, so that a held button digs at a pace one can follow. */
const LEAST_REST = 0.22;

/** A dig or a harvest that takes time. It goes on by itself for as long as the crosshair stays. */
interface Task {
  target: string;
  seconds: number;
  /** When the server's answer came, so that the time is never too short. */
  since: number;
  finish: () => Promise<void>;
}

/** The block in hand, and the actions on what the player looks at. */
export class Hands {
  /** In the order in which they became affordable, so that a number key keeps its block. */
  blocks: Block[] = [];
  slot = 0;
  private rest = 0;
  private isBusy = false;
  private task?: Task;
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
    return !this.isBusy && !this.task && this.rest <= 0 && this.walker.isLive;
  }

  /** How much of the work under way is done, from 0 to 1. */
  get progress(): number | undefined {
    return this.task && (performance.now() - this.task.since) / 1000 / this.task.seconds;
  }

  choose(slot: number): void {
    if (slot < this.blocks.length) this.slot = slot;
  }

  cycle(by: number): void {
    this.slot = (this.slot + by + this.blocks.length) % Math.max(this.blocks.length, 1);
  }

  update(aim: Aim | undefined, seconds: number): void {
    this.rest -= seconds;
    const { task, progress = 0 } = this;
    if (task && (progress > 1 || task.target !== JSON.stringify(aim?.toWorkOn))) this.task = undefined;
    if (task && progress > 1) this.follow(task.finish());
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
    this.isBusy = true;
    action.catch(({ message }: Error) => this.refuse(message)).finally(() => (this.isBusy = false));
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
    if (node?.item !== undefined && work !== "dig") return this.begin(aim, () => this.walker.harvest(node.id));
    if (work === "harvest") throw new Error(`${spaced(hit.block)} cannot be harvested; dig it`);
    return this.begin(aim, () => this.walker.dig(hit.voxel));
  }

  private async begin({ seconds, toWorkOn }: Aim, finish: () => Promise<void>): Promise<void> {
    if (seconds === 0) return finish();
    await this.walker.startWork(toWorkOn);
    this.task = { target: JSON.stringify(toWorkOn), seconds, since: performance.now(), finish };
  }
}
