// Meshes off the main thread.

import { initSync, Mesher } from "../wasm/hexfall.js";
import { type Batch, type Order, type Slab, type Spares, SURFACES, type Tile, type Tops } from "./messages.js";

/** After this long, the worker sends what it has and looks for newer orders. */
const BATCH_MILLISECONDS = 25;
/** It does so after this many slabs too, which are more than one edit changes, so that spare buffers come back in time. */
const BATCH_SLABS = 6;

let mesher: Mesher | undefined;
let [orders, centre, isUnderground, isWaking] = [0, 0, false, false];
const dropped: number[] = [];
let error: string | undefined;

// A message to itself comes after the orders that are waiting, and no timer slows it.
const alarm = new MessageChannel();
alarm.port1.onmessage = work;

self.onmessage = ({ data: order }: MessageEvent<Order | Spares>): void => {
  if (order.kind === "spares") return mesher?.reuse(order.buffers);
  orders++;
  attempt(() => obey(order));
  wake();
};

function obey(order: Order): void {
  switch (order.kind) {
    case "load":
      return void initSync({ module: order.module });
    case "begin":
      mesher?.free();
      mesher = undefined;
      mesher = order.row && new Mesher(order.row);
      centre = 0;
      return;
    case "revise":
      return mesher?.revise(order.row);
    case "dress":
      return mesher?.dress(order.dress);
    case "centre":
      [centre, isUnderground] = [order.id, order.isUnderground];
      return;
    case "tile":
      return mesher?.setTile(order.topic, order.row);
    case "chunk":
      if (!order.isShown) dropped.push(order.id);
      return mesher?.setChunk(order.id, order.bytes, order.isShown);
  }
}

function wake(): void {
  if (!isWaking) alarm.port2.postMessage(undefined);
  isWaking = true;
}

function attempt(work: () => void): void {
  try {
    work();
  } catch (caught) {
    error = (caught as Error).message;
  }
}

function work(): void {
  isWaking = false;
  const batch: Batch = {
    orders,
    isDone: false,
    dropped: dropped.splice(0),
    slabs: [],
    tiles: [],
    tops: [],
    hasSea: mesher?.hasSea() ?? false,
    milliseconds: 0,
  };
  const started = performance.now();
  attempt(() => {
    if (!mesher || centre === 0) return void (batch.isDone = true);
    mesher.lookFrom(centre, isUnderground);
    while (!batch.isDone && batch.milliseconds < BATCH_MILLISECONDS && batch.slabs.length < BATCH_SLABS) {
      const slabs = mesher.nextSlabs(centre) as Slab[] | undefined;
      batch.slabs.push(...(slabs ?? []));
      batch.isDone = !slabs;
      batch.milliseconds = performance.now() - started;
    }
    // An edit may open a way into caves. They follow in the next batch, so that the edit does not wait for them.
    batch.isDone &&= !mesher.lookFrom(centre, isUnderground);
    batch.tiles = mesher.takeTiles(centre) as Tile[];
    batch.tops = mesher.takeTops(centre) as Tops[];
    batch.map = mesher.takeMap() as Batch["map"];
  });
  [batch.error, error] = [error, undefined];

  const surfaces = batch.slabs.flatMap((slab) => SURFACES.map((kind) => slab[kind]));
  const packed = [...surfaces, ...batch.tiles.map(({ sheet }) => sheet)].filter((part) => part !== undefined);
  self.postMessage(batch, { transfer: packed.map(({ positions }) => positions.buffer) });
  if (!batch.isDone) wake();
}
