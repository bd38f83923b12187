import { DataTexture, RepeatWrapping } from "three";
import type { Tops } from "../meshing/messages.js";

const CHUNK = 32;
/** Wider than the land that the worker gives from above. */
const SIDE = 24 * CHUNK;

/** The land from above, a texel to a cell. It wraps round, so only what is near the camera is true. */
export class Overhead {
  /** @internal */
  readonly texture = new DataTexture(new Uint8Array(4 * SIDE * SIDE), SIDE, SIDE);
  private readonly texels = this.texture.image.data as Uint8Array;
  private readonly view = new DataView(this.texels.buffer);

  constructor() {
    this.texture.wrapS = this.texture.wrapT = RepeatWrapping;
    this.texture.needsUpdate = true;
  }

  /** The colour of a cell's top, as `0xRRGGBB`. Cells go by their column and row. */
  colorAt(col: number, row: number): number {
    return this.view.getUint32(place(col, row)) >>> 8;
  }

  /** A cell's voxels above the sea, plus 1, and 255 at most. It is 0 where nothing is known. */
  heightAt(col: number, row: number): number {
    return this.view.getUint8(place(col, row) + 3);
  }

  /** @internal */
  put({ x, z, texels }: Tops): void {
    for (let row = 0; row < CHUNK; row++) {
      const start = place(x * CHUNK, z * CHUNK + row);
      this.texels.fill(0, start, start + 4 * CHUNK);
      this.texels.set(texels.subarray(4 * CHUNK * row, 4 * CHUNK * (row + 1)), start);
    }
    this.texture.needsUpdate = true;
  }

  /** @internal */
  clear(): void {
    this.texels.fill(0);
    this.texture.needsUpdate = true;
  }

  /** @internal */
  dispose(): void {
    this.texture.dispose();
  }
}

function place(col: number, row: number): number {
  const wrapped = (value: number): number => ((value % SIDE) + SIDE) % SIDE;
  return 4 * (wrapped(row) * SIDE + wrapped(col));
}
