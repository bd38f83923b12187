/** What a session sends. A topic is the `topic` of the rows that its query gives. */
export type Outgoing =
  | { kind: "subscribe"; id: number; topics: number[]; queries: string[] }
  | { kind: "unsubscribe"; id: number }
  | { kind: "call"; data: Uint8Array };

/** What it receives: `hexfall_play::Incoming` has the rules. */
export type Incoming =
  | { Row: Uint8Array }
  | { Gone: Uint8Array }
  | { Subscribed: number }
  | { Answer: [call: Uint8Array, refusal: string | undefined] };

/** The transport of a session, to a database or to the studio's worker. It moves bytes, and decides nothing. */
export interface Link {
  /** The player's identity, as 64 hexadecimal digits. */
  readonly identity: string;
  /** Hears of one or more whole messages. */
  onIncoming?: (incoming: Incoming[]) => void;
  /** Hears of a subscription that the server refused. */
  onError?: (error: Error) => void;
  send(message: Outgoing): void;
  /** Ends every subscription, and lets go of the connection without closing it. */
  close(): void;
}
