// Checks drafts, draws their maps, and answers questions about the latest.

import { Atlas, initSync } from "./wasm/hexfall.js";
import type { Features, FromMap, Mistake, Sheet, ToMap } from "./messages";

const MAP_SIDE = 768;

let atlas: Atlas | undefined;
let layer: string;

function say(news: FromMap): void {
  self.postMessage(news);
}

function report(share: number): void {
  say({ kind: "progress", share });
}

function survey({ draft, layer: wanted }: ToMap & { kind: "survey" }): void {
  layer = wanted;
  if (draft) {
    atlas?.free();
    atlas = undefined;
    atlas = new Atlas(draft, report);
  }
  const features = atlas?.features() as Features | undefined;
  say({ kind: "found", mistakes: atlas?.mistakes() as Mistake[], features });
  if (features) say({ kind: "map", sheet: atlas?.draw(layer, MAP_SIDE, report) as Sheet });
}

self.onmessage = ({ data: order }: MessageEvent<ToMap>): void => {
  try {
    if (order.kind === "load") initSync({ module: order.module });
    else if (order.kind === "survey") survey(order);
    else if (order.kind === "spot") say({ kind: "spot", words: atlas?.describe(...order.spot) ?? "" });
    else say({ kind: "part", sheet: atlas?.drawPart(layer, order.side, order.chunks) as Sheet });
  } catch (error) {
    say({ kind: "found", mistakes: [{ message: (error as Error).message }] });
  }
};
