// Checks drafts and draws their maps.

import { drawMap, findMistake, initSync } from "./wasm/hexfall.js";
import type { Draft, Mistake, Survey, WorldMap } from "./messages";

const MAP_SIDE = 768;

function say(survey: Survey): void {
  self.postMessage(survey);
}

self.onmessage = ({ data: { module, draft } }: MessageEvent<{ module: WebAssembly.Module; draft?: Draft }>): void => {
  initSync({ module });
  if (!draft) return;
  try {
    const mistake = findMistake(draft) as Mistake | undefined;
    if (mistake) return say({ kind: "mistake", mistake });
    say({ kind: "progress", share: 0 });
    say({
      kind: "map",
      map: drawMap(draft, MAP_SIDE, (share: number) => say({ kind: "progress", share })) as WorldMap,
    });
  } catch (error) {
    say({ kind: "mistake", mistake: { message: (error as Error).message } });
  }
};
