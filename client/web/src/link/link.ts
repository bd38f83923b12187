import type { Call, Table, Tables } from "../types.js";

/** Picks the rows in which a column has a value. An identity is its hexadecimal digits. */
export type Where =
  { column: "chunkId" | "id" | "dimension"; value: number } | { column: "identity" | "owner"; value: string };

export type Stop = () => void;

/** Whoever runs the world: a database, or the studio's worker. */
export interface Link {
  /** The player's identity, as hexadecimal digits. */
  readonly identity: string;
  /** Hears of a subscription that the server refused. */
  onError: (error: Error) => void;
  /** The server's time, in microseconds. */
  now(): number;
  /** Gives `onRows` all the matching rows, once they are known and after each change. */
  watch<T extends Table>(tables: readonly T[], where: Where | undefined, onRows: (rows: Tables<T>) => void): Stop;
  /** Settles when the call's rows have been given out. A refusal's text is the error's message. */
  call(call: Call): Promise<void>;
  /** Ends every watch, and lets go of the connection without closing it. */
  close(): void;
}
