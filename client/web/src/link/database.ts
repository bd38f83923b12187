import type { Call, Table, Tables } from "../types.js";
import { Calls } from "./calls.js";
import { type AnyRow, type Connection, type RowCallback, snakeCase, tableOf } from "./connection.js";
import type { Link, Stop, Where } from "./link.js";

interface Watch {
  tables: readonly Table[];
  matches: (row: AnyRow) => boolean;
  onRows: (rows: never) => void;
  isApplied: boolean;
  stop: Stop;
}

/** A link over a game's own connection. The rows stay in the SDK's cache. */
export class DatabaseLink implements Link {
  readonly identity: string;
  onError = (error: Error): void => console.error(error);
  private readonly calls: Calls;
  private readonly watches = new Set<Watch>();
  private readonly changed = new Map<Table, AnyRow[]>();
  /** Watches whose first rows have come, and have not been given out. */
  private readonly arrived = new Set<Watch>();
  private readonly listeners = new Map<Table, Stop>();
  /** What the server's clock is ahead of this one's. */
  private lead = 0;

  constructor(private readonly connection: Connection) {
    if (!connection.identity) throw new Error("the connection has no identity yet; wait for onConnect");
    this.identity = connection.identity.toHexString();
    this.calls = new Calls(connection);
  }

  now(): number {
    return Date.now() * 1000 + this.lead;
  }

  watch<T extends Table>(tables: readonly T[], where: Where | undefined, onRows: (rows: Tables<T>) => void): Stop {
    tables.forEach((table) => this.listen(table));
    const unsubscribe = (): void => {
      if (this.connection.isActive) subscription.unsubscribe();
    };
    const stop = (): void => {
      this.arrived.delete(watch);
      if (this.watches.delete(watch) && watch.isApplied) unsubscribe();
    };
    const watch: Watch = { tables, matches: matcher(where), onRows, isApplied: false, stop };
    const subscription = this.connection
      .subscriptionBuilder()
      .onApplied(() => {
        if (!this.watches.has(watch)) return unsubscribe();
        this.arrived.add(watch);
        watch.isApplied = true;
        queueMicrotask(() => this.flush());
      })
      .onError(({ event }, error = event) => {
        this.watches.delete(watch);
        this.onError(error instanceof Error ? error : new Error("the server refused a subscription"));
      })
      .subscribe(tables.map((table) => query(table, where)));
    this.watches.add(watch);
    return stop;
  }

  async call(call: Call): Promise<void> {
    try {
      await this.calls.call(call);
    } finally {
      this.flush();
    }
  }

  close(): void {
    for (const { stop } of this.watches) stop();
    for (const stop of this.listeners.values()) stop();
    this.listeners.clear();
    this.calls.close();
  }

  private listen(table: Table): void {
    if (this.listeners.has(table)) return;
    const hear: RowCallback = ({ event }, ...rows) => {
      const time = event.value?.timestamp?.microsSinceUnixEpoch;
      if (time !== undefined) this.lead = Number(time) - Date.now() * 1000;
      // The SDK tells of a transaction's rows in one go, so a microtask sees all of it.
      if (this.changed.size === 0) queueMicrotask(() => this.flush());
      if (!this.changed.get(table)?.push(...rows)) this.changed.set(table, rows);
    };
    const handle = tableOf(this.connection, table);
    const changes = ["Insert", "Update", "Delete"] as const;
    for (const change of changes) handle[`on${change}`]?.(hear);
    this.listeners.set(table, () => changes.forEach((change) => handle[`removeOn${change}`]?.(hear)));
  }

  private flush(): void {
    const changed = new Map(this.changed);
    this.changed.clear();
    if (changed.size + this.arrived.size === 0) return;
    const hasChanged = ({ tables, matches }: Watch): boolean =>
      tables.some((table) => changed.get(table)?.some(matches));
    for (const watch of this.watches) {
      if (this.arrived.delete(watch) || (watch.isApplied && hasChanged(watch))) this.report(watch);
    }
  }

  private report({ tables, matches, onRows }: Watch): void {
    const rowsOf = (table: Table): AnyRow[] => [...tableOf(this.connection, table).iter()].filter(matches);
    try {
      onRows(Object.fromEntries(tables.map((table) => [table, rowsOf(table)])) as never);
    } catch (error) {
      this.onError(error as Error);
    }
  }
}

function query(table: Table, where: Where | undefined): string {
  const all = `SELECT * FROM ${snakeCase(table)}`;
  if (!where) return all;
  return `${all} WHERE ${snakeCase(where.column)} = ${typeof where.value === "string" ? "0x" : ""}${where.value}`;
}

function matcher(where: Where | undefined): (row: AnyRow) => boolean {
  if (!where) return () => true;
  const { column, value } = where;
  if (typeof value === "string") return (row) => (row[column] as { toHexString(): string }).toHexString() === value;
  const wanted = column === "chunkId" ? BigInt(value) : value;
  return (row) => row[column] === wanted;
}
