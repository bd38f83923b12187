// Joins a world, works out the voxels round the player, and harvests the nearest resource.

import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type Voxel, Voxels, Walker } from "hexfall/voxels";
import type { DbConnection, ResourceNode } from "./bindings";
import { subscribe, withConnection } from "./connection";

/** A box this wide, and every shape that reaches into it, lies in the player's 3 x 3 chunks. */
const RADIUS = 12;

/** Joins, and waits until the player's 3 x 3 chunks are here. */
async function arrive(walker: Walker): Promise<Voxel> {
  await walker.join("TypeScript");
  while (!walker.feet) {
    // This pause lets the process end, should the connection be lost.
    await setTimeout(20, undefined, { ref: false });
    walker.update({}, 0);
  }
  return walker.feet;
}

/** One entry of `hexfall inspect --json`. */
function describe(voxels: Voxels, at: Voxel): object | undefined {
  const light = voxels.lightAt(at);
  return light && { ...at, block: voxels.blockAt(at), sunlight: light.sunlight, block_light: light.blockLight };
}

function round({ x, y, z }: Voxel): Voxel[] {
  const span = (at: number): number[] => Array.from({ length: 2 * RADIUS + 1 }, (_, i) => at - RADIUS + i);
  return span(y).flatMap((y) => span(z).flatMap((z) => span(x).map((x) => ({ x, y, z }))));
}

async function harvestNearest(connection: DbConnection, walker: Walker, feet: Voxel): Promise<string> {
  const steps = ({ hexX, hexZ }: ResourceNode): number => {
    const [dx, dz] = [hexX - feet.x, hexZ - feet.z];
    return Math.max(Math.abs(dx), Math.abs(dz), Math.abs(dx + dz));
  };
  const near = (column: string, at: number): string => `${column} > ${at - 2 * RADIUS} AND ${column} < ${at + 2 * RADIUS}`;
  const nearby = `SELECT * FROM resource_node WHERE ${near("hex_x", feet.x)} AND ${near("hex_z", feet.z)}`;
  await subscribe(connection, [nearby, "SELECT * FROM harvest_result"]);
  const nodes = [...connection.db.resourceNode.iter()].filter((node) => node.currentAmount > 0);
  const [nearest] = nodes.sort((a, b) => steps(a) - steps(b) || Number(a.id - b.id));
  if (!nearest) return "nothing to harvest here";

  try {
    await walker.harvest(Number(nearest.id), 1);
  } catch (refusal) {
    return `refused: ${(refusal as Error).message}`;
  }
  const { harvested, item, remaining } = [...connection.db.harvestResult.iter()][0]!;
  return `harvested ${harvested} ${item} from ${nearest.id}, leaving ${remaining}`;
}

async function main(): Promise<void> {
  const { values: options } = parseArgs({
    options: {
      server: { type: "string", default: "http://127.0.0.1:3000" },
      database: { type: "string", default: "hexfall" },
      json: { type: "boolean", default: false },
    },
  });
  await withConnection({ ...options, token: process.env.HEXFALL_TOKEN }, async (connection) => {
    const world = await Voxels.open(connection);
    const walker = new Walker(world);
    const feet = await arrive(walker);

    const underfoot = describe(world, { ...feet, y: feet.y - 1 });
    const voxels = options.json ? round(feet).flatMap((at) => describe(world, at) ?? []) : undefined;
    const harvest = await harvestNearest(connection, walker, feet);
    process.stdout.write(`${JSON.stringify({ underfoot, harvest, voxels })}\n`);
  });
}

// The SDK logs to standard output, which is kept for the result.
console.log = console.error;
main().catch((error: Error) => {
  console.error(`error: ${JSON.stringify(error.message)}`);
  process.exitCode = 1;
});
