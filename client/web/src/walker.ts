import type { Link, Stop } from "./link/link.js";
import { type Other, Others } from "./others.js";
import { floorOf } from "./places.js";
import type { Aim, Call, ItemStack, Line, Meter, Place, PlayerRow, Recipe, Target, Triple, Voxel } from "./types.js";
import type { Voxels } from "./voxels.js";
import { Body, type Land, timesAffordable } from "./wasm/hexfall.js";

export type { Other };

/** How the player wants to move in one frame. */
export interface Motion {
  /** Shares of full speed, from -1 to 1. */
  forward?: number;
  right?: number;
  /** 1 swims up, and -1 down. */
  rise?: number;
  /** Radians to the right and up. */
  turn?: number;
  tilt?: number;
}

interface Moved {
  calls: Call[];
  eye: Triple;
  feet: Voxel;
  yaw: number;
  pitch: number;
  isSwimming: boolean;
}

/** The least seconds between two strokes up or down. */
const STROKE_SECONDS = 0.18;

/** The connection's player. Their steps show at once, by the server's own rule, and yield if it refuses them. */
export class Walker {
  /** Their row, `null` if they have none, and `undefined` until that is known. */
  me?: PlayerRow | null;
  /** Where they see from. Until they have arrived, it is where the land is needed. */
  eye: Place = { x: 0, y: 0, z: 0 };
  /** Radians clockwise from north, and above the horizon. */
  yaw = 0;
  pitch = 0;
  /** The voxel of their feet as predicted, once they have arrived. */
  feet?: Voxel;
  isSwimming = false;
  items = new Map<string, number>();
  recipes: Recipe[] = [];
  /** The chat and the game's messages to them, oldest first. */
  lines: Line[] = [];
  /** The bars that the game shows them. */
  meters: Meter[] = [];
  /** The other players who are online and near. */
  others: Other[] = [];
  /** Set this to false while the connection is lost. They can then only look round, until the world has a new one. */
  isLive = true;
  /** Hears why a step was refused. */
  onRefusal?: (refusal: Error) => void;

  private link?: Link;
  private stops: Stop[] = [];
  private crowd?: Others;
  private body?: { prediction: Body; land: Land };
  private steps = { underWay: 0, wasRefused: false };
  private waiting = { calls: 0, since: 0 };
  private sinceStroke = 0;

  constructor(private readonly world: Voxels) {
    this.followLink();
  }

  /** The seconds for which the server has owed an answer and given none. */
  get silence(): number {
    const { calls, since } = this.waiting;
    return calls > 0 && this.link === this.world.link ? (performance.now() - since) / 1000 : 0;
  }

  /** Plays under `name`: from where they were, or else at the start. */
  join(name: string): Promise<void> {
    return this.call({ reducer: "join", args: { name } });
  }

  /** Lives through one frame, and streams the world round them. */
  update(motion: Motion, seconds: number): void {
    this.followLink();
    const { me, world } = this;
    world.isLed = Boolean(me);
    if (me) world.enter(me.dimension);
    if (this.body && (!me || this.body.land !== world.land)) this.leave();
    const { land } = world;
    if (me && land) {
      const feet = { x: me.hexX, y: me.y, z: me.hexZ };
      if (!this.body) this.arrive(land, feet, me.yaw);
      if (this.body) this.move(this.body.prediction, land, feet, motion, seconds);
    }
    this.others = this.crowd?.follow(this.body?.land.playerChunks() ?? new Uint32Array(), seconds) ?? [];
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
    const { body } = this;
    return body && body.land === this.world.land ? (body.prediction.aim(body.land, block) as Aim) : undefined;
  }

  /** How many times over they can pay `cost`. */
  canAfford(cost: ItemStack[]): number {
    return timesAffordable(this.items, cost);
  }

  /** Takes units from a node. The default is as many as the rules allow in one go. */
  harvest(id: number, amount = this.world.params?.rules.harvestPerCall ?? 1): Promise<void> {
    return this.call({ reducer: "harvestResource", args: { resourceId: BigInt(id), amount } });
  }

  dig({ x, y, z }: Voxel): Promise<void> {
    return this.call({ reducer: "dig", args: { x, y, z } });
  }

  place({ x, y, z }: Voxel, block: string): Promise<void> {
    return this.call({ reducer: "placeBlock", args: { x, y, z, block } });
  }

  /** Begins a dig or a harvest that takes time. Finish it with `dig` or `harvest`, once its seconds have passed. */
  startWork(target: Target): Promise<void> {
    return this.call({ reducer: "startWork", args: { target: sendable(target) } });
  }

  use(target: Target): Promise<void> {
    return this.call({ reducer: "useTarget", args: { target: sendable(target) } });
  }

  say(text: string): Promise<void> {
    return this.call({ reducer: "sayInChat", args: { text } });
  }

  /** How many seconds ago a line was said. */
  ageOf({ sentAt }: Line): number {
    return (this.world.link.now() - Number(sentAt.microsSinceUnixEpoch)) / 1e6;
  }

  craft(item: string): Promise<void> {
    return this.call({ reducer: "craft", args: { item } });
  }

  travel(dimension: number): Promise<void> {
    return this.call({ reducer: "enterDimension", args: { dimension } });
  }

  returnToStart(): Promise<void> {
    return this.call({ reducer: "returnToStart", args: {} });
  }

  dispose(): void {
    this.world.isLed = false;
    this.leave();
    this.unwatch();
  }

  private async call(call: Call): Promise<void> {
    const [link, { waiting }] = [this.followLink(), this];
    if (waiting.calls++ === 0) waiting.since = performance.now();
    try {
      await link.call(call);
    } finally {
      waiting.calls--;
      waiting.since = performance.now();
    }
  }

  private followLink(): Link {
    const { link } = this.world;
    if (link === this.link) return link;
    this.unwatch();
    if (link.identity !== this.link?.identity) this.me = undefined;
    this.link = link;
    this.isLive = true;
    this.steps = { underWay: 0, wasRefused: false };
    this.waiting = { calls: 0, since: 0 };
    this.crowd = new Others(link);
    const value = link.identity;
    const heard: { said: Line[]; told: Line[] } = { said: [], told: [] };
    const hear = (lines: Partial<typeof heard>): void => {
      this.lines = Object.values<Line[]>(Object.assign(heard, lines))
        .flat()
        .sort((a, b) => Number(a.id) - Number(b.id));
    };
    this.stops = [
      link.watch(["worldChat"], undefined, ({ worldChat }) => hear({ said: worldChat })),
      link.watch(["worldMessage"], { column: "owner", value }, ({ worldMessage }) => hear({ told: worldMessage })),
      link.watch(
        ["worldMeters"],
        { column: "owner", value },
        ({ worldMeters }) => (this.meters = worldMeters[0]?.meters ?? []),
      ),
      link.watch(["player"], { column: "identity", value }, ({ player }) => (this.me = player[0] ?? null)),
      link.watch(["inventory"], { column: "owner", value }, ({ inventory }) => {
        this.items = new Map(inventory.map(({ item, amount }) => [item, Number(amount)]));
      }),
      link.watch(["recipe"], undefined, ({ recipe }) => {
        this.recipes = recipe.sort((a, b) => a.name.localeCompare(b.name));
      }),
    ];
    return link;
  }

  private unwatch(): void {
    for (const stop of this.stops.splice(0)) stop();
    this.crowd?.dispose();
    this.crowd = undefined;
  }

  private arrive(land: Land, feet: Voxel, yaw: number): void {
    const { x, y, z } = floorOf(feet);
    this.eye = { x, y: y + 1, z };
    this.world.follow(this.eye);
    // A new player's row is all zeros.
    if (this.world.isLoaded(1)) this.body = { prediction: new Body(land, feet, yaw || undefined), land };
  }

  private leave(): void {
    this.body?.prediction.free();
    this.body = this.feet = undefined;
  }

  private move(body: Body, land: Land, feet: Voxel, motion: Motion, seconds: number): void {
    const { forward = 0, right = 0, turn = 0, tilt = 0 } = motion;
    this.sinceStroke += seconds;
    const rise = this.sinceStroke < STROKE_SECONDS ? 0 : Math.sign(motion.rise ?? 0);
    if (rise !== 0) this.sinceStroke = 0;
    const { steps, isLive } = this;
    const server = { feet, isLive, stepsUnderWay: steps.underWay, wasRefused: steps.wasRefused };
    const moved = body.advance(land, { ...server, seconds, forward, right, rise, turn, tilt }) as Moved;
    steps.wasRefused = false;
    const [x, y, z] = moved.eye;
    this.eye = { x, y, z };
    ({ feet: this.feet, yaw: this.yaw, pitch: this.pitch, isSwimming: this.isSwimming } = moved);
    this.world.follow(this.eye);

    for (const call of moved.calls) {
      // A pose that is lost is made good by the next.
      if (call.reducer === "setPose") this.call(call).catch(() => undefined);
      else void this.step(call);
    }
  }

  private async step(call: Call): Promise<void> {
    const { steps } = this;
    steps.underWay++;
    try {
      await this.call(call);
    } catch (refusal) {
      steps.wasRefused = true;
      if (steps === this.steps) this.onRefusal?.(refusal as Error);
    } finally {
      steps.underWay--;
    }
  }
}

function sendable(target: Target): Target {
  return target.tag === "Block" ? target : { tag: target.tag, value: BigInt(target.value) };
}
