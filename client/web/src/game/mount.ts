import { type Connection, Walker, World } from "../core.js";
import { NO_ANSWER } from "../link/ferry.js";
import { showNotice, type Notice } from "./notice.js";
import { Account } from "./online/account.js";
import { addressOf } from "./online/address.js";
import { Caller } from "./online/caller.js";
import { type Bindings, diagnose, Dialer, type Route, type TokenSource, Unproven } from "./online/dial.js";
import { Naming } from "./online/naming.js";
import type { Provider } from "./online/sign-in.js";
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
  /** Lets players sign in with this provider. It needs `server` and `database`, so that no link can lead a token elsewhere. */
  signIn?: Provider;
  /** For a sign-in of your own, in its place. It is asked before each connection. */
  token?: TokenSource;
  /** Stops the game, even before it has connected. */
  signal?: AbortSignal;
}

/** The game, with the way to its server. */
export interface MountedGame<C extends Connection = Connection> extends Game {
  /** The latest connection. Another takes its place after a loss or in another database, and `onConnect` hears of that. */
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
      showNotice(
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
  if ((options.signIn ?? options.token) && !(options.server && options.database))
    throw new Error("A page that signs players in must name its server and its database itself.");
  const setting = (
    key: keyof GameOptions & ("server" | "database" | "name" | "profile" | "quality"),
  ): string | undefined => options[key]?.toString() ?? new URLSearchParams(location.search).get(key) ?? undefined;
  const signing = options.signIn && (await import("./online/sign-in.js"));
  const signIn = options.signIn && (await signing?.SignIn.resume(options.signIn, () => setting("profile")));
  const [address, profile] = [
    addressOf(setting("server") ?? "", setting("database") ?? "hexfall"),
    setting("profile") ?? "default",
  ];
  const screen = new Screen(setting("quality"));
  const bindings = options.bindings ?? ((await import("./bindings/index.js")).DbConnection as unknown as Bindings<C>);
  const source = signIn?.token ?? options.token;
  const dialer = new Dialer(bindings, address, profile, source);
  const [caller, key] = [new Caller(dialer), `${address.server.href} ${address.database} ${profile}`];
  const account = new Account(dialer, `offer ${key}`, source !== undefined, signIn);
  let game: MountedGame<C> | undefined;
  let current: C | undefined;
  let failure: Notice | undefined;
  let giveUp = (): void => undefined;
  const onLost = (connection: C): void => void (connection === current && giveUp());

  /** Goes on with another connection, or with none. */
  const use = (connection?: C): void => {
    const old = current;
    current = connection;
    caller.close();
    old?.disconnect?.();
    if (!game || !connection) return;
    game.connection = connection;
    game.onConnect?.(connection);
  };

  const followCrossings = (world: World): void => {
    const routes = new WeakMap<Connection, Route>();
    world.ferry.dial = async (to) => {
      const route = dialer.routeTo(to);
      const connection = await dialer.dial(route, onLost).catch(async (error: Error) => {
        throw error instanceof Unproven ? error : new Error((await diagnose(route)).refusal ?? NO_ANSWER);
      });
      routes.set(connection, route);
      return connection;
    };
    world.onCross = (connection) => {
      dialer.route = routes.get(connection) ?? dialer.route;
      use(connection as C);
    };
    world.onLost = () => giveUp();
  };

  const begin = async (connection: C): Promise<MountedGame<C>> => {
    const world = await World.open(connection);
    followCrossings(world);
    const walker = new Walker(world);
    world.onError = ({ message }) => {
      const detail = `${message}. Check that it holds a Hexfall module as new as this page.`;
      failure = { title: "This database cannot be read", detail };
    };
    let naming: Naming | undefined;
    const name = (notice?: Notice): Notice | undefined => {
      if (account.isUndecided(world)) return notice;
      const whose = dialer.route.isSignedIn ? "account's name" : "name";
      naming ??= new Naming(walker, `${whose} ${key}`, setting("name"), options.title ?? "Hexfall");
      return naming.amend(notice, account.waysIn());
    };
    name();
    const made = new Game(root, screen, world, walker, {
      notice: () =>
        failure ??
        (walker.link === "Down" ? undefined : (account.notice(world, walker) ?? name(noticeOf(world, walker)))),
      key,
      banner: () => {
        if (walker.link === "Dead") giveUp();
        return BANNERS[walker.link];
      },
      account: () => account.section(),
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
    const opened = await dialer.dial(dialer.route, onLost).catch((error: Error) => error);
    if (opened instanceof Error) {
      // A player who has land to look at is told only of what waiting will not mend.
      const notice = opened instanceof Unproven ? undefined : await diagnose(dialer.route);
      const isPassing = notice && notice.refusal === undefined && game?.walker.feet;
      failure = isPassing ? undefined : (notice ?? account.unproven(opened.message));
      if (!game) showNotice(root, failure);
    } else {
      failure = undefined;
      game?.world.connect(opened);
      use(opened);
      if (!game) onMounted((game = await begin(opened)));
      await lost;
      game.world.disconnect();
      use();
    }
    await new Promise((resolve) => setTimeout(resolve, game?.world.retryPause() ?? FIRST_PAUSE));
  }
}
