import { Walker, World } from "hexfall";
import type { DbConnection } from "../bindings";
import { curtain, type Notice } from "../curtain";
import { Game } from "../play/game";
import { Screen } from "../play/screen";
import { addressOf } from "./address";
import { Admission } from "./admission";
import { diagnose, dial } from "./dial";

const [SHORTEST_PAUSE, LONGEST_PAUSE] = [200, 3000];
/** Seconds without an answer after which the player is told, and after which the socket is given up. */
const [LONG_SILENCE, DEAD_SILENCE] = [2, 10];

/** Plays on a server, for as long as the page is open. */
export async function playOnline(server: string, options: URLSearchParams): Promise<void> {
  const address = addressOf(server, options.get("database") ?? "hexfall");
  const screen = new Screen(options.get("quality"));
  let playing: { world: World; walker: Walker; admission: Admission } | undefined;
  let connection: DbConnection | undefined;
  let failure: Notice | undefined;

  const begin = async (first: DbConnection): Promise<typeof playing> => {
    const world = await World.open(first);
    const walker = new Walker(world);
    const admission = new Admission(world, walker, options.get("name") ?? undefined);
    const game = new Game(screen, world, walker, {
      notice: () => (connection ? admission.notice() : undefined) ?? (walker.feet ? undefined : failure),
      banner: () => {
        if (!connection) return "The connection was lost. Reconnecting…";
        if (walker.silence > DEAD_SILENCE) giveUp();
        return walker.silence > LONG_SILENCE ? "Waiting for the server…" : "";
      },
    });
    game.start();
    return { world, walker, admission };
  };

  let giveUp = (): void => undefined;
  for (let pause = SHORTEST_PAUSE; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    const lost = new Promise<void>((resolve) => (giveUp = resolve));
    const opened = await dial(address, options.get("profile") ?? "default", giveUp).catch(() => undefined);
    if (opened) {
      const since = performance.now();
      [connection, failure] = [opened, undefined];
      playing?.world.connect(opened);
      playing ??= await begin(opened);
      playing?.admission.reset();
      await lost;
      connection = undefined;
      opened.disconnect();
      if (playing) playing.walker.isLive = false;
      if (performance.now() - since > LONGEST_PAUSE) pause = SHORTEST_PAUSE;
    } else if (!playing?.walker.feet) {
      failure = await diagnose(address);
      curtain(failure);
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
