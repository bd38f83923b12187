import type { Connection } from "../../core.js";
import type { Notice } from "../curtain.js";
import { recall, remember } from "../storage.js";
import type { Address } from "./address.js";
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

/**
 * Connects as the identity that this browser has on that server, or else as a new one.
 * A token that the server refuses is kept, and works again if the host that gave it comes back.
 */
export async function dial<C extends Connection>(
  bindings: Bindings<C>,
  address: Address,
  profile: string,
  onLost: () => void,
): Promise<C & { disconnect(): void }> {
  const [key, tokens] = tokensOf(address, profile);
  const url = await socketAddress(address, profile);
  return new Promise((resolve, reject) => {
    let isConnected = false;
    const timer = setTimeout(() => connection.disconnect(), PATIENCE_MILLISECONDS);
    const connection = bindings
      .builder()
      .withUri(address.server.href)
      .withModuleName(address.database)
      .withWSFn(({ wsProtocol }: { wsProtocol: string }) => Promise.resolve(new Socket(url, wsProtocol) as never))
      .onConnect((_connection, _identity, token) => {
        clearTimeout(timer);
        isConnected = true;
        if (!url.searchParams.has("token")) {
          known.set(key, [token, ...tokens]);
          remember(key, known.get(key));
        }
        resolve(connection);
      })
      // This SDK reports a closed socket here too.
      .onConnectError(() => (isConnected ? onLost() : reject(new Error("the socket was refused"))))
      .build();
  });
}

/** Where a socket is opened, as the first of the profile's identities that the server knows. */
export async function socketAddress(address: Address, profile: string): Promise<URL> {
  const [, tokens] = tokensOf(address, profile);
  const url = new URL(`v1/database/${address.database}/subscribe`, address.server);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  // Other callers' transactions come as their rows alone.
  url.searchParams.set("light", "true");
  for (const token of tokens) {
    const pass = await exchange(address, token);
    if (pass === undefined) continue;
    url.searchParams.set("token", pass);
    break;
  }

  return url;
}

/** The tokens of this visit, which last even if the browser stores nothing. */
const known = new Map<string, string[]>();

/** Where a profile's tokens are kept, and those that it has, the latest first. */
function tokensOf({ server }: Address, profile: string): [key: string, tokens: string[]] {
  const key = `tokens ${server.href} ${profile}`;
  return [key, (known.get(key) ?? recall<string[]>(key) ?? []).filter((token) => typeof token === "string")];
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
export async function diagnose(address: Address, profile: string): Promise<Notice & { isFinal?: boolean }> {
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
  const [, [token]] = tokensOf(address, profile);
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const called = await ask("call/call_world", { method: "POST", headers, body: "[[]]" });
  if (called?.status === 403) {
    const detail = `It says: ${await called.text()}. This page keeps trying.`;
    return { title: "The server turned you away", detail, isFinal: true };
  }
  const detail = `The database ${database} is there, but let no connection through. Too many may have come from your address. This page keeps trying.`;
  return { title: "Waiting to get in", detail };
}
