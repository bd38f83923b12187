// The part of the package that draws nothing, and so also runs in Node.js.

import { Entities } from "./entities.js";
import type { Connection } from "./link/connection.js";
import { DatabaseLink } from "./link/database.js";
import type { Link, Stop } from "./link/link.js";
import { load } from "./load.js";
import { type Listener, Stream } from "./stream.js";
import type { Entity, Hit, Light, Params, Place, Voxel, WeatherRow, WorldStatus } from "./types.js";
import * as wasm from "./wasm/hexfall.js";

export type { Connection, Link };
export type { Where } from "./link/link.js";
export type * from "./types.js";
export { floorOf, voxelAt } from "./places.js";
export { type Motion, type Other, Walker } from "./walker.js";

/** The hour, from 0 up to 24; the rain, from 0 to 1; and the wind toward the east and the south, from -1 to 1. */
export interface Sky {
  hour: number;
  rain: number;
  wind: [number, number];
}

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
  /** @internal */
  land?: wasm.Land;
  /** @internal */
  link!: Link;
  /** @internal Whether a walker says where to stream. */
  isLed = false;
  protected stream?: Stream;
  private feed?: Entities;
  private current: number;
  private lastFault?: string;
  private weather?: WeatherRow;
  private stops: Stop[] = [];

  /** Takes a connection that has its identity. */
  static async open(connection: Connection | Link, dimension = 0): Promise<Voxels> {
    await load();
    return new Voxels(dimension).connect(connection);
  }

  protected constructor(dimension: number) {
    this.current = checked(dimension);
  }

  get dimension(): number {
    return this.current;
  }

  /** The connection's identity, as hexadecimal digits. */
  get identity(): string {
    return this.link.identity;
  }

  /** Where a new player's feet go, once the world is planned. */
  get start(): Voxel | undefined {
    const status = this.worlds?.find(({ dimension }) => dimension === this.current);
    if (status?.phase !== "ready" && status?.phase !== "generating") return undefined;
    return { x: status.startX, y: status.startY, z: status.startZ };
  }

  /** The entities near the followed place, as they glide. */
  get entities(): Entity[] {
    return (this.land?.shownEntities() ?? []) as Entity[];
  }

  /** The server's sky at this moment. */
  get sky(): Sky {
    if (!this.weather) return { hour: 9, rain: 0, wind: [0, 0] };
    const { dayStartedAt, daySeconds, rainStrength, windX, windZ } = this.weather;
    const hour = wasm.hourAt(BigInt(dayStartedAt.microsSinceUnixEpoch), daySeconds, this.link.now());
    return { hour, rain: rainStrength, wind: [windX, windZ] };
  }

  /** Goes on over a new connection, as after a lost one. What is loaded stays until that one says otherwise. */
  connect(connection: Connection | Link): this {
    const old = this.link as Link | undefined;
    this.link = "watch" in connection ? connection : new DatabaseLink(connection);
    this.link.onError = (error) => this.onError(error);
    old?.close();
    this.link.watch(["worldStatus"], undefined, ({ worldStatus }) => {
      this.worlds = worldStatus.sort((a, b) => a.dimension - b.dimension);
    });
    this.watchDimension();
    this.stream?.relink(this.link);
    this.feed = this.land && new Entities(this.land, this.link, this.current);
    return this;
  }

  /** Leaves this dimension for another. */
  enter(dimension: number): void {
    if (dimension === this.current) return;
    this.current = checked(dimension);
    this.take(undefined);
    this.watchDimension();
  }

  /** Streams the chunks within the world's view radius of a place. Call it often. */
  follow({ x, z }: Place): void {
    this.stream?.follow(x, z, this.sight());
    this.feed?.follow();
    try {
      this.land?.decode();
    } catch (error) {
      if (String(error) !== this.lastFault) this.onError(error as Error);
      this.lastFault = String(error);
    }
  }

  /** Whether the chunks within `radius` of the followed one are here. The default is all that are streamed whole. */
  isLoaded(radius?: number): boolean {
    return this.stream?.has(radius) ?? false;
  }

  /** The name of the block in a voxel, if its chunk is here. */
  blockAt(voxel: Voxel): string | undefined {
    return this.land?.blockAt(voxel);
  }

  /** The stored light in a voxel, if its chunk is here. */
  lightAt(voxel: Voxel): Light | undefined {
    return this.land?.lightAt(voxel) as Light | undefined;
  }

  /** The first block along a ray, such as a `Raycaster`'s. It looks through water. */
  pick({ origin: from, direction: to }: { origin: Place; direction: Place }, range = 200): Hit | undefined {
    return this.land?.pick(Float64Array.of(from.x, from.y, from.z, to.x, to.y, to.z), range) as Hit | undefined;
  }

  /** Ends its subscriptions and frees its memory. The connection stays open. */
  dispose(): void {
    this.link.close();
    this.take(undefined);
  }

  /** How many cells out terrain alone is streamed. */
  protected sight(): number {
    return 0;
  }

  /** Gives the listener for a world that has begun, or with `undefined` hears that there is none. */
  protected begin(params: Params | undefined): Listener | undefined {
    return params && { terrain: () => undefined, rows: () => undefined };
  }

  /** Hears that the same world has new colours, blocks or rules. */
  protected revise(params: Params): void {
    this.land?.revise(params);
    this.stream?.plan();
  }

  private watchDimension(): void {
    for (const stop of this.stops) stop();
    const value = this.current;
    this.stops = [
      this.link.watch(["worldGenParams"], { column: "id", value }, (rows) => this.take(rows.worldGenParams[0])),
      this.link.watch(["weather"], { column: "dimension", value }, (rows) => ([this.weather] = rows.weather)),
    ];
  }

  private take(params: Params | undefined): void {
    const old = this.params;
    const same = (...keys: (keyof Params)[]): boolean => keys.every((key) => old?.[key] === params?.[key]);
    this.params = params;
    try {
      if (params && same("id", "seed", "widthChunks", "heightChunks")) {
        // A world that was made again while the connection was lost has the same revision.
        if (old !== params && describe(old) !== describe(params)) this.revise(params);
        return;
      }
      this.stream?.stop();
      this.feed?.stop();
      this.land?.free();
      this.land = this.stream = this.feed = undefined;
      this.land = params && new wasm.Land(params);
      const listener = this.begin(params);
      this.stream = this.land && listener && new Stream(this.land, this.link, listener);
      this.feed = this.land && new Entities(this.land, this.link, this.current);
    } catch (error) {
      this.onError(error as Error);
    }
  }
}

function describe(params: Params | undefined): string {
  return JSON.stringify({ ...params, seed: undefined });
}

function checked(dimension: number): number {
  if (!Number.isInteger(dimension) || dimension < 0) throw new Error(`${dimension} is no dimension`);
  return dimension;
}
