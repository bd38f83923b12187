import type { Call, Link, Table, Tables, Where } from "hexfall";
import type { Deed, FromSandbox, ToSandbox } from "./messages";

/** A link to a game that runs in a worker of this page. */
export class SandboxLink implements Link {
  readonly identity = "0";
  onError = (error: Error): void => console.error(error);
  private readonly worker = new Worker(new URL("./sandbox-worker.ts", import.meta.url), { type: "module" });
  private readonly watches = new Map<number, (rows: never) => void>();
  private readonly calls = new Map<number, (refusal?: string) => void>();
  private lastId = 0;
  private lead = 0;

  constructor(opening: Omit<ToSandbox & { kind: "open" }, "kind">, onDeed: (deed: Deed) => void) {
    this.worker.onmessage = ({ data: { now, rows, answer, error } }: MessageEvent<FromSandbox>): void => {
      if (error !== undefined) return this.onError(new Error(error));
      this.lead = now - performance.now() * 1000;
      for (const [id, tables] of rows) this.watches.get(id)?.(tables as never);
      if (!answer) return;
      if (answer.deed) onDeed(answer.deed);
      this.calls.get(answer.id)?.(answer.refusal);
      this.calls.delete(answer.id);
    };
    this.send({ kind: "open", ...opening });
  }

  now(): number {
    return performance.now() * 1000 + this.lead;
  }

  watch<T extends Table>(
    tables: readonly T[],
    where: Where | undefined,
    onRows: (rows: Tables<T>) => void,
  ): () => void {
    const [id, [table]] = [++this.lastId, tables];
    this.watches.set(id, onRows);
    if (table) this.send({ kind: "watch", id, table, key: where?.value });
    return () => {
      if (this.watches.delete(id)) this.send({ kind: "stop", id });
    };
  }

  call(call: Call): Promise<void> {
    const id = ++this.lastId;
    this.send({ kind: "call", id, call });
    return new Promise((resolve, reject) => {
      this.calls.set(id, (refusal) => (refusal === undefined ? resolve() : reject(new Error(refusal))));
    });
  }

  close(): void {
    this.watches.clear();
    this.worker.terminate();
  }

  private send(order: ToSandbox): void {
    this.worker.postMessage(order);
  }
}
