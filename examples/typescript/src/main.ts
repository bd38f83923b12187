// Joins a world, works out the voxels round the player, and harvests the nearest resource.

import { parseArgs } from "node:util";
import type { DbConnection, Player, ResourceNode, WorldGenParams } from "./bindings";
import { answer, subscribe, withConnection } from "./connection";
import { chunkId, locate, type Voxel, World } from "./world";

const CHUNK_TABLES = ["terrain_chunk", "resource_node", "chunk_light", "section_light", "section_edit"];
/** A box this wide, and every shape that reaches into it, lies in the player's 3 x 3 chunks. */
const RADIUS = 12;

async function join(connection: DbConnection): Promise<Player> {
  const me = `0x${connection.identity!.toHexString()}`;
  await subscribe(connection, [
    "SELECT * FROM world_gen_params",
    `SELECT * FROM player WHERE identity = ${me}`,
    `SELECT * FROM harvest_result WHERE identity = ${me}`,
  ]);
  connection.reducers.join("TypeScript");
  await answer(connection, (callback) => connection.reducers.onJoin(callback));
  return [...connection.db.player.iter()][0]!;
}

/** Subscribes to the player's 3 x 3 chunks, and waits until the server has made them all. */
async function streamChunks(connection: DbConnection, params: WorldGenParams, player: Player): Promise<void> {
  const { chunkX, chunkZ } = locate(player.hexX, player.hexZ);
  const near = (at: number, count: number): number[] => [at - 1, at, at + 1].filter((n) => n >= 0 && n < count);
  const ids = near(chunkZ, params.heightChunks).flatMap((z) =>
    near(chunkX, params.widthChunks).map((x) => chunkId(params.id, x, z)),
  );
  const queries = ids.flatMap((id) => CHUNK_TABLES.map((table) => `SELECT * FROM ${table} WHERE chunk_id = ${id}`));
  await subscribe(connection, queries);
  const { chunkLight } = connection.db;
  while (chunkLight.count() < ids.length) await new Promise((arrived) => chunkLight.onInsert(arrived));
}

function voxelsRound(world: World, { hexX, y, hexZ }: Player): Voxel[] {
  const span = (at: number): number[] => Array.from({ length: 2 * RADIUS + 1 }, (_, i) => at - RADIUS + i);
  return span(y).flatMap((y) => span(hexZ).flatMap((z) => span(hexX).flatMap((x) => world.voxel(x, y, z) ?? [])));
}

async function harvestNearest(connection: DbConnection, player: Player): Promise<string> {
  const steps = ({ hexX, hexZ }: ResourceNode): number => {
    const [dx, dz] = [hexX - player.hexX, hexZ - player.hexZ];
    return Math.max(Math.abs(dx), Math.abs(dz), Math.abs(dx + dz));
  };
  const nodes = [...connection.db.resourceNode.iter()].filter((node) => node.currentAmount > 0);
  const [nearest] = nodes.sort((a, b) => steps(a) - steps(b) || Number(a.id - b.id));
  if (!nearest) return "nothing to harvest here";

  connection.reducers.harvestResource(nearest.id, 1);
  try {
    await answer(connection, (callback) => connection.reducers.onHarvestResource(callback));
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
    const player = await join(connection);
    const params = connection.db.worldGenParams.id.find(player.dimension)!;
    await streamChunks(connection, params, player);

    const world = new World(connection.db, params);
    const underfoot = world.voxel(player.hexX, player.y - 1, player.hexZ);
    const voxels = options.json ? voxelsRound(world, player) : undefined;
    const harvest = await harvestNearest(connection, player);
    process.stdout.write(`${JSON.stringify({ underfoot, harvest, voxels })}\n`);
  });
}

// The SDK logs to standard output, which is kept for the result.
console.log = console.error;
main().catch((error: Error) => {
  console.error(`error: ${JSON.stringify(error.message)}`);
  process.exitCode = 1;
});
