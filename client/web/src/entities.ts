import type { Link, Stop } from "./link/link.js";
import { Nearby } from "./nearby.js";
import type { Land } from "./wasm/hexfall.js";

/** Keeps a `Land` supplied with the entities round its middle, and has them glide. */
export class Entities {
  private readonly rows: Nearby<"worldEntity">;
  private readonly stopKinds: Stop;
  private hasKinds = false;
  private followedAt = performance.now();

  constructor(
    private readonly land: Land,
    link: Link,
    dimension: number,
  ) {
    this.rows = new Nearby(link, "worldEntity");
    this.stopKinds = link.watch(
      ["worldEntityKind"],
      { column: "dimension", value: dimension },
      ({ worldEntityKind }) => {
        this.hasKinds = worldEntityKind.length > 0;
        land.putEntityKinds(worldEntityKind);
      },
    );
  }

  follow(): void {
    this.rows.watch(this.hasKinds ? this.land.playerChunks() : new Uint32Array());
    const [rows, now] = [this.rows.takeChanged(), performance.now()];
    if (rows) this.land.putEntities(rows);
    this.land.moveEntities((now - this.followedAt) / 1000);
    this.followedAt = now;
  }

  stop(): void {
    this.rows.stop();
    this.stopKinds();
  }
}
