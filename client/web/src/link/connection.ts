// As much of a generated `DbConnection` as is used. The 1.x and the 2.x SDK both have this shape.

interface Subscription {
  unsubscribe(): void;
}

interface SubscriptionBuilder {
  onApplied(callback: () => void): SubscriptionBuilder;
  onError(callback: (context: { event?: unknown }, error?: unknown) => void): SubscriptionBuilder;
  subscribe(queries: string[]): Subscription;
}

/** A game's own `DbConnection`, once it has connected. */
export interface Connection {
  identity?: { toHexString(): string };
  isActive: boolean;
  db: object;
  reducers: object;
  subscriptionBuilder(): SubscriptionBuilder;
}

export type AnyRow = Record<string, unknown>;

/** What comes with a change of rows. Only a reducer's event has a value. */
interface EventContext {
  event: { value?: { timestamp?: { microsSinceUnixEpoch: bigint } } };
}

export type RowCallback = (context: EventContext, ...rows: AnyRow[]) => void;

type TableHandle = { iter(): Iterable<AnyRow> } & Partial<
  Record<`${"on" | "removeOn"}${"Insert" | "Update" | "Delete"}`, (callback: RowCallback) => void>
>;

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function tableOf({ db }: Connection, table: string): TableHandle {
  const tables = db as Partial<Record<string, TableHandle>>;
  const handle = tables[table];
  if (!handle) throw new Error(`these bindings have no table ${snakeCase(table)}; generate them from a Hexfall module`);
  return handle;
}
