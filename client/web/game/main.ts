// The page is the game if its address names a server, and otherwise the studio.

import { mountGame } from "hexfall";
import { curtain } from "#game/curtain";

const options = new URLSearchParams(location.search);

async function start(): Promise<unknown> {
  // For the browser's console.
  if (options.has("server")) return Object.assign(globalThis, { hexfall: await mountGame(document.body) });
  return (await import("./studio/studio")).openStudio(options);
}

start().catch((error: Error) => curtain(document.body, { title: "Hexfall cannot start", detail: error.message }));
