import type { Connection, Errand } from "../../core.js";
import type { Notice } from "../notice.js";
import { type Address, addressOf } from "./address.js";
import { Keyring } from "./keyring.js";
import { Socket } from "./socket.js";

const PATIENCE_MILLISECONDS = 10_000;

/** The `DbConnection` of bindings for the 1.x SDK. */
export interface Bindings<C extends Connection = Connection> {
  builder(): Builder<C & { disconnect(): void }>;
}

interface Builder<C> {
  withUri(uri: string): this;
  withModuleName(name: string): this;
  withWSFn(open: (options: { wsProtocol: string }) => Promise<never>): this;
  onConnect(hear: (connection: C, identity: unknown, token: string) => void): this;
  onConnectError(hear: () => void): this;
  build(): C;
}

/** Gives the token of whoever is signed in, or none for a guest. */
export type TokenSource = () => string | undefined | Promise<string | undefined>;

/** A database, and who the player is there. */
export interface Route {
  address: Address;
  /** The database that the game was entered by, whose guests the browser keeps. */
  entrance: Address;
  /** Those of the latest attempt. A guest's token may leave its host only if it was made for this game. */
  token?: string;
  mayLeave?: boolean;
  isSignedIn?: boolean;
}

/** A failure to prove who the player is. */
export class Unproven extends Error {}

/** Makes a page's connections, as whoever is signed in, or else as the browser's guest. */
export class Dialer<C extends Connection = Connection> {
  /** Where the game is played just now. */
  route: Route;

  constructor(
    private readonly bindings: Bindings<C>,
    address: Address,
    private readonly profile: string,
    private readonly source?: TokenSource,
  ) {
    this.route = { address, entrance: address };
  }

  get keyring(): Keyring {
    return new Keyring(this.route.entrance, this.profile);
  }

  /** The way to another database that this one names. */
  routeTo({ server, database, isEntrance }: Errand & { kind: "dial" }): Route {
    const [address, { route }] = [addressOf(server, database), this];
    const [isSameHost, keyring] = [
      address.server.href === route.address.server.href,
      new Keyring(address, this.profile),
    ];
    // A bare token is this game's, whichever of its databases has seen it first.
    if (isEntrance && isSameHost && route.mayLeave && route.token && keyring.tokens[0] === route.token)
      keyring.add(route.token);
    if (isEntrance) return { address, entrance: address };
    if (!route.mayLeave && !isSameHost)
      throw new Error("that world is on another server, and this identity was made for another game");
    return { ...route, address };
  }

  async dial(route: Route, onLost: (connection: C) => void): Promise<C & { disconnect(): void }> {
    const url = await this.socketAddress(route);
    return new Promise((resolve, reject) => {
      let isConnected = false;
      const timer = setTimeout(() => connection.disconnect(), PATIENCE_MILLISECONDS);
      const connection = this.bindings
        .builder()
        .withUri(route.address.server.href)
        .withModuleName(route.address.database)
        .withWSFn(({ wsProtocol }: { wsProtocol: string }) => Promise.resolve(new Socket(url, wsProtocol) as never))
        .onConnect((_connection, _identity, token) => {
          clearTimeout(timer);
          isConnected = true;
          const keyring = new Keyring(route.entrance, this.profile);
          if (!url.searchParams.has("token")) keyring.add((route.token = token));
          route.mayLeave = route.isSignedIn || keyring.claim(route.token ?? token);
          resolve(connection);
        })
        // This SDK reports a closed socket here too.
        .onConnectError(() => (isConnected ? onLost(connection) : reject(new Error("the socket was refused"))))
        .build();
    });
  }

  /** Where a socket is opened. A guest's token that the server refuses is kept, and works again if the host that gave it comes back. */
  async socketAddress(route = this.route): Promise<URL> {
    const { address, entrance } = route;
    const url = new URL(`v1/database/${address.database}/subscribe`, address.server);
    url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
    // Other callers' transactions come as their rows alone.
    url.searchParams.set("light", "true");
    const own = await Promise.resolve()
      .then(this.source)
      .catch(({ message }: Error) => Promise.reject(new Unproven(message)));
    if (route.isSignedIn && !own) throw new Unproven("you have signed out");
    route.isSignedIn = Boolean(own);
    const only = own ?? (address === entrance ? undefined : route.token);
    // The guest who has played so far comes first, whomever another tab has stored since.
    const kept = [...(route.token ? [route.token] : []), ...new Keyring(entrance, this.profile).tokens];
    for (const token of new Set(only ? [only] : kept)) {
      route.token = token;
      const pass = await exchange(address, token);
      if (pass !== undefined) return (url.searchParams.set("token", pass), url);
    }
    if (only) throw new Unproven("the server does not know you");
    route.token = undefined;
    return url;
  }

  /** Whether the entrance's host takes `code` for a guest's token. If so, that guest plays from the next visit. */
  async recover(code: string): Promise<boolean> {
    const token = code.replace(/\s/g, "");
    const isKnown = /^[\w.-]+$/.test(token) && (await exchange(this.route.entrance, token)) !== undefined;
    if (isKnown) this.keyring.add(token);
    return isKnown;
  }
}

/** A browser cannot put a token in a socket's headers, so it gets a short-lived one for the address. */
async function exchange({ server }: Address, token: string): Promise<string | undefined> {
  const response = await fetch(new URL("v1/identity/websocket-token", server), {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
  if (response.status === 401) return undefined;
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return ((await response.json()) as { token: string }).token;
}

/** Why a connection failed. A browser tells a page nothing of a refused socket, so this asks over HTTP. */
export async function diagnose({ address, token }: Route): Promise<Notice & { refusal?: string }> {
  const { server, database } = address;
  const ask = (path: string, init?: RequestInit): Promise<Response | undefined> => {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    return fetch(new URL(`v1/database/${database}/${path}`, server), { ...init, signal }).catch(() => undefined);
  };
  const found = await ask("identity");
  // A name that no database could have gets 400.
  if (found?.status === 404 || found?.status === 400) {
    const detail = `${server.origin} has no database named ${database}. Publish the module, or add &database=NAME to this page's address.`;
    return { title: "There is no such database", detail };
  }
  if (!found?.ok) {
    const detail = `Nothing answers at ${server.origin}. Start it with scripts/play --web, or check the address. This page keeps trying.`;
    return { title: "Cannot reach the server", detail };
  }
  // A game's reason comes only with a call. No bytes are no call, so this does nothing if it is let in.
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const called = await ask("call/call_world", { method: "POST", headers, body: "[[]]" });
  if (called?.status === 403) {
    const refusal = await called.text();
    return { title: "The server turned you away", detail: `It says: ${refusal}. This page keeps trying.`, refusal };
  }
  const detail = `The database ${database} is there, but let no connection through. Too many may have come from your address. This page keeps trying.`;
  return { title: "Waiting to get in", detail };
}
