// The page is the game if it or its address names a server, and otherwise the studio.

import { mountGame } from "hexfall";
import { showNotice } from "#game/notice";

const options = new URLSearchParams(location.search);

async function start(): Promise<unknown> {
  const { server, database = server && "hexfall", authority, clientId = "", scope } = document.body.dataset;
  const settings = { server, database, signIn: authority ? { authority, clientId, scope } : undefined };
  // For the browser's console.
  if (server ?? options.has("server"))
    return Object.assign(globalThis, { hexfall: await mountGame(document.body, settings) });
  return (await import("./studio/studio")).openStudio(options);
}

start().catch((error: Error) => showNotice(document.body, { title: "Hexfall cannot start", detail: error.message }));
