import type { Link, Stop } from "./link/link.js";
import type { Place, PlayerRow } from "./types.js";
import { Crowd } from "./wasm/hexfall.js";

/** Another player, where to draw them in this frame. */
export interface Other {
  /** Their identity. */
  id: string;
  name: string;
  feet: Place;
  /** Radians clockwise from north. */
  yaw: number;
}

/** The other players in some chunks, gliding between the places that the server reports. */
export class Others {
  private readonly crowd = new Crowd();
  private readonly chunks = new Map<number, { stop: Stop; rows: PlayerRow[] }>();
  private reported?: { id: string; name: string }[];

  constructor(private readonly link: Link) {}

  /** Follows the players in these chunks, and no others. */
  watch(ids: Uint32Array): void {
    for (const [id, { stop }] of this.chunks) {
      if (ids.includes(id)) continue;
      stop();
      this.chunks.delete(id);
      this.reported = undefined;
    }
    for (const value of ids.filter((id) => !this.chunks.has(id))) {
      const stop = this.link.watch(["player"], { column: "chunkId", value }, ({ player }) => {
        this.chunks.set(value, { stop, rows: player });
        this.reported = undefined;
      });
      this.chunks.set(value, { stop, rows: [] });
    }
  }

  follow(seconds: number): Other[] {
    this.reported ??= this.report();
    const numbers = this.crowd.follow(seconds);
    return this.reported.map((player, place) => {
      const [x = 0, y = 0, z = 0, yaw = 0] = numbers.subarray(4 * place);
      return { ...player, feet: { x, y, z }, yaw };
    });
  }

  dispose(): void {
    this.watch(new Uint32Array());
    this.crowd.free();
  }

  private report(): { id: string; name: string }[] {
    const online = [...this.chunks.values()].flatMap(({ rows }) => rows).filter((row) => row.online);
    const named = online.map((row) => ({ row, id: row.identity?.toHexString() ?? "" }));
    const others = named.filter(({ id }) => id !== this.link.identity);
    this.crowd.report(others.map(({ row, id }) => ({ ...row, id: parseInt(id.slice(-12), 16) })));
    return others.map(({ row, id }) => ({ id, name: row.name }));
  }
}
