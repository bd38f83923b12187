import type { Link } from "./link/link.js";
import { Nearby } from "./nearby.js";
import type { FigureRow, Place } from "./types.js";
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
  private readonly players: Nearby<"worldFigure">;
  private reported: { id: string; name: string }[] = [];

  constructor(private readonly link: Link) {
    this.players = new Nearby(link, "worldFigure");
  }

  /** Follows the players in these chunks for `seconds`. */
  follow(chunks: Uint32Array, seconds: number): Other[] {
    this.players.watch(chunks);
    const rows = this.players.takeChanged();
    if (rows) this.reported = this.report(rows);
    const numbers = this.crowd.follow(seconds);
    return this.reported.map((player, place) => {
      const [x = 0, y = 0, z = 0, yaw = 0] = numbers.subarray(4 * place);
      return { ...player, feet: { x, y, z }, yaw };
    });
  }

  dispose(): void {
    this.players.stop();
    this.crowd.free();
  }

  private report(rows: FigureRow[]): { id: string; name: string }[] {
    const named = rows.map((row) => ({ row, id: row.identity.toHexString() }));
    const others = named.filter(({ id }) => id !== this.link.identity);
    this.crowd.report(others.map(({ row, id }) => ({ ...row, id: parseInt(id.slice(-12), 16) })));
    return others.map(({ row, id }) => ({ id, name: row.name }));
  }
}
