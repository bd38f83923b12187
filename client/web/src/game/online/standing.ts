import type { Walker, World, WorldStatus } from "../../core.js";
import type { Notice } from "../notice.js";

/** What keeps the player out of the game. While they have land to look at, a short wait needs no notice. */
export function noticeOf(world: World, walker: Walker): Notice | undefined {
  const { standing, feet } = walker;
  switch (standing.kind) {
    case "Playing":
      return undefined;
    case "Waiting":
      return waitingFor(world.home);
    case "Refused":
      return {
        title: "You cannot join",
        detail: `The server says: ${standing.detail}. Ask whoever runs it. This page keeps trying.`,
      };
    case "Elsewhere":
      return {
        title: "You are playing in another tab",
        detail: "One tab or window at a time can move your player.",
        choices: [
          ["Play here", () => walker.playHere()],
          ["Play as somebody else", playAsSomebodyElse],
        ],
      };
    case "Crossing":
      return {
        title: "Travelling…",
        detail: standing.detail && `Waiting, because ${standing.detail}. Nothing of yours is lost.`,
      };
    case "Joining":
      return feet ? undefined : { title: "Joining…", detail: standing.detail };
    default:
      return feet ? undefined : { title: "Connecting…" };
  }
}

function playAsSomebodyElse(): void {
  const options = new URLSearchParams(location.search);
  options.set("profile", `guest-${Date.now().toString(36)}`);
  options.delete("name");
  location.search = options.toString();
}

function waitingFor(home: WorldStatus | undefined): Notice {
  if (home?.phase === "planning")
    return { title: "Planning the world", detail: "You join when it is ready.", progress: home.progress };
  if (home?.phase === "failed") {
    const detail = `${home.error}. Its owner can clear it with delete_world ${home.dimension}, and make another.`;
    return { title: "The world failed to generate", detail };
  }
  const detail =
    "Its owner makes one with: scripts/spacetime call hexfall generate_world 42 32 32. You join when it is ready.";
  return { title: "This server has no world yet", detail };
}
