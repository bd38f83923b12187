// Reducer calls as promises. The 2.x SDK gives those, and the 1.x SDK has a callback for each reducer.

import type { Call } from "../types.js";
import type { Connection } from "./connection.js";

interface Answer {
  event: {
    callerConnectionId?: { toHexString(): string };
    status: { tag: string; value?: unknown };
  };
}

interface Waiting {
  key: string;
  answer: (refusal?: string) => void;
}

type Method = (...args: unknown[]) => unknown;

export class Calls {
  /** For each reducer, the calls that have no answer yet. The host answers in order. */
  private readonly waiting = new Map<string, Waiting[]>();
  private readonly stops: (() => void)[] = [];

  constructor(private readonly connection: Connection) {}

  async call({ reducer, args }: Call): Promise<void> {
    const name = reducer.charAt(0).toUpperCase() + reducer.slice(1);
    if (!(`on${name}` in this.connection.reducers)) {
      await this.invoke(reducer, args);
      return;
    }
    const refusal = await new Promise<string | undefined>((answer) => {
      const values = Object.values(args) as unknown[];
      this.invoke(reducer, ...values);
      (this.waiting.get(name) ?? this.listen(name)).push({ key: keyOf(values), answer });
    });
    if (refusal !== undefined) throw new Error(refusal);
  }

  close(): void {
    for (const stop of this.stops.splice(0)) stop();
    for (const { answer } of [...this.waiting.values()].flat()) answer("the connection was lost; try again shortly");
    this.waiting.clear();
  }

  private listen(name: string): Waiting[] {
    const queue: Waiting[] = [];
    const hear = ({ event: { callerConnectionId, status } }: Answer, ...args: unknown[]): void => {
      // Other callers' reducers arrive here too, and so do this player's from another tab.
      const { connectionId } = this.connection as { connectionId?: { toHexString(): string } };
      if (callerConnectionId?.toHexString() !== connectionId?.toHexString()) return;
      const reason = typeof status.value === "string" ? status.value : status.tag;
      // The game may call the same reducer itself.
      const place = queue.findIndex(({ key }) => key === keyOf(args));
      if (place >= 0) queue.splice(place, 1)[0]?.answer(status.tag === "Committed" ? undefined : reason);
    };
    this.invoke(`on${name}`, hear);
    this.stops.push(() => this.invoke(`removeOn${name}`, hear));
    this.waiting.set(name, queue);
    return queue;
  }

  private invoke(method: string, ...args: unknown[]): unknown {
    const reducers = this.connection.reducers as Partial<Record<string, Method>>;
    if (!reducers[method]) throw new Error(`these bindings have no ${method}; generate them from a Hexfall module`);
    return reducers[method](...args);
  }
}

/** Equal for arguments that are sent and for the same ones as they come back. */
function keyOf(args: unknown[]): string {
  return new TextEncoder().encode(args.map((arg) => (typeof arg === "number" ? arg | 0 : arg)).join()).join();
}
