// The page is the game if its address names a server, and otherwise the studio.

import { curtain } from "./curtain";
import { playOnline } from "./online/session";

const options = new URLSearchParams(location.search);
const server = options.get("server");

async function start(): Promise<void> {
  if (server !== null) return playOnline(server, options);
  const { openStudio } = await import("./studio/studio");
  return openStudio(options);
}

start().catch((error: Error) => curtain({ title: "Hexfall cannot start", detail: error.message }));
