import type { Aim, Post, Walker, World } from "../../core.js";
import { spaced } from "../dom.js";
import type { Hotbar } from "./hotbar.js";
import type { Intent } from "./input.js";

/** The least seconds between two actions, so that a held button digs at a pace one can follow. */
const LEAST_REST = 0.22;

/** What an action makes known. */
interface Feedback {
  /** With the edge of any zone or perimeter that is the cause. */
  refuse(reason: string, edge: Post[]): void;
  /** With what it digs or harvests, if it does. */
  swing(struck?: Aim): void;
}

/** The actions on what the player looks at. */
export class Interactor {
  private rest = 0;
  /** Whether the latest press was an attack. One that is held to dig strikes nobody who passes. */
  private isFighting = false;

  constructor(
    private readonly world: World,
    private readonly walker: Walker,
    private readonly hotbar: Hotbar,
    private readonly feedback: Feedback,
  ) {}

  /** One action goes at a time: a second would be aimed at a world that is about to change. */
  get isFree(): boolean {
    return this.rest <= 0 && this.walker.isFree;
  }

  update(seconds: number): void {
    this.rest -= seconds;
  }

  /** A thing is used once for each press, however long that is held. */
  act(intent: Intent, aim: Aim | undefined, hasQuarry: boolean, isPress: boolean): void {
    const isUse = intent === "use" || (intent === "apply" && aim?.verb !== undefined);
    const isBuilding = !isUse && (intent === "place" || intent === "apply");
    const isItem = isBuilding && this.hotbar.chosen?.verb !== undefined;
    if ((isUse || isItem) && !isPress) return;
    if (isPress) this.isFighting = hasQuarry && (intent === "take" || intent === "dig");
    if ((isItem || this.isFighting) && this.walker.cooling !== undefined) return;
    this.rest = Math.max(LEAST_REST, 1 / (this.world.params?.rules.actionsPerSecond ?? Infinity));
    if (isItem || this.isFighting) {
      this.feedback.swing();
      const done = isItem ? this.walker.useItem() : this.walker.attack();
      return void done.catch(({ message }: Error) => this.feedback.refuse(message, []));
    }
    this.feedback.swing(isUse || isBuilding || !aim?.isInReach ? undefined : aim);
    this.attempt(isUse ? "use" : isBuilding ? "place" : intent, aim).catch(({ message }: Error) => {
      const at = isBuilding ? aim?.hit.before : aim?.canDig || aim?.node?.item || isUse ? undefined : aim?.hit.voxel;
      this.feedback.refuse(message, at ? this.walker.protectedRound(at, isBuilding) : []);
    });
  }

  private async attempt(intent: Intent, aim: Aim | undefined): Promise<void> {
    if (!aim) throw new Error("nothing is in reach");
    const [{ hit, node, entity }, { chosen }] = [aim, this.hotbar];
    if (!aim.isInReach) throw new Error(`the ${spaced(entity ?? node?.name ?? hit.block)} is out of reach; go closer`);
    if (intent === "use") return this.walker.use(aim.toUse);
    if (entity !== undefined) throw new Error(`the ${spaced(entity)} is in the way`);
    if (intent === "place") {
      if (!chosen?.block) throw new Error("you hold no block; choose one, or dig some");
      return this.walker.place(hit.before, chosen.name);
    }
    if (node?.item !== undefined && intent !== "dig") return this.walker.work(aim.toWorkOn);
    if (intent === "harvest") throw new Error(`${spaced(hit.block)} cannot be harvested; dig it`);
    return this.walker.work({ tag: "Block", value: hit.voxel });
  }
}
