import type { Incoming, Link, Outgoing } from "./link.js";

interface Subscription {
  unsubscribe(): void;
}

interface SubscriptionBuilder {
  onApplied(callback: () => void): SubscriptionBuilder;
  onError(callback: (context: { event?: unknown }, error?: unknown) => void): SubscriptionBuilder;
  subscribe(queries: string[]): Subscription;
}

/** A game's own `DbConnection`, once it has connected. The 1.x and the 2.x SDK both have this shape. */
export interface Connection {
  identity?: { toHexString(): string };
  token?: string;
  isActive: boolean;
  disconnect?(): void;
  db: object;
  reducers: object;
  subscriptionBuilder(): SubscriptionBuilder;
}

/** A player's own rows have no topic, and count as 0. */
type Row = { topic?: bigint; data: Uint8Array };
type RowCallback = (context: unknown, row: Row) => void;
type Table = { iter(): Iterable<Row> } & Record<
  `${"on" | "removeOn"}${"Insert" | "Delete"}`,
  (callback: RowCallback) => void
>;

interface Answer {
  event: { callerConnectionId?: { toHexString(): string }; status: { tag: string; value?: unknown } };
}

/** The 2.x SDK answers a call by a promise, and the 1.x SDK by a callback. */
type Reducers =
  | { callWorld(args: { data: Uint8Array }): Promise<void> }
  | ({ callWorld(data: Uint8Array): void } & Record<
      "onCallWorld" | "removeOnCallWorld",
      (callback: (answer: Answer, data: Uint8Array) => void) => void
    >);

/** A link over a game's own connection. */
export class DatabaseLink implements Link {
  readonly identity: string;
  onIncoming?: (incoming: Incoming[]) => void;
  onError?: (error: Error) => void;
  private readonly tables: Table[];
  private readonly reducers: Reducers;
  /** One whose rows have yet to come cannot be ended, so it has no handle here. */
  private readonly subscriptions = new Map<number, Subscription | undefined>();
  private heard: Incoming[] = [];

  constructor(private readonly connection: Connection & { connectionId?: { toHexString(): string } }) {
    if (!connection.identity) throw new Error("the connection has no identity yet; wait for onConnect");
    const { worldFeed, worldOwnFeed } = connection.db as Partial<Record<string, Table>>;
    if (!worldFeed || !worldOwnFeed) {
      throw new Error(
        "these bindings have no table world_feed; generate them from a Hexfall module as new as this package",
      );
    }
    this.identity = connection.identity.toHexString();
    this.tables = [worldFeed, worldOwnFeed];
    this.reducers = connection.reducers as Reducers;
    this.listen("on");
  }

  send(message: Outgoing): void {
    if (message.kind === "subscribe") this.subscribe(message);
    else if (message.kind === "unsubscribe") this.unsubscribe(message.id);
    else if ("onCallWorld" in this.reducers) this.reducers.callWorld(message.data);
    else {
      this.reducers.callWorld({ data: message.data }).then(
        () => this.hear({ Answer: [message.data, undefined] }),
        (refusal: Error) => this.hear({ Answer: [message.data, refusal.message] }),
      );
    }
  }

  close(): void {
    for (const id of this.subscriptions.keys()) this.unsubscribe(id);
    this.listen("removeOn");
    this.onIncoming = this.onError = undefined;
  }

  private listen(change: "on" | "removeOn"): void {
    for (const table of this.tables) {
      table[`${change}Insert`](this.inserted);
      table[`${change}Delete`](this.deleted);
    }
    if ("onCallWorld" in this.reducers) this.reducers[`${change}CallWorld`](this.answered);
  }

  private readonly inserted: RowCallback = (_, { data }) => this.hear({ Row: data });
  private readonly deleted: RowCallback = (_, { data }) => this.hear({ Gone: data });

  private readonly answered = ({ event: { callerConnectionId, status } }: Answer, data: Uint8Array): void => {
    // Other callers' reducers arrive here too, and so do this player's from another tab.
    if (callerConnectionId?.toHexString() !== this.connection.connectionId?.toHexString()) return;
    const reason = typeof status.value === "string" ? status.value : status.tag;
    this.hear({ Answer: [data, status.tag === "Committed" ? undefined : reason] });
  };

  private hear(incoming: Incoming): void {
    // The SDK tells of a message's rows in one go, so a microtask sees all of it.
    if (this.heard.push(incoming) === 1) queueMicrotask(() => this.onIncoming?.(this.heard.splice(0)));
  }

  private subscribe({ id, topics, queries }: Outgoing & { kind: "subscribe" }): void {
    const applied = (): void => {
      const isWanted = this.subscriptions.has(id);
      this.subscriptions.set(id, subscription);
      if (!isWanted) return this.unsubscribe(id);
      // The SDK says nothing of the rows that it had already.
      const rows = this.tables.flatMap((table) => [...table.iter()]);
      for (const { topic = 0, data } of rows) if (topics.includes(Number(topic))) this.hear({ Row: data });
      this.hear({ Subscribed: id });
    };
    const subscription = this.connection
      .subscriptionBuilder()
      .onApplied(applied)
      .onError(({ event }, error = event) => {
        this.subscriptions.delete(id);
        this.onError?.(error instanceof Error ? error : new Error("the server refused a subscription"));
      })
      .subscribe(queries);
    this.subscriptions.set(id, undefined);
  }

  private unsubscribe(id: number): void {
    if (this.connection.isActive) this.subscriptions.get(id)?.unsubscribe();
    this.subscriptions.delete(id);
  }
}
