import type {
  Aim,
  ItemStack,
  Line,
  Meter,
  News,
  Other,
  Panel,
  Place,
  Post,
  Recipe,
  Standing,
  Target,
  Thing,
  Voxel,
} from "./types.js";
import type { Voxels } from "./voxels.js";

/** A `hexfall_sim::Command`. */
export type Command =
  | "ReturnToStart"
  | { [K in "Join" | "Craft" | "Say"]: Record<K, string> }["Join" | "Craft" | "Say"]
  | { Close: string }
  | { Press: { panel: string; button: string; fields: [string, string][] } }
  | { Store: ItemStack }
  | { Take: ItemStack }
  | { CraftMany: { item: string; times: number } }
  | { EnterDimension: number }
  | { SetPose: Record<"offset_x" | "offset_z" | "yaw" | "pitch", number> }
  | { Harvest: { resource_id: number; amount: number } }
  | { Dig: Voxel }
  | { Place: { at: Voxel; block: string } }
  | { StartWork: Partial<Record<Target["tag"], Target["value"]>> }
  | { Use: Partial<Record<Target["tag"], Target["value"]>> };

/** How the player wants to move in one frame. */
export interface Motion {
  /** Shares of full speed, from -1 to 1. */
  forward?: number;
  right?: number;
  /** 1 jumps, and -1 sneaks. In water and in flight they go up and down. */
  rise?: number;
  /** 1 sprints. */
  sprint?: number;
  /** Radians to the right and up. */
  turn?: number;
  tilt?: number;
}

interface Condition {
  link: "Down" | "Up" | "Slow" | "Dead";
  standing: Standing;
  isLive: boolean;
  isFree: boolean;
  silence: number;
  work?: number;
  held?: string;
  cooling?: number;
}

const DISPOSED: Condition = {
  link: "Down",
  standing: { kind: "Connecting" },
  isLive: false,
  isFree: false,
  silence: 0,
};

/** The connection's player. What they do shows at once, by the server's own rules, and yields if it refuses. */
export class Walker {
  /** What they are called, once they have joined. */
  name?: string;
  /** Where they see from. Until they have arrived, it is where the land is needed. */
  eye: Place = { x: 0, y: 0, z: 0 };
  /** Radians clockwise from north, and above the horizon. */
  yaw = 0;
  pitch = 0;
  /** The voxel of their feet as predicted, once they have arrived. */
  feet?: Voxel;
  isSwimming = false;
  isFlying = false;
  /** How many times the server has had them elsewhere than was predicted. */
  corrections = 0;
  items = new Map<string, number>();
  recipes: Recipe[] = [];
  /** The chat and the game's messages to them, oldest first. */
  lines: Line[] = [];
  /** The bars that the game shows them. */
  meters: Meter[] = [];
  /** The panel or the container's window that the game has open for them. */
  panel?: Panel;
  /** The game's lines that stay on their screen. */
  notes: string[] = [];
  /** The other players who are online and near. */
  others: Other[] = [];
  /** Hears why the game refused a step, or why they did not get to another database. */
  onRefusal?: (refusal: Error) => void;
  private readonly answers = new Map<number, (refusal?: string) => void>();

  constructor(private readonly world: Voxels) {
    world.listeners.add(this.hear);
    world.session?.followPlayer();
    for (const kind of ["own", "lobby"] as const) this.hear({ kind });
  }

  /** Whether they can act. Set it to false when the connection is lost. They can then only look round, until the world has a new one. */
  get isLive(): boolean {
    return this.condition.isLive;
  }

  set isLive(isLive: boolean) {
    if (!isLive) this.world.disconnect();
  }

  /** Whether they are in the game, or else why not. */
  get standing(): Standing {
    return this.condition.standing;
  }

  /** How the connection is. One that is `Dead` should be given up. */
  get link(): Condition["link"] {
    return this.condition.link;
  }

  /** The seconds for which the server has owed an answer and sent nothing. */
  get silence(): number {
    return this.condition.silence;
  }

  /** Whether they can act, and nothing that they began is under way. */
  get isFree(): boolean {
    return this.condition.isFree;
  }

  /** How much of what `work` began is done, from 0 to 1. */
  get progress(): number | undefined {
    return this.condition.work;
  }

  /** The item or the block in their hand, for as long as they have one. */
  get held(): string | undefined {
    return this.condition.held;
  }

  /** How much of its cool-down has passed, from 0 to 1, until all has. */
  get cooling(): number | undefined {
    return this.condition.cooling;
  }

  /** The names of the blocks and the listed items that they could hold. */
  get holdable(): string[] {
    return this.world.session?.holdable() ?? [];
  }

  /** The name of the player or the entity that an attack would reach. */
  get quarry(): string | undefined {
    return this.world.session?.quarry();
  }

  /** The edges of the regions that the game outlines for them, as far as those are near. */
  get outlines(): Post[] {
    return (this.world.session?.outlines() ?? []) as Post[];
  }

  /** Plays under `name`: from where they were, or else at the start. It takes over from any other tab. */
  join(name: string): Promise<void> {
    return this.act({ Join: name });
  }

  /** Joins whenever that is needed and can be done, and takes over from no other tab. */
  play(name?: string): void {
    this.world.session?.play(name);
  }

  /** Takes the player over from any other tab. */
  playHere(): void {
    this.world.session?.playHere();
  }

  /** Lives through one frame, and streams the world round them. */
  update({ right = 0, forward = 0, rise = 0, sprint = 0, turn = 0, tilt = 0 }: Motion, seconds: number): void {
    this.world.tick();
    const { session } = this.world;
    if (!session) return;
    const body = session.walk(
      Float64Array.of(right, forward, rise, turn, tilt),
      sprint > 0,
      seconds,
    ) as Partial<Walker>;
    Object.assign(this, body, { eye: body.eye ?? this.eye, others: session.others() as Other[] });
    this.world.flush();
  }

  /** Puts a Three.js camera at their eye. */
  aimCamera(camera: {
    position: { copy(place: Place): unknown };
    rotation: { set(x: number, y: number, z: number, order: "YXZ"): unknown };
  }): void {
    camera.position.copy(this.eye);
    camera.rotation.set(this.pitch, -this.yaw, 0, "YXZ");
  }

  /** What they look at, with `block` in hand. */
  aim(block?: string): Aim | undefined {
    return this.world.session?.aim(block) as Aim | undefined;
  }

  /** The edge of the zone or the perimeter that forbids digging at a voxel, or building there. */
  protectedRound(voxel: Voxel, isBuilding: boolean): Post[] {
    return (this.world.session?.protectedRound(voxel, isBuilding) ?? []) as Post[];
  }

  /** The label, the colour and the count of any item or block. */
  describe(name: string): Thing {
    return (this.world.session?.describe(name) ?? { name, label: name, color: 0, count: 0 }) as Thing;
  }

  /** How many times over they can pay `cost`. */
  canAfford(cost: ItemStack[]): number {
    return this.world.session?.timesAffordable(cost) ?? 0;
  }

  /** Takes units from a node. The default is as many as the rules allow in one go. */
  harvest(id: number, amount?: number): Promise<void> {
    return this.act(this.harvesting(id, amount));
  }

  dig(voxel: Voxel): Promise<void> {
    return this.act({ Dig: voxel });
  }

  place(at: Voxel, block: string): Promise<void> {
    return this.act({ Place: { at, block } });
  }

  /** Digs the block or harvests the node that they aim at. If that takes time, it goes on for as long as they do. */
  work(target: Target): Promise<void> {
    return this.act(target.tag === "Block" ? { Dig: target.value } : this.harvesting(Number(target.value)), "work");
  }

  /** Begins a dig or a harvest that takes time. Finish it with `dig` or `harvest`, once its seconds have passed. */
  startWork({ tag, value }: Target): Promise<void> {
    return this.act({ StartWork: { [tag]: value } });
  }

  use({ tag, value }: Target): Promise<void> {
    return this.act({ Use: { [tag]: value } });
  }

  /** Takes an item or a block in hand, or empties that. */
  hold(name?: string): void {
    this.world.session?.hold(name);
  }

  /** This and the next two are aimed at whatever is on the crosshair within range. While cooling down they do nothing. */
  attack(): Promise<void> {
    return this.ask((session) => session.perform("Attack"));
  }

  useItem(): Promise<void> {
    return this.ask((session) => session.perform("UseItem"));
  }

  /** Does one of the game's named actions. */
  perform(action: string): Promise<void> {
    return this.ask((session) => session.perform({ Named: action }));
  }

  /** Presses a button of the open panel, with the text of its fields by their names. */
  press(button: string, fields: Record<string, string> = {}): Promise<void> {
    return this.act({ Press: { panel: this.panel?.name ?? "", button, fields: Object.entries(fields) } });
  }

  closePanel(): Promise<void> {
    return this.act({ Close: this.panel?.name ?? "" });
  }

  /** Moves items into the container whose window is open. */
  store(item: string, amount: number): Promise<void> {
    return this.act({ Store: { item, amount } });
  }

  take(item: string, amount: number): Promise<void> {
    return this.act({ Take: { item, amount } });
  }

  say(text: string): Promise<void> {
    return this.act({ Say: text });
  }

  /** How many seconds ago a line was said. */
  ageOf({ sentAt }: Line): number {
    return ((this.world.session?.now() ?? 0) - Number(sentAt.microsSinceUnixEpoch)) / 1e6;
  }

  /** Follows a recipe so many times, up to 64, or else not at all. */
  craft(item: string, times = 1): Promise<void> {
    return this.act(times === 1 ? { Craft: item } : { CraftMany: { item, times } });
  }

  travel(dimension: number): Promise<void> {
    return this.act({ EnterDimension: dimension });
  }

  returnToStart(): Promise<void> {
    return this.act("ReturnToStart");
  }

  /** Gives a code with which another identity can `adopt` this player, for as long as they stay in this database. */
  async offer(): Promise<string> {
    const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16)).join("");
    const database = this.world.session?.database();
    await this.ask((session) => session.offer(digits));
    return `${database}-${digits}`;
  }

  /** Carries on as the guest who has offered `code`, with the items of both. */
  adopt(code: string): Promise<void> {
    const [database, digits = ""] = code.split("-");
    return this.ask((session) => session.adopt(Number(database), digits));
  }

  dispose(): void {
    this.world.session?.stopPlaying();
    this.world.listeners.delete(this.hear);
    this.feet = undefined;
    for (const answer of this.answers.values()) answer("the walker has been disposed of");
  }

  private get condition(): Condition {
    return (this.world.session?.condition() ?? DISPOSED) as Condition;
  }

  private harvesting(id: number, amount = this.world.params?.rules.harvestPerCall ?? 1): Command {
    return { Harvest: { resource_id: id, amount } };
  }

  private act(command: Command, way: "act" | "work" = "act"): Promise<void> {
    return this.ask((session) => session[way](command));
  }

  private ask(call: (session: NonNullable<Voxels["session"]>) => number | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      if (!this.world.session) throw new Error("the world has been disposed of");
      const ticket = call(this.world.session);
      if (ticket === undefined) return resolve();
      this.answers.set(ticket, (refusal) => (refusal === undefined ? resolve() : reject(new Error(refusal))));
      this.world.flush();
    });
  }

  private readonly hear = (news: News): void => {
    const { session } = this.world;
    if (news.kind === "answer") {
      this.answers.get(news.ticket)?.(news.refusal);
      this.answers.delete(news.ticket);
    }
    if (news.kind === "stepRefused") this.onRefusal?.(new Error(news.words));
    if (!session || (news.kind !== "own" && news.kind !== "lobby")) return;
    if (news.kind === "own") Object.assign(this, session.own());
    else this.recipes = session.recipes() as Recipe[];
    this.lines = session.lines() as Line[];
  };
}
