import type { Errand } from "../types.js";
import type { Connection } from "./database.js";

/** Opens a connection to another of the game's databases, as the same player. It rejects in words for them. */
export type Dial = (to: Errand & { kind: "dial" }, from: Connection) => Promise<Connection>;

export const NO_ANSWER = "that world's server does not answer";

/** What the builders of the 1.x and the 2.x SDK share. Each has one of the two ways to name a database. */
type Builder = Record<"withUri" | "withToken", (text?: string) => Builder> &
  Partial<Record<"withModuleName" | "withDatabaseName", (name: string) => Builder>> &
  Record<"onConnect" | "onConnectError" | "onDisconnect", (hear: (connection: Connection) => void) => Builder> & {
    build(): Connection;
  };

/** The `DbConnection` of a game's bindings. */
export interface Builds {
  builder(): object;
}

/** Dials with a game's own bindings. `onLost` hears of the end of a connection that it has made. */
export function dialWith(bindings: Builds, onLost: (connection: Connection) => void): Dial {
  return ({ server, database }, { token }) =>
    new Promise((resolve, reject) => {
      const builder = (bindings.builder() as Builder).withUri(server).withToken(token);
      const end = (): void => {
        made.isActive = false;
        reject(new Error(NO_ANSWER));
        onLost(made);
      };
      const named = builder.withDatabaseName?.(database) ?? builder.withModuleName?.(database) ?? builder;
      const made = named.onConnect(resolve).onConnectError(end).onDisconnect(end).build();
    });
}

/** What a ferry needs of its world. */
interface Berth {
  dialled(identity?: string, refusal?: string): void;
  connect(connection: Connection): void;
}

/** Runs a session's errands to other databases. It closes only connections that it has made. */
export class Ferry {
  dial?: Dial;
  private second?: Promise<Connection | undefined>;
  private readonly made = new WeakSet<Connection>();

  constructor(private readonly berth: Berth) {}

  /** `from` is the session's connection. */
  run(errand: Errand, from: Connection | undefined): void {
    const { second, berth, dial } = this;
    this.second = undefined;
    if (errand.kind === "switch") return void second?.then((connection) => connection && berth.connect(connection));
    void second?.then((connection) => this.release(connection));
    if (errand.kind === "hangUp" || !from) return;
    if (!dial) return berth.dialled(undefined, "this page cannot go to another server; it needs `world.useBindings`");
    const tell = (identity?: string, refusal?: string): undefined =>
      void (this.second === dialling && berth.dialled(identity, refusal));
    const dialling: Promise<Connection | undefined> = (this.second = dial(errand, from).then(
      (connection) => (this.made.add(connection), tell(connection.identity?.toHexString()), connection),
      ({ message }: Error) => tell(undefined, message),
    ));
  }

  release(connection: Connection | undefined): void {
    if (connection && this.made.delete(connection)) connection.disconnect?.();
  }
}
