import type { Link, Stop } from "./link/link.js";
import type { Rows } from "./types.js";

/** The rows of one table in some chunks, which change as a player moves. */
export class Nearby<T extends "worldFigure" | "worldEntity"> {
  private readonly chunks = new Map<number, { stop: Stop; rows: Rows[T][] }>();
  private hasChanged = true;

  constructor(
    private readonly link: Link,
    private readonly table: T,
  ) {}

  /** Follows these chunks, and no others. */
  watch(ids: Uint32Array): void {
    for (const [id, { stop }] of this.chunks) {
      if (ids.includes(id)) continue;
      stop();
      this.chunks.delete(id);
      this.hasChanged = true;
    }
    for (const value of ids.filter((id) => !this.chunks.has(id))) {
      const stop = this.link.watch([this.table], { column: "chunkId", value }, (tables) => {
        this.chunks.set(value, { stop, rows: tables[this.table] });
        this.hasChanged = true;
      });
      this.chunks.set(value, { stop, rows: [] });
    }
  }

  /** All the rows, if any has changed since this was last called. */
  takeChanged(): Rows[T][] | undefined {
    if (!this.hasChanged) return undefined;
    this.hasChanged = false;
    return [...this.chunks.values()].flatMap(({ rows }) => rows);
  }

  stop(): void {
    this.watch(new Uint32Array());
  }
}
