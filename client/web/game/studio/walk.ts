import { type Place, Walker, World } from "hexfall";
import { curtain } from "#game/curtain";
import { Game } from "#game/play/game";
import type { Screen } from "#game/play/screen";
import { SandboxLink } from "./sandbox";
import type { Work } from "./work";

const SAVE_MILLISECONDS = 2000;

/** Walks in the draft until the player leaves: from `landing`, or else from where they were. */
export async function walk(screen: Screen, module: WebAssembly.Module, work: Work, landing?: Place): Promise<void> {
  const [{ draft }, walk] = [work, work.walk()];
  walk.isUnderWay = true;
  curtain(document.body, { title: "Planning the world…" });
  const link = new SandboxLink({ module, draft, walk, landing }, (deed) => {
    walk.deeds.push(deed);
    save();
  });
  const world = await World.open(link);
  const walker = new Walker(world);
  const save = (): void => {
    // Until the player is in it, this walk must not take the place of the last one.
    if (walker.feet) work.keep(Object.assign(walk, { feet: walker.feet, yaw: walker.yaw, now: link.now() }));
  };
  const timer = setInterval(save, SAVE_MILLISECONDS);
  addEventListener("pagehide", save);

  let game: Game | undefined;
  try {
    await new Promise<void>((leave, fail) => {
      world.onError = fail;
      game = new Game(document.body, screen, world, walker, {
        notice: () => (world.params ? undefined : { title: "Planning the world…" }),
        banner: () => (work.isSafe ? "" : "This browser stores no more, so a reload would lose what you do now"),
        leave,
        key: "studio",
      });
      game.start();
      // For the browser's console.
      Object.assign(globalThis, { hexfall: game });
    });
  } finally {
    clearInterval(timer);
    removeEventListener("pagehide", save);
    walk.isUnderWay = false;
    save();
    game?.stop();
    curtain(document.body, undefined);
  }
}
