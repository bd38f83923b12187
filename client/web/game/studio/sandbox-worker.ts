// Runs the sample game for one player, and answers watches and calls as a database would.

import type { Call, Table, Voxel } from "hexfall";
import { initSync, Sandbox, voxelAt } from "./wasm/hexfall.js";
import type { Deed, FromSandbox, ToSandbox } from "./messages";

const TICK_MILLISECONDS = 50;
/** The calls that change the world or the player's items. */
const DEEDS: Call["reducer"][] = ["dig", "placeBlock", "harvestResource", "startWork", "craft"];

interface Watch {
  table: Table;
  key?: number | string;
  /** What it was last told. That of a chunk is only a mark. */
  told?: string;
}

const watches = new Map<number, Watch>();
let game: { sandbox: Sandbox; zero: number } | undefined;

self.onmessage = ({ data: order }: MessageEvent<ToSandbox>): void =>
  guarded(() => {
    if (order.kind === "open") open(order);
    if (order.kind === "watch") watches.set(order.id, order);
    if (order.kind === "stop") watches.delete(order.id);
    if (game)
      report(game.sandbox, order.kind === "call" ? { id: order.id, ...answer(game.sandbox, order.call) } : undefined);
  });

setInterval(() => guarded(() => game && report(game.sandbox)), TICK_MILLISECONDS);

function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    game = undefined;
    self.postMessage({ now: 0, rows: [], error: (error as Error).message } satisfies FromSandbox);
  }
}

function open({ module, draft, walk, landing }: ToSandbox & { kind: "open" }): void {
  initSync({ module });
  const sandbox = new Sandbox(draft);
  for (const { now, feet, call } of walk.deeds) {
    sandbox.teleport(feet);
    sandbox.advance(now);
    answer(sandbox, call);
  }
  if (landing) sandbox.land(voxelAt(landing.x, landing.y, landing.z));
  else if (walk.feet) sandbox.teleport(walk.feet);
  sandbox.advance(walk.now);
  answer(sandbox, {
    reducer: "setPose",
    args: { offsetX: 0, offsetZ: 0, yaw: landing ? 0 : (walk.yaw ?? 0), pitch: 0 },
  });
  game = { sandbox, zero: performance.now() - sandbox.now() / 1000 };
}

function answer(sandbox: Sandbox, call: Call): { refusal?: string; deed?: Deed } {
  // Chunks come unasked here.
  if (call.reducer === "requestChunks") return {};
  const { hexX: x, y, hexZ: z } = sandbox.player() as { hexX: number; y: number; hexZ: number };
  const feet: Voxel = { x, y, z };
  try {
    sandbox.call(call);
  } catch (refusal) {
    return { refusal: (refusal as Error).message };
  }
  if (call.reducer === "harvestResource") call.args.resourceId = Number(call.args.resourceId);
  if (call.reducer === "startWork" && call.args.target.tag !== "Block")
    call.args.target.value = Number(call.args.target.value);
  return DEEDS.includes(call.reducer) ? { deed: { now: sandbox.now(), feet, call } } : {};
}

function report(sandbox: Sandbox, answer?: FromSandbox["answer"]): void {
  const changed = sandbox.advance((performance.now() - (game?.zero ?? 0)) * 1000);
  const rows: FromSandbox["rows"] = [];
  for (const [id, watch] of watches) {
    const { table, key } = watch;
    const isSmall = table === "player" || table === "inventory" || table === "weather";
    const hasChanged = table === "chunkLight" && changed.includes(Number(key));
    if (watch.told !== undefined && !isSmall && !hasChanged) continue;
    const tables = read(sandbox, watch);
    const told = isSmall ? JSON.stringify(tables) : "";
    if (told !== watch.told || hasChanged) rows.push([id, tables]);
    watch.told = told;
  }
  if (rows.length > 0 || answer) self.postMessage({ now: sandbox.now(), rows, answer } satisfies FromSandbox);
}

function read(sandbox: Sandbox, { table, key }: Watch): object {
  switch (table) {
    case "worldGenParams":
      return { worldGenParams: [sandbox.params()] };
    case "worldStatus":
      return { worldStatus: [sandbox.status()] };
    case "weather":
      return { weather: [sandbox.weather()] };
    case "recipe":
      return { recipe: sandbox.recipes() as unknown };
    case "inventory":
      return { inventory: (sandbox.items() as [string, number][]).map(([item, amount]) => ({ item, amount })) };
    case "player":
      return { player: [sandbox.player()] };
    case "worldFigure":
    case "worldChat":
    case "worldMessage":
    case "worldMeters":
    case "worldEntityKind":
    case "worldEntity":
      // Nobody else is here, and the sample game has none of the rest.
      return { [table]: [] };
    case "terrainChunk":
      return { terrainChunk: [sandbox.terrain(Number(key))] };
    default: {
      const rows = sandbox.chunk(Number(key)) as object | undefined;
      return { chunkLight: rows ? [{}] : [], ...rows };
    }
  }
}
