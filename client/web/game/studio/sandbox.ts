import type { Incoming, Link } from "hexfall";
import { type FromSandbox, NO_WORKER, type ToSandbox } from "./messages";

/** A link to a game that runs in a worker of this page. */
export class SandboxLink implements Link {
  readonly identity = "0".repeat(64);
  onIncoming?: (incoming: Incoming[]) => void;
  /** Why the game has ended by itself, which it may do before anybody listens. */
  readonly failure: Promise<Error>;
  private readonly worker = new Worker(new URL("./sandbox-worker.ts", import.meta.url), { type: "module" });
  private lead = 0;

  constructor(opening: Omit<ToSandbox & { kind: "open" }, "kind">, hear: (news: FromSandbox) => void) {
    this.failure = new Promise((end) => {
      this.worker.onerror = (): void => end(new Error(NO_WORKER));
      this.worker.onmessage = ({ data }: MessageEvent<FromSandbox>): void => {
        if (data.error !== undefined) return end(new Error(data.error));
        this.lead = data.now - performance.now() * 1000;
        hear(data);
        this.onIncoming?.(data.incoming);
      };
    });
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
