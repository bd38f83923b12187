import type { Incoming, Link } from "hexfall";
import type { FromSandbox, ToSandbox } from "./messages";

/** A link to a game that runs in a worker of this page. */
export class SandboxLink implements Link {
  readonly identity = "0".repeat(64);
  onIncoming?: (incoming: Incoming[]) => void;
  onError?: (error: Error) => void;
  private readonly worker = new Worker(new URL("./sandbox-worker.ts", import.meta.url), { type: "module" });
  private lead = 0;

  constructor(opening: Omit<ToSandbox & { kind: "open" }, "kind">, hear: (news: FromSandbox) => void) {
    this.worker.onmessage = ({ data }: MessageEvent<FromSandbox>): void => {
      const { now, incoming, error } = data;
      if (error !== undefined) return this.onError?.(new Error(error));
      this.lead = now - performance.now() * 1000;
      hear(data);
      this.onIncoming?.(incoming);
    };
    this.send({ kind: "open", ...opening });
  }

  /** The time on the game's clock, in microseconds. */
  now(): number {
    return performance.now() * 1000 + this.lead;
  }

  send(order: ToSandbox): void {
    this.worker.postMessage(order);
  }

  close(): void {
    this.worker.terminate();
  }
}
