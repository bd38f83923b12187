import { DbConnection } from "../bindings";
import type { Notice } from "../curtain";
import { recall, remember } from "../storage";
import type { Address } from "./address";
import { OrderedSocket } from "./socket";

const PATIENCE_MILLISECONDS = 10_000;

/**
 * Connects as the identity that this browser has on that server, or else as a new one.
 * A token that the server refuses is kept, and works again if the host that gave it comes back.
 */
export async function dial(address: Address, profile: string, onLost: () => void): Promise<DbConnection> {
  const key = `tokens ${address.server.href} ${profile}`;
  const tokens = (known.get(key) ?? recall<string[]>(key) ?? []).filter((token) => typeof token === "string");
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

  return new Promise((resolve, reject) => {
    let isConnected = false;
    const timer = setTimeout(() => connection.disconnect(), PATIENCE_MILLISECONDS);
    const connection = DbConnection.builder()
      .withUri(address.server.href)
      .withModuleName(address.database)
      .withWSFn(({ wsProtocol }: { wsProtocol: string }) =>
        Promise.resolve(new OrderedSocket(url, wsProtocol) as never),
      )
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

/** The tokens of this visit, which last even if the browser stores nothing. */
const known = new Map<string, string[]>();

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
export async function diagnose({ server, database }: Address): Promise<Notice> {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(new URL(`v1/database/${database}`, server), { signal }).catch(() => undefined);
  if (response?.status === 404) {
    const detail = `${server.origin} has no database named ${database}. Publish the module, or add &database=NAME to this page's address.`;
    return { title: "There is no such database", detail };
  }
  if (response?.ok) {
    const detail = `The database ${database} is there, but closed the connection. Its game may let in only players that it knows.`;
    return { title: "The server turned you away", detail };
  }
  const detail = `Nothing answers at ${server.origin}. Start it with scripts/play --web, or check the address. This page keeps trying.`;
  return { title: "Cannot reach the server", detail };
}
