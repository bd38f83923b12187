// The part of the package that draws nothing, and so also runs in Node.js.

import { type Connection, DatabaseLink } from "./link/database.js";
import { type Builds, dialWith, Ferry } from "./link/ferry.js";
import type { Link, Outgoing } from "./link/link.js";
import { load } from "./load.js";
import type { Destination, Entity, Errand, Hit, Light, News, Params, Place, Sky, Voxel, WorldStatus } from "./types.js";
import * as wasm from "./wasm/hexfall.js";

export type { Connection };
export type * from "./link/link.js";
export type * from "./types.js";
export { floorOf, voxelAt } from "./places.js";
export { type Command, type Motion, Walker } from "./walker.js";

const ANY_RADIUS = 255;

/** Whether a refusal will pass by itself, as a rate's does. */
export function isTemporary(refusal: Error): boolean {
  return wasm.isTemporary(refusal.message);
}

/** The blocks and light of one dimension, streamed round a point. */
export class Voxels {
  /** The world's size, blocks and rules. There are none while it has no world. */
  params?: Params;
  /** The status of every dimension's world, once they are known. */
  worlds?: WorldStatus[];
  /** Hears of a subscription that the server refused, and of rows that cannot be read. */
  onError = (error: Error): void => console.error(error);
  /** The connection in use. It is another once the player has gone to another database. */
  connection?: Connection;
  /** Hears of such a connection, and of its loss. */
  onCross?: (connection: Connection) => void;
  onLost?: () => void;
  /** @internal */
  readonly ferry = new Ferry({
    dialled: (identity, refusal) => (this.session?.dialled(identity, refusal), this.tick()),
    connect: (connection) => {
      if (!this.session) return this.ferry.release(connection);
      this.connect(connection).onCross?.(connection);
      // It may have ended while it waited for its turn.
      if (!connection.isActive) this.lose();
    },
  });
  /** @internal It is gone once this is disposed of. */
  session?: wasm.Session = new wasm.Session(Math.random() * Number.MAX_SAFE_INTEGER);
  /** @internal */
  readonly listeners = new Set<(news: News) => void>();
  private link?: Link;
  private lastIdentity = "";

  /** Takes a connection that has its identity. */
  static async open(connection: Connection | Link, dimension = 0): Promise<Voxels> {
    await load();
    return new Voxels(dimension).connect(connection);
  }

  protected constructor(dimension: number) {
    this.enter(dimension);
  }

  get dimension(): number {
    return this.session?.dimension() ?? 0;
  }

  /** The connection's identity, as hexadecimal digits. */
  get identity(): string {
    return this.lastIdentity;
  }

  /** Where a new player's feet go, once the world is planned. */
  get start(): Voxel | undefined {
    const status = this.worlds?.find(({ dimension }) => dimension === this.dimension);
    if (status?.phase !== "ready" && status?.phase !== "generating") return undefined;
    return { x: status.startX, y: status.startY, z: status.startZ };
  }

  /** The world that a new player would be put in, or else the lowest of all. */
  get home(): WorldStatus | undefined {
    return this.session?.home() as WorldStatus | undefined;
  }

  /** The world that the walker is in and all that they may go to, in any of the game's databases. */
  get destinations(): Destination[] {
    return (this.session?.destinations() ?? []) as Destination[];
  }

  /** The entities near the followed place, as they glide. */
  get entities(): Entity[] {
    return (this.session?.entities() ?? []) as Entity[];
  }

  /** The server's sky at this moment. */
  get sky(): Sky {
    return (this.session?.sky() ?? { hour: 0, rain: 0, wind: [0, 0] }) as Sky;
  }

  /** Lets the world follow its walker to the game's other databases, with connections of this `DbConnection`. */
  useBindings(bindings: Builds): this {
    this.ferry.dial = dialWith(bindings, (lost) => lost === this.connection && this.lose());
    return this;
  }

  /** Goes on over a new connection, as after a lost one. What is loaded stays until that one says otherwise. */
  connect(connection: Connection | Link): this {
    this.disconnect();
    this.connection = "send" in connection ? undefined : connection;
    const link = (this.link = "send" in connection ? connection : new DatabaseLink(connection));
    link.onError = (error) => this.onError(error);
    link.onIncoming = (incoming) => {
      for (const one of incoming) this.session?.receive(one);
      this.tick();
    };
    this.session?.connect((this.lastIdentity = link.identity));
    this.tick();
    return this;
  }

  /** Lets go of the connection, as when it has been lost. */
  disconnect(): void {
    this.link?.close();
    const { connection } = this;
    this.link = this.connection = undefined;
    this.ferry.release(connection);
    this.session?.disconnect();
    this.flush();
  }

  /** The milliseconds to wait before the next attempt to connect. They grow until one succeeds. */
  retryPause(): number {
    return this.session?.retryPause() ?? 0;
  }

  /** Leaves this dimension for another, unless it follows a walker. */
  enter(dimension: number): void {
    if (!Number.isInteger(dimension) || dimension < 0 || dimension > 999)
      throw new Error(`${dimension} is no dimension`);
    this.session?.watch(dimension);
  }

  /** Streams the chunks within the world's view radius of a place, unless it follows a walker. Call it often. */
  follow({ x, z }: Place): void {
    this.session?.lookAt(x, z);
    this.tick();
  }

  /** Whether the chunks within `radius` of the followed one are here. The default is all that are seen. */
  isLoaded(radius = ANY_RADIUS): boolean {
    return this.session?.isLoaded(radius) ?? false;
  }

  /** The name of the block in a voxel, if its chunk is here. */
  blockAt(voxel: Voxel): string | undefined {
    return this.session?.blockAt(voxel);
  }

  /** The light in a voxel, if its chunk is here. */
  lightAt(voxel: Voxel): Light | undefined {
    return this.session?.lightAt(voxel) as Light | undefined;
  }

  /** The first block along a ray, such as a `Raycaster`'s. It looks through water. */
  pick({ origin: from, direction: to }: { origin: Place; direction: Place }, range = 200): Hit | undefined {
    return this.session?.pick(Float64Array.of(from.x, from.y, from.z, to.x, to.y, to.z), range) as Hit | undefined;
  }

  /** Ends its subscriptions and frees its memory. The connection stays open. */
  dispose(): void {
    this.disconnect();
    this.session?.free();
    this.session = this.params = undefined;
  }

  /** @internal */
  tick(): void {
    this.session?.tick(performance.now());
    this.flush();
  }

  /** @internal Sends what the session has to say, and passes on what has happened in it. */
  flush(): void {
    for (const message of (this.session?.takeOutgoing() ?? []) as Outgoing[]) this.link?.send(message);
    for (const errand of (this.session?.takeErrands() ?? []) as Errand[]) this.ferry.run(errand, this.connection);
    for (const news of (this.session?.takeEvents() ?? []) as News[]) {
      this.hear(news);
      for (const listener of this.listeners) listener(news);
    }
  }

  private lose(): void {
    this.disconnect();
    this.onLost?.();
  }

  protected hear(news: News): void {
    if (news.kind === "lobby") this.worlds = this.session?.worlds() as WorldStatus[];
    if (news.kind === "world" || news.kind === "revised") this.params = this.session?.params() as Params | undefined;
    if (news.kind === "fault") this.onError(new Error(news.words));
  }
}
