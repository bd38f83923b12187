import { Walker, World } from "hexfall";
import type { DbConnection } from "../bindings";
import { curtain, type Notice } from "../curtain";
import { Game } from "../play/game";
import { Screen } from "../play/screen";
import { addressOf } from "./address";
import { diagnose, dial } from "./dial";
import { Naming } from "./naming";
import { noticeOf } from "./standing";

/** The pause between attempts, until the first connection. */
const FIRST_PAUSE = 2000;
const BANNERS = { Up: "", Down: "The connection was lost. Reconnecting…", Slow: "Waiting for the server…", Dead: "" };

/** Plays on a server, for as long as the page is open. */
export async function playOnline(server: string, options: URLSearchParams): Promise<void> {
  const [address, profile] = [
    addressOf(server, options.get("database") ?? "hexfall"),
    options.get("profile") ?? "default",
  ];
  const screen = new Screen(options.get("quality"));
  let playing: { world: World; walker: Walker } | undefined;
  let failure: Notice | undefined;
  let giveUp = (): void => undefined;

  const begin = async (first: DbConnection): Promise<typeof playing> => {
    const world = await World.open(first);
    const walker = new Walker(world);
    world.onError = ({ message }) => {
      const detail = `${message}. Check that it holds a Hexfall module as new as this page.`;
      failure = { title: "This database cannot be read", detail };
    };
    const key = `${address.server.href} ${address.database} ${profile}`;
    const naming = new Naming(walker, `name ${key}`, options.get("name") ?? undefined);
    const game = new Game(screen, world, walker, {
      notice: () => failure ?? (walker.link === "Down" ? undefined : naming.amend(noticeOf(world, walker))),
      key,
      banner: () => {
        if (walker.link === "Dead") giveUp();
        return BANNERS[walker.link];
      },
    });
    game.start();
    return { world, walker };
  };

  for (;;) {
    const lost = new Promise<void>((resolve) => (giveUp = resolve));
    const opened = await dial(address, profile, giveUp).catch(() => undefined);
    if (!opened) {
      // A player who has land to look at is told only of what waiting will not mend.
      const notice = await diagnose(address, profile);
      failure = playing?.walker.feet && !notice.isFinal ? undefined : notice;
      if (!playing) curtain(failure);
    } else {
      failure = undefined;
      playing?.world.connect(opened);
      playing ??= await begin(opened);
      await lost;
      playing?.world.disconnect();
      opened.disconnect();
    }
    await new Promise((resolve) => setTimeout(resolve, playing?.world.retryPause() ?? FIRST_PAUSE));
  }
}
