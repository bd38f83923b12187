import { type Connection, Walker, World } from "../core.js";
import { curtain, type Notice } from "./curtain.js";
import { addressOf } from "./online/address.js";
import { Caller } from "./online/caller.js";
import { type Bindings, diagnose, dial } from "./online/dial.js";
import { Naming } from "./online/naming.js";
import { noticeOf } from "./online/standing.js";
import { Game } from "./play/game.js";
import type { HudPart } from "./play/hud/hud.js";
import { Screen } from "./play/screen.js";
import { dress } from "./style.js";

/** The pause between attempts, until the first connection. */
const FIRST_PAUSE = 2000;
const BANNERS = { Up: "", Down: "The connection was lost. Reconnecting…", Slow: "Waiting for the server…", Dead: "" };

/** Each of the first five is read from the page's address, if it is not given. */
export interface GameOptions<C extends Connection = Connection> {
  server?: string;
  database?: string;
  name?: string;
  profile?: string;
  quality?: number;
  /** What the game is called where it asks for a name. */
  title?: string;
  /** The parts of the HUD to leave out. */
  hide?: HudPart[];
  /** The `DbConnection` of your own bindings, for `connection` to have your tables and reducers. */
  bindings?: Bindings<C>;
  /** Stops the game, even before it has connected. */
  signal?: AbortSignal;
}

/** The game, with the way to its server. */
export interface MountedGame<C extends Connection = Connection> extends Game {
  /** The latest connection. Another takes its place after a loss, and `onConnect` hears of that. */
  connection: C;
  onConnect?: (connection: C) => void;
  /** Calls a reducer as the player, with arguments that are JSON. A refusal is shown to them, and rejects. */
  call(reducer: string, ...args: unknown[]): Promise<void>;
}

/** Fills `root` with the stock game, which reconnects until it is stopped. It resolves once that has first connected. */
export async function mountGame<C extends Connection = Connection>(
  root: HTMLElement,
  options: GameOptions<C> = {},
): Promise<MountedGame<C>> {
  await dress(root);
  return new Promise((resolve, reject) => {
    play(root, options, resolve).catch((error: Error) => {
      const isStopped = options.signal?.aborted;
      curtain(
        root,
        isStopped ? undefined : { title: `${options.title ?? "Hexfall"} cannot start`, detail: error.message },
      );
      reject(error);
    });
  });
}

async function play<C extends Connection>(
  root: HTMLElement,
  options: GameOptions<C>,
  onMounted: (game: MountedGame<C>) => void,
): Promise<void> {
  const setting = (
    key: keyof GameOptions & ("server" | "database" | "name" | "profile" | "quality"),
  ): string | undefined => options[key]?.toString() ?? new URLSearchParams(location.search).get(key) ?? undefined;
  const [address, profile] = [
    addressOf(setting("server") ?? "", setting("database") ?? "hexfall"),
    setting("profile") ?? "default",
  ];
  const screen = new Screen(setting("quality"));
  const bindings = options.bindings ?? ((await import("./bindings/index.js")).DbConnection as unknown as Bindings<C>);
  const caller = new Caller(address, profile);
  let game: MountedGame<C> | undefined;
  let failure: Notice | undefined;
  let giveUp = (): void => undefined;

  const begin = async (connection: C): Promise<MountedGame<C>> => {
    const world = await World.open(connection);
    const walker = new Walker(world);
    world.onError = ({ message }) => {
      const detail = `${message}. Check that it holds a Hexfall module as new as this page.`;
      failure = { title: "This database cannot be read", detail };
    };
    const key = `${address.server.href} ${address.database} ${profile}`;
    const naming = new Naming(walker, `name ${key}`, setting("name"), options.title ?? "Hexfall");
    const made = new Game(root, screen, world, walker, {
      notice: () => failure ?? (walker.link === "Down" ? undefined : naming.amend(noticeOf(world, walker))),
      key,
      banner: () => {
        if (walker.link === "Dead") giveUp();
        return BANNERS[walker.link];
      },
    });
    made.hide(...(options.hide ?? []));
    made.start();
    made.stopped.addEventListener("abort", () => (giveUp(), screen.renderer.dispose()));
    options.signal?.addEventListener("abort", () => made.stop());
    if (options.signal?.aborted) made.stop();
    const callAsPlayer = (reducer: string, ...args: unknown[]): Promise<void> => {
      const called = caller.call(reducer, args);
      void made.hud.attempt(called);
      return called;
    };
    return Object.assign(made, { connection, call: callAsPlayer });
  };

  while (!game?.stopped.aborted) {
    options.signal?.throwIfAborted();
    const lost = new Promise<void>((resolve) => (giveUp = resolve));
    const opened = await dial(bindings, address, profile, giveUp).catch(() => undefined);
    if (!opened) {
      // A player who has land to look at is told only of what waiting will not mend.
      const notice = await diagnose(address, profile);
      failure = game?.walker.feet && !notice.isFinal ? undefined : notice;
      if (!game) curtain(root, failure);
    } else {
      failure = undefined;
      if (game) {
        game.world.connect((game.connection = opened));
        game.onConnect?.(opened);
      } else onMounted((game = await begin(opened)));
      await lost;
      game.world.disconnect();
      caller.close();
      opened.disconnect();
    }
    await new Promise((resolve) => setTimeout(resolve, game?.world.retryPause() ?? FIRST_PAUSE));
  }
}
