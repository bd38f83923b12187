import { type Draft, type FromMap, NO_WORKER, type Question, type ToMap } from "./messages";

/** Has a worker look at the latest draft. One that is busy with an older draft is ended. */
export class Surveyor {
  private worker: Worker;
  private draft?: Draft;
  private state: "empty" | "drawing" | "drawn" = "empty";
  /** The worker has one question at a time, and only the latest of each kind waits. */
  private asked?: Question;
  private readonly waiting = new Map<string, Question>();

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly hear: (news: FromMap) => void,
  ) {
    this.worker = this.hire();
  }

  /** With no draft, it draws the latest again. */
  survey(layer: string, draft?: Draft): void {
    const isKept = this.state === "drawn" && !this.asked;
    if (this.state === "drawing" || this.asked) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
      this.worker = this.hire();
    }
    this.draft = draft ?? this.draft;
    if (!this.draft) return;
    [this.state, this.asked] = ["drawing", undefined];
    this.worker.postMessage({ kind: "survey", layer, draft: isKept ? draft : this.draft } satisfies ToMap);
  }

  ask(question: Question): void {
    this.waiting.set(question.kind, question);
    this.askNext();
  }

  private askNext(): void {
    const [next] = this.waiting.values();
    if (!next || this.asked || this.state !== "drawn") return;
    this.waiting.delete(next.kind);
    this.worker.postMessage((this.asked = next));
  }

  private hire(): Worker {
    const worker = new Worker(new URL("./map-worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromMap>): void => {
      if (data.kind === "map") this.state = "drawn";
      if (data.kind === "found" && !data.features) this.state = "empty";
      // A part that waits is of an earlier world.
      if (data.kind === "found") this.waiting.delete("part");
      this.asked = undefined;
      this.hear(data);
      this.askNext();
    };
    worker.onerror = (): void => {
      // The next draft gets another worker.
      this.state = "drawing";
      this.hear({ kind: "found", mistakes: [{ message: NO_WORKER }] });
    };
    worker.postMessage({ kind: "load", module: this.module } satisfies ToMap);
    return worker;
  }
}
