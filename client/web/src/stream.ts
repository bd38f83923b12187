import type { Link, Stop } from "./link/link.js";
import type { Tables, TerrainRow } from "./types.js";
import type { Land } from "./wasm/hexfall.js";

const CHUNK_TABLES = ["chunkLight", "worldUnderground", "resourceNode", "sectionLight", "sectionEdit"] as const;
export type ChunkRows = Tables<(typeof CHUNK_TABLES)[number]>;

/** So many subscriptions wait for their rows at once, so that the nearest land and a step's answer come first. */
const MOST_UNDER_WAY = 8;
/** The server makes a player's chunks unasked. Any that are missing for this long are requested. */
const PATIENCE_MILLISECONDS = 2000;
const LONGEST_REQUEST = 81;
/** Far land is kept this many cells beyond where it is wanted, so that pacing a border reloads nothing. */
const SLACK = 32;
const ANY_RADIUS = 255;

/** Hears of the rows that a stream takes in. `undefined` means that they are gone. */
export interface Listener {
  terrain(id: number, terrain: TerrainRow | undefined): void;
  rows(id: number, rows: ChunkRows | undefined): void;
}

/** One subscription, and what it last gave. */
interface Feed<T> {
  stop?: Stop;
  isUnderWay?: boolean;
  value?: T;
}

/** Keeps a `Land` supplied with the chunks round a point: the near ones whole, and the terrain of the far ones. */
export class Stream {
  /** The chunk in the middle. */
  centre = 0;
  private distance = 0;
  private readonly terrains = new Map<number, Feed<TerrainRow>>();
  private readonly chunks = new Map<number, Feed<ChunkRows>>();
  /** The terrain that the land holds, for each chunk that it has whole. */
  private readonly held = new Map<number, TerrainRow>();
  private queue: (() => void)[] = [];
  private underWay = 0;
  private missingSince = new Map<number, number>();

  constructor(
    private readonly land: Land,
    private link: Link,
    private readonly listener: Listener,
  ) {}

  /** Whether every chunk within `radius` of the middle one is here. */
  has(radius = ANY_RADIUS): boolean {
    return this.centre > 0 && this.land.near(radius).every((id) => this.held.has(id));
  }

  /** Whether every subscription has had its rows. */
  get isQuiet(): boolean {
    return this.underWay + this.queue.length === 0;
  }

  follow(x: number, z: number, distance: number): void {
    const centre = this.land.follow(x, z);
    if (centre !== this.centre || distance !== this.distance) {
      [this.centre, this.distance] = [centre, distance];
      this.plan();
    }
    this.requestMissing();
  }

  /** Goes on over another link. What is held stays until that one says otherwise. */
  relink(link: Link): void {
    this.stop();
    this.link = link;
    this.plan();
  }

  /** Chooses the chunks afresh, as when the view radius has changed. */
  plan(): void {
    if (this.centre === 0) return;
    for (const id of this.chunks.keys()) if (!this.land.keeps(id)) this.drop(this.chunks, id);
    const kept = new Set(this.land.within(this.distance + SLACK));
    for (const id of this.terrains.keys()) if (!kept.has(id) && !this.chunks.has(id)) this.drop(this.terrains, id);

    const near = new Set([...this.land.near(ANY_RADIUS), ...this.chunks.keys()]);
    const far = new Set([...this.land.within(this.distance), ...this.terrains.keys()]);
    this.queue = [
      ...[...near].flatMap((id) => [() => this.watchTerrain(id), () => this.watchRows(id)]),
      ...[...far].map((id) => () => this.watchTerrain(id)),
    ];
    this.pump();
  }

  stop(): void {
    this.queue = [];
    for (const feed of [...this.terrains.values(), ...this.chunks.values()]) this.end(feed);
  }

  private pump(): void {
    while (this.underWay < MOST_UNDER_WAY && this.queue.length > 0) this.queue.shift()?.();
  }

  private watchTerrain(id: number): void {
    this.start(this.terrains, id, (take) =>
      this.link.watch(["terrainChunk"], { column: "chunkId", value: id }, ({ terrainChunk: [terrain] }) => {
        this.listener.terrain(id, terrain);
        take(terrain);
      }),
    );
  }

  private watchRows(id: number): void {
    this.start(this.chunks, id, (take) =>
      this.link.watch(CHUNK_TABLES, { column: "chunkId", value: id }, (rows) =>
        take(rows.chunkLight.length > 0 ? rows : undefined),
      ),
    );
  }

  private start<T>(feeds: Map<number, Feed<T>>, id: number, watch: (take: (value?: T) => void) => Stop): void {
    const feed = feeds.get(id) ?? {};
    if (feed.stop) return;
    feeds.set(id, feed);
    feed.isUnderWay = true;
    this.underWay++;
    feed.stop = watch((value) => {
      this.arrive(feed);
      feed.value = value;
      this.deliver(id);
      this.pump();
    });
  }

  private arrive(feed: Feed<unknown>): void {
    if (feed.isUnderWay) this.underWay--;
    feed.isUnderWay = false;
  }

  private end(feed: Feed<unknown>): void {
    this.arrive(feed);
    feed.stop?.();
    feed.stop = undefined;
  }

  private drop(feeds: Map<number, Feed<unknown>>, id: number): void {
    this.end(feeds.get(id) ?? {});
    feeds.delete(id);
    this.deliver(id);
    if (feeds === this.terrains) this.listener.terrain(id, undefined);
  }

  private deliver(id: number): void {
    const [terrain, rows] = [this.terrains.get(id)?.value, this.chunks.get(id)?.value];
    if (terrain && rows && this.land.put(id, this.held.get(id) === terrain ? undefined : terrain, rows)) {
      this.held.set(id, terrain);
      this.listener.rows(id, rows);
    } else if (this.held.delete(id)) {
      this.land.remove(id);
      this.listener.rows(id, undefined);
    }
  }

  private requestMissing(): void {
    if (this.held.size === this.chunks.size) return this.missingSince.clear();
    const now = performance.now();
    const missing = [...this.chunks].filter(([, feed]) => feed.stop && !feed.isUnderWay && !feed.value);
    this.missingSince = new Map(missing.map(([id]) => [id, this.missingSince.get(id) ?? now]));
    if ([...this.missingSince.values()].every((since) => now - since < PATIENCE_MILLISECONDS)) return;
    const chunkIds = missing.slice(0, LONGEST_REQUEST).map(([id]) => BigInt(id));
    this.missingSince.clear();
    // A refusal is a rate or a world that is not ready, and the next request meets it afresh.
    this.link.call({ reducer: "requestChunks", args: { chunkIds } }).catch(() => undefined);
  }
}
