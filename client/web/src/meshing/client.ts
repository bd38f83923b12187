import type { Batch, Order, Spares } from "./messages.js";

/** The main thread's end of the meshing worker. It passes on nothing from an earlier world. */
export class MeshingWorker {
  /** Whether every order has been carried out. */
  isDone = false;
  private readonly worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  private orders = 0;
  /** The number of the order that began this world. */
  private begunAt = 0;

  constructor(module: WebAssembly.Module, onBatch: (batch: Batch) => void, onError: (error: Error) => void) {
    this.worker.onerror = ({ message }) => onError(new Error(`the meshing worker failed: ${message}`));
    this.worker.onmessage = ({ data: batch }: MessageEvent<Batch>): void => {
      this.isDone = batch.isDone && batch.orders === this.orders;
      if (batch.orders < this.begunAt) return;
      if (batch.error !== undefined) onError(new Error(batch.error));
      onBatch(batch);
    };
    this.send({ kind: "load", module });
  }

  send(order: Order): void {
    this.worker.postMessage(order);
    this.orders++;
    this.isDone = false;
    if (order.kind === "begin") this.begunAt = this.orders;
  }

  giveBack(buffers: ArrayBuffer[]): void {
    if (buffers.length > 0) this.worker.postMessage({ kind: "spares", buffers } satisfies Spares, buffers);
  }

  dispose(): void {
    this.worker.terminate();
  }
}
