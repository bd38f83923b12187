// Any voxel's block and light, worked out from the subscribed rows as docs/light.md says.

import type { RemoteTables, ResourceNode, TerrainChunk, WorldGenParams } from "./bindings";
import { decodeEdits, decodeLight } from "./formats";

/** One entry of `hexfall inspect --json`. */
export interface Voxel {
  x: number;
  y: number;
  z: number;
  block: string;
  sunlight: number;
  block_light: number;
}

const OPEN_SKY = 0xf0;

export function chunkId(dimension: number, chunkX: number, chunkZ: number): bigint {
  return BigInt(dimension * 1_000_000 + chunkZ * 1000 + chunkX + 1);
}

/** The chunk that holds an axial cell, and the cell's index in it. */
export function locate(x: number, z: number): { chunkX: number; chunkZ: number; cell: number } {
  const col = x + (z >> 1);
  return { chunkX: col >> 5, chunkZ: z >> 5, cell: (z & 31) * 32 + (col & 31) };
}

/** A snapshot of the subscribed chunks, which must all lie in one dimension. Make another when the rows change. */
export class World {
  private readonly light = new Map<string, Uint8Array>();
  private readonly edits = new Map<string, Map<number, number>>();
  private readonly structures = new Map<string, number>();
  private readonly shapes = new Map<string, number>();

  constructor(
    private readonly db: RemoteTables,
    private readonly params: WorldGenParams,
  ) {
    for (const row of db.sectionLight.iter())
      this.light.set(`${row.chunkId},${row.sectionY}`, decodeLight(row.data));
    for (const row of db.sectionEdit.iter())
      this.edits.set(`${row.chunkId},${row.sectionY}`, decodeEdits(row.data));
    const standing = [...db.resourceNode.iter()].filter((node) => !node.isDepleted);
    for (const node of standing.sort((a, b) => Number(a.id - b.id))) this.addShape(node);
  }

  /** The voxel at axial `x` and `z`, or nothing if its chunk is not here. */
  voxel(x: number, y: number, z: number): Voxel | undefined {
    const { chunkX, chunkZ, cell } = locate(x, z);
    const id = chunkId(this.params.id, chunkX, chunkZ);
    const chunk = this.db.terrainChunk.chunkId.find(id);
    const skySection = this.db.chunkLight.chunkId.find(id)?.skySection;
    if (!chunk || skySection === undefined) return undefined;

    const section = `${id},${y >> 5}`;
    const index = (y & 31) * 1024 + cell;
    const block =
      this.edits.get(section)?.get(index) ??
      this.structures.get(`${x},${y},${z}`) ??
      this.ground(chunk, cell, y) ??
      this.shapes.get(`${x},${y},${z}`);
    const name = block !== undefined ? this.block(block).name : y < chunk.waterLevel[cell]! ? "water" : "air";
    const light = this.light.get(section)?.[index] ?? (y >> 5 >= skySection ? OPEN_SKY : 0);
    return { x, y, z, block: name, sunlight: light >> 4, block_light: light & 15 };
  }

  private block(id: number): { name: string; opacity: number } {
    return this.params.blockDefinitions.find((block) => block.id === id)!;
  }

  private ground(chunk: TerrainChunk, cell: number, y: number): number | undefined {
    const elevation = chunk.elevation[cell]!;
    if (y >= elevation) return undefined;
    const biome = this.params.biomeDefinitions.find(({ id }) => id === chunk.biomeId[cell])!;
    const isWet = chunk.waterLevel[cell]! > elevation;
    let floor = elevation;
    for (const { block, depth, wet, dry, minElevation, maxElevation } of biome.strata) {
      if (!(isWet ? wet : dry) || elevation < minElevation || elevation > maxElevation) continue;
      floor -= depth;
      if (y >= floor) return block;
    }
    return biome.baseBlock;
  }

  /** Nodes come in order of id, so between equally opaque blocks the first stays. */
  private addShape(node: ResourceNode): void {
    const kind = this.params.resourceDefinitions.find(({ id }) => id === node.resourceDefId)!;
    const voxels = kind.resourceType === "structure" ? this.structures : this.shapes;
    for (const part of kind.shape) {
      let { x, z } = part;
      for (let turn = 0; turn < node.facing; turn++) [x, z] = [x + z, -x];
      const key = `${node.hexX + x},${node.y + part.y},${node.hexZ + z}`;
      const held = voxels.get(key);
      if (held === undefined || this.block(part.block).opacity > this.block(held).opacity)
        voxels.set(key, part.block);
    }
  }
}
